#include "os/heap.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef HAVE_MALLOPT
#include <malloc.h>
#include <sys/mman.h>
#endif

#if defined M_TOP_PAD && defined MADV_HUGEPAGE

enum {
    HEAP_STEP = 4 << 20,
    HUGE_PAGE = 2 << 20,
    /* glibc serves no larger request than this from a heap. */
    LARGEST_IN_HEAP = 16 * HUGE_PAGE,
    STRETCH = LARGEST_IN_HEAP - HUGE_PAGE
};

/* It takes up the heap as far as the first huge page, and is never touched, so it costs nothing. */
static _Thread_local void *volatile filler;

/*
 * A check spends a tenth of its time on the faults of fresh pages, and most distributions give huge
 * ones only on request. The request outlasts the allocation, so it holds for what comes next.
 */
void os_use_huge_pages(void)
{
    char *stretch = malloc(STRETCH);
    size_t to_first_page = -(uintptr_t)stretch % HUGE_PAGE;

    if (!stretch)
        return;
    madvise(stretch + to_first_page, STRETCH - HUGE_PAGE, MADV_HUGEPAGE);
    filler = realloc(stretch, to_first_page + 1);
}

void os_tune_allocator(void)
{
    /* By default glibc grows a thread's heap a page at a time, and stalls the others for it. */
    mallopt(M_TOP_PAD, HEAP_STEP);
    /* An arena's blocks are then reused, and the stretch of huge pages is not given back. */
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_IN_HEAP);
    /* cJSON's many small nodes are never merged in bulk. */
    mallopt(M_MXFAST, 0);
    os_use_huge_pages();
}

#else

void os_use_huge_pages(void)
{
}

void os_tune_allocator(void)
{
}

#endif
