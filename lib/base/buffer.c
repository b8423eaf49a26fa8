#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256,
    INT64_DIGITS = 20, /* with a sign */
};

void buffer_grow(struct buffer *buffer, size_t more)
{
    size_t doubled = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
    size_t needed = buffer->size + more + 1;

    buffer->capacity = needed > doubled ? needed : doubled;
    buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

/* Several times faster than printf(), which matters at three numbers a record. */
void buffer_add_int(struct buffer *buffer, int64_t value)
{
    char digits[2 * INT64_DIGITS] = {0};
    char *end = digits + INT64_DIGITS;
    char *start = end;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;

    for (; rest >= 100; rest /= 100) {
        unsigned two = (unsigned)(rest % 100);

        *--start = (char)('0' + two % 10);
        *--start = (char)('0' + two / 10);
    }
    *--start = (char)('0' + rest % 10);
    if (rest >= 10)
        *--start = (char)('0' + rest / 10);
    if (value < 0)
        *--start = '-';

    /* A copy of constant size is a few moves rather than a call. */
    memcpy(buffer_reserve(buffer, INT64_DIGITS), start, INT64_DIGITS);
    buffer->size += (size_t)(end - start);
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->size += count;
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list args)
{
    char *text = NULL;
    int size = vasprintf(&text, format, args);

    buffer_add(buffer, (struct slice){memory_check(size < 0 ? NULL : text), (size_t)size});
    free(text);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

char *buffer_finish(struct buffer *buffer, struct arena *arena)
{
    char *text = arena_copy(arena, buffer_slice(buffer));

    buffer_free(buffer);
    return text;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
