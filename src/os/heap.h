/* Fits the C library's allocator to threads that allocate much and free little. */
#ifndef OS_HEAP_H
#define OS_HEAP_H

#include "base/arena.h"

/* Call it before any thread starts. */
void os_tune_allocator(void);
/* For a further thread, which has a heap of its own. It may take 2 MiB that it never needs. */
void os_use_huge_pages(void);
/* Has the arena's next `size` bytes lie in huge pages, if they fill at least one. */
void os_reserve_large(struct arena *arena, size_t size);

#endif
