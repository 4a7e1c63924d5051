/* Numbers of up to 8 bytes in binary data. Bytes past the end count as 0. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include "base/str.h"

static inline uint64_t big_endian(struct str bytes, size_t at, size_t size)
{
    uint64_t number = 0;

    for (size_t i = 0; i < size; i++)
        number = number << 8 | (unsigned char)str_at(bytes, at + i);
    return number;
}

static inline uint64_t little_endian(struct str bytes, size_t at, size_t size)
{
    uint64_t number = 0;

    while (size--)
        number = number << 8 | (unsigned char)str_at(bytes, at + size);
    return number;
}

#endif
