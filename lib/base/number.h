/* An integer that may be absent: a flag not given, an offset not known. Zeroed, it is absent. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/slice.h"

struct number {
    bool known;
    int64_t value;
};

static inline struct number number_of(int64_t value)
{
    return (struct number){true, value};
}

static inline int64_t number_or(struct number number, int64_t otherwise)
{
    return number.known ? number.value : otherwise;
}

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Negative, zero or positive, for qsort(). */
static inline int compare64(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* An optional sign and decimal digits, nothing else. Absent if malformed or beyond 64 bits. */
struct number number_parse(struct slice text);
