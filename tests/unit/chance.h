/* Seeded randomness for property tests: every run draws the same. */
#pragma once

#include <stdlib.h>

#include "base/buffer.h"

static inline size_t chance_below(size_t limit)
{
    static unsigned seed = 1;

    return (size_t)rand_r(&seed) % limit;
}

/* Up to `longest` bytes of the alphabet, or of all 256 if that is null. Followed by a NUL. */
static inline struct slice chance_bytes(struct arena *arena, struct slice alphabet, size_t longest)
{
    size_t size = chance_below(longest + 1);
    unsigned char *bytes = arena_alloc(arena, size + 1, 1);

    for (size_t i = 0; i < size; i++)
        bytes[i] = alphabet.data ? (unsigned char)alphabet.data[chance_below(alphabet.size)]
                                 : (unsigned char)chance_below(256);
    return (struct slice){(const char *)bytes, size};
}
