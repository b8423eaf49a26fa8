/* Whole files in, whole buffers out. */
#pragma once

#include <sys/types.h>

#include "base/arena.h"
#include "base/error.h"

/* The bytes are followed by a NUL. A file of more than `limit` bytes is refused. */
bool file_read(struct arena *arena, const char *path, size_t limit, struct slice *bytes,
               struct error *err);

/* Drops a leading UTF-8 byte order mark and refuses UTF-16. `name` is for the error. */
bool file_skip_bom(struct slice *text, const char *name, struct error *err);

/* file_read(), then file_skip_bom(). */
bool file_read_text(struct arena *arena, const char *path, size_t limit, struct slice *text,
                    struct error *err);

/* Writes everything, or returns false with errno set. */
bool file_write(int fd, struct slice bytes);

/*
 * One write(2) that gives up after about `wait_ms`, without making `fd` non-blocking for the other
 * processes that share it. Returns how many bytes were taken, maybe none, or -1 with errno set.
 */
ssize_t file_write_some(int fd, struct slice bytes, int wait_ms);
