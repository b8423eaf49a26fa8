/*
 * Makes mimalloc the process's allocator. librdkafka allocates each record on one thread and frees
 * it on another, which mimalloc does several times faster than glibc; but not every build of it
 * replaces malloc() by itself. The sanitizer builds leave this file out.
 */
#include <malloc.h>
#include <mimalloc.h>
#include <stdlib.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
void *malloc(size_t size)
{
    return mi_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return mi_calloc(count, size);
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
