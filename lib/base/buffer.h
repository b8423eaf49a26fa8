/* Bytes that grow on the heap. A zeroed buffer is empty, and so is a freed one. */
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/slice.h"

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

void buffer_grow(struct buffer *buffer, size_t more);

/* Makes room for `more` bytes and returns where they go. The caller then raises `size`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t more)
{
    if (buffer->capacity - buffer->size <= more)
        buffer_grow(buffer, more);
    return buffer->data + buffer->size;
}

static inline void buffer_add(struct buffer *buffer, struct slice bytes)
{
    if (bytes.size) {
        memcpy(buffer_reserve(buffer, bytes.size), bytes.data, bytes.size);
        buffer->size += bytes.size;
    }
}

static inline void buffer_add_char(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, slice_of(text));
}

/* Never null; lasts until the buffer next changes. */
static inline struct slice buffer_slice(const struct buffer *buffer)
{
    return (struct slice){buffer->data ? buffer->data : "", buffer->size};
}

void buffer_add_int(struct buffer *buffer, int64_t value);
void buffer_add_repeated(struct buffer *buffer, char byte, size_t count);

__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *buffer, const char *format,
                                                         ...);
__attribute__((format(printf, 2, 0))) void buffer_vprintf(struct buffer *buffer, const char *format,
                                                          va_list args);

/* Moves the bytes into the arena as a string, and frees the buffer. */
char *buffer_finish(struct buffer *buffer, struct arena *arena);
void buffer_free(struct buffer *buffer);
