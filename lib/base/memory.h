/* Heap memory. Running out of it aborts the process, so no caller checks. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed; release with free(). */
__attribute__((returns_nonnull, malloc)) void *memory_new(size_t count, size_t size);

/* Like realloc(): what is added is not zeroed. */
__attribute__((returns_nonnull)) void *memory_resize(void *old, size_t count, size_t size);

/* Passes on what a library allocated, and aborts if that is NULL. */
__attribute__((returns_nonnull)) void *memory_check(void *allocated);
