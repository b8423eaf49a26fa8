/* A borrowed run of bytes. A NULL `data` is Kafka's null, which differs from zero bytes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct slice {
    const char *data;
    size_t size;
};

#define SLICE(literal) ((struct slice){"" literal, sizeof(literal) - 1})

static inline struct slice slice_of(const char *text)
{
    return (struct slice){text, text ? strlen(text) : 0};
}

static inline struct slice slice_between(const char *start, const char *end)
{
    return (struct slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(struct slice bytes)
{
    return bytes.data + bytes.size;
}

/* Null equals only null. */
static inline bool slice_equal(struct slice a, struct slice b)
{
    if (!a.data || !b.data)
        return a.data == b.data;
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static inline bool slice_starts_with(struct slice bytes, struct slice prefix)
{
    return bytes.size >= prefix.size &&
           slice_equal((struct slice){bytes.data, prefix.size}, prefix);
}

/* Takes what stands before the mark, and the mark, off `rest`. Null if there is no mark. */
static inline struct slice slice_cut(struct slice *rest, struct slice mark)
{
    const char *start = rest->data;
    const char *found = mark.size == 1 ? memchr(start, mark.data[0], rest->size)
                                       : memmem(start, rest->size, mark.data, mark.size);

    if (!found)
        return (struct slice){0};
    *rest = slice_between(found + mark.size, slice_end(*rest));
    return slice_between(start, found);
}
