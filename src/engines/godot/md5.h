/* MD5 (RFC 1321), from which Godot makes the names of imported files and the UIDs of new ones. */
#ifndef ENGINES_GODOT_MD5_H
#define ENGINES_GODOT_MD5_H

#include "base/str.h"

/* A zeroed one is ready. */
struct md5 {
    uint32_t state[4];
    uint64_t length;
    unsigned char block[64];
};

void md5_add(struct md5 *md5, struct str bytes);
/* The digest in lower-case hex. */
struct str md5_finish(struct md5 *md5, struct arena *arena);

#endif
