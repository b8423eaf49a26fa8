/*
 * Records pass between cores, and waiting for their memory can take a fifth of a run. These ask for
 * it early. A wrong guess is harmless.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    PREFETCH_LINE_BYTES = 64,
    PREFETCH_STEPS = 8,
    PREFETCH_STREAM_BYTES = 1024,
};

/* GCC would drop a call that only prefetches. */
#define PREFETCHER __attribute__((always_inline)) static inline

PREFETCHER void prefetch_range(uintptr_t start, size_t size)
{
    for (size_t at = 0; at < size; at += PREFETCH_LINE_BYTES)
        __builtin_prefetch((void *)(start + at), 1); /* NOLINT(performance-no-int-to-ptr) */
}

/* For blocks that mostly lie evenly spaced, as librdkafka's records do. It keeps `last`. */
PREFETCHER void prefetch_next(uintptr_t *last, const void *block, size_t size)
{
    prefetch_range((uintptr_t)block + PREFETCH_STEPS * ((uintptr_t)block - *last), size);
    *last = (uintptr_t)block;
}

/* For short records that lie end to end. */
PREFETCHER void prefetch_stream(const void *record)
{
    prefetch_range((uintptr_t)record + PREFETCH_STREAM_BYTES, 2 * PREFETCH_LINE_BYTES);
}
