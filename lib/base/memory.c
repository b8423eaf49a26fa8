#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *memory_check(void *allocated)
{
    if (!allocated) {
        fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
        abort();
    }
    return allocated;
}

void *memory_new(size_t count, size_t size)
{
    return memory_check(calloc(count ? count : 1, size));
}

void *memory_resize(void *old, size_t count, size_t size)
{
    return memory_check(reallocarray(old, count ? count : 1, size));
}
