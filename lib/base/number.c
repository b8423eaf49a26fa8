#include "base/number.h"

struct number number_parse(struct slice text)
{
    bool negative = slice_starts_with(text, SLICE("-"));
    size_t at = negative || slice_starts_with(text, SLICE("+"));
    int64_t value = 0;

    if (at == text.size)
        return (struct number){0};
    for (; at < text.size; at++) {
        int digit = text.data[at] - '0';

        if (digit < 0 || digit > 9 || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, negative ? -digit : digit, &value))
            return (struct number){0};
    }
    return number_of(value);
}
