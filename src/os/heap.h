/* Fits the C library's allocator to threads that allocate much and free little. */
#ifndef OS_HEAP_H
#define OS_HEAP_H

/* Call it before any thread starts. */
void os_tune_allocator(void);
/* For a further thread, which has a heap of its own. It may take 2 MiB that it never needs. */
void os_use_huge_pages(void);

#endif
