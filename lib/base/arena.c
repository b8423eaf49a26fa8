#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"

enum {
    BLOCK_SIZE = 16 * 1024,
    ALIGNMENT = _Alignof(max_align_t),
};

struct arena_block {
    struct arena_block *older;
    _Alignas(max_align_t) char bytes[];
};

static char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block = memory_new(1, sizeof *block + size);

    block->older = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return memory_check(NULL);
    if (bytes > BLOCK_SIZE / 4)
        return add_block(arena, bytes);

    bytes = bytes ? (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (bytes > arena->left) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

char *arena_copy(struct arena *arena, struct slice bytes)
{
    return bytes.data ? memcpy(arena_alloc(arena, bytes.size + 1, 1), bytes.data, bytes.size)
                      : NULL;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_copy(arena, slice_of(text));
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    struct buffer text = {0};

    buffer_vprintf(&text, format, args);
    return buffer_finish(&text, arena);
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *older = arena->blocks->older;

        free(arena->blocks);
        arena->blocks = older;
    }
    *arena = (struct arena){0};
}
