/*
 * librdkafka's records pass between cores, and waiting for their memory can take a fifth of a run.
 * They mostly lie evenly spaced, so the last two tell where the next are. A wrong guess is
 * harmless.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    PREFETCH_LINE_BYTES = 64,
    PREFETCH_STEPS = 8,
};

/* Asks for the block that is a few steps on, for writing. `last` is for this function to keep. */
static inline void prefetch_next(uintptr_t *last, const void *block, size_t size)
{
    uintptr_t ahead = (uintptr_t)block + PREFETCH_STEPS * ((uintptr_t)block - *last);

    *last = (uintptr_t)block;
    for (size_t at = 0; at < size; at += PREFETCH_LINE_BYTES)
        __builtin_prefetch((void *)(ahead + at), 1); /* NOLINT(performance-no-int-to-ptr) */
}
