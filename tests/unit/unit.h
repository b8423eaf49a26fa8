/* What every unit test includes: cmocka, and random input that is the same on every run. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

enum {
    ROUNDS = 2000, /* of a property test */
};

/* Lasts for the whole program. */
static struct arena test_arena;

/* xorshift64, from a fixed seed. */
static inline uint64_t random_bits(void)
{
    static uint64_t bits = 0x9e3779b97f4a7c15;

    bits ^= bits << 13;
    bits ^= bits >> 7;
    bits ^= bits << 17;
    return bits;
}

static inline size_t random_below(size_t limit)
{
    return (size_t)(random_bits() >> 11) % limit;
}

/* Up to `longest` bytes from the alphabet, or of any value if that is null, and then a NUL. */
static inline struct slice random_bytes(size_t longest, struct slice alphabet)
{
    size_t size = random_below(longest + 1);
    char *bytes = arena_alloc(&test_arena, size + 1, 1);

    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(alphabet.data ? alphabet.data[random_below(alphabet.size)]
                                        : (char)random_below(256));
    return (struct slice){bytes, size};
}
