#include "os/heap.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef HAVE_MALLOPT
#include <malloc.h>
#include <sys/mman.h>
#endif

enum {
    HUGE_PAGE = 2 << 20
};

#if defined M_TOP_PAD && defined MADV_HUGEPAGE

enum {
    HEAP_STEP = 4 << 20,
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

static void advise(char *room, size_t size)
{
    size_t to_first_page = -(uintptr_t)room % HUGE_PAGE;

    if (size >= to_first_page + HUGE_PAGE)
        madvise(room + to_first_page, (size - to_first_page) / HUGE_PAGE * HUGE_PAGE,
                MADV_HUGEPAGE);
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

static void advise(const char *room, size_t size)
{
    (void)room;
    (void)size;
}

void os_use_huge_pages(void)
{
}

void os_tune_allocator(void)
{
}

#endif

/* What is passed over before the first huge page is never touched, so it costs nothing. */
void os_reserve_large(struct arena *arena, size_t size)
{
    if (size < HUGE_PAGE || size < arena->left)
        return;
    arena_reserve(arena, size + HUGE_PAGE);
    arena_bytes(arena, -(uintptr_t)arena->next % HUGE_PAGE);
    advise(arena->next, arena->left);
}
