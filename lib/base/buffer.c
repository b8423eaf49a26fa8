#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256,
};

void buffer_grow(struct buffer *buffer, size_t more)
{
    size_t doubled = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
    size_t needed = buffer->size + more + 1;

    buffer->capacity = needed > doubled ? needed : doubled;
    buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

static size_t digits_in(uint64_t value)
{
    size_t digits = 1;

    for (; value >= 10000; value /= 10000)
        digits += 4;
    return digits + (value >= 10) + (value >= 100) + (value >= 1000);
}

/* Several times faster than printf(), which matters at three numbers a record. */
void buffer_add_int(struct buffer *buffer, int64_t value)
{
#define DECADE(tens) \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"
    static const char pairs[] = DECADE("0") DECADE("1") DECADE("2") DECADE("3") DECADE("4")
        DECADE("5") DECADE("6") DECADE("7") DECADE("8") DECADE("9");
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t size = digits_in(rest) + (value < 0);
    char *start = buffer_reserve(buffer, size);
    char *at = start + size;

    buffer->size += size;
    for (; rest >= 10; rest /= 100)
        memcpy(at -= 2, &pairs[rest % 100 * 2], 2);
    if (at > start)
        at[-1] = (char)('0' + rest);
    if (value < 0)
        *start = '-';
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
