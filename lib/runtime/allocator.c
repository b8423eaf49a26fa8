/*
 * Makes mimalloc the process's allocator. librdkafka allocates each record on one thread and frees
 * it on another, which mimalloc does several times faster than glibc; but not every build of it
 * replaces malloc() by itself. The sanitizer builds leave this file out.
 */
#include <malloc.h>
#include <mimalloc.h>
#include <stdlib.h>
#include <sys/prctl.h>

#include "base/prefetch.h"

enum {
    LARGEST_RECORD = 512, /* librdkafka's struct for one, with a short key and value */
    PURGE_DELAY_MS = 500,
    LARGE_PAGES_FROM = 84 * 1024,
    LARGE_PAGES_TO = 512 * 1024,
};

/* Kept for a second, or on huge pages, each size of block would hold megabytes. */
__attribute__((constructor)) static void keep_little(void)
{
    mi_option_set(mi_option_purge_delay, PURGE_DELAY_MS);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

/* Requests come in all sizes, and in this range mimalloc sets 4 MiB aside for each size. */
static inline size_t avoid_large_pages(size_t size)
{
    return size > LARGE_PAGES_FROM && size <= LARGE_PAGES_TO ? LARGE_PAGES_TO + 1 : size;
}

static inline void *fetch_ahead(void *block, size_t size)
{
    static _Thread_local uintptr_t last;

    if (size <= LARGEST_RECORD)
        prefetch_next(&last, block, size);
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
void *malloc(size_t size)
{
    return fetch_ahead(mi_malloc(avoid_large_pages(size)), size);
}

void *calloc(size_t count, size_t size)
{
    return fetch_ahead(mi_calloc(count, size), count * size);
}

void *realloc(void *block, size_t size)
{
    return mi_realloc(block, size);
}

void free(void *block)
{
    mi_free(block);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return mi_aligned_alloc(alignment, size);
}

void *memalign(size_t alignment, size_t size)
{
    return mi_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    return mi_posix_memalign(block, alignment, size);
}

size_t malloc_usable_size(void *block)
{
    return mi_usable_size(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
