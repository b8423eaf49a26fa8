/* Many allocations, one release. A zeroed arena is ready for use, and so is a freed one. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/slice.h"

struct arena {
    struct arena_block *blocks;
    char *next; /* the unused rest of the newest small block */
    size_t left;
};

/* Zeroed, and aligned for any type. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* A copy with a NUL after it. Null stays NULL. */
char *arena_copy(struct arena *arena, struct slice bytes);
char *arena_strdup(struct arena *arena, const char *text);

__attribute__((format(printf, 2, 3))) char *arena_printf(struct arena *arena, const char *format,
                                                         ...);
__attribute__((format(printf, 2, 0))) char *arena_vprintf(struct arena *arena, const char *format,
                                                          va_list args);

void arena_free(struct arena *arena);
