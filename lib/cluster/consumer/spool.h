/*
 * Text that waits for write(2), and where each record in it ends. It moves a cursor's `written`
 * as the records go out. For this folder alone.
 */
#pragma once

#include "cluster/consumer/cursor.h"

enum {
    SPOOL_BYTES = 256 * 1024,
    SPOOL_RECORDS = 8192,
};

struct spool_mark {
    size_t end;
    struct cursor *cursor; /* NULL once the partition is no longer ours */
    struct position after;
};

struct spool {
    int fd;
    bool closed; /* nothing more can be written */
    struct buffer text;
    size_t text_written;
    size_t count;
    size_t count_written;
    struct spool_mark marks[SPOOL_RECORDS];
};

static inline bool spool_is_empty(const struct spool *spool)
{
    return spool->count == 0;
}

static inline bool spool_is_full(const struct spool *spool)
{
    return spool->count == SPOOL_RECORDS || spool->text.size >= SPOOL_BYTES;
}

/* The text so far ends with the record before `after`. The spool must not have been full. */
static inline void spool_mark(struct spool *spool, struct cursor *cursor, struct position after)
{
    spool->marks[spool->count++] = (struct spool_mark){spool->text.size, cursor, after};
}

/* Writes what the reader takes within a moment. A reader that has left closes the spool without an
 * error. */
bool spool_write(struct spool *spool, struct error *err);

/* Until a deadline, tries to write the rest of a record that is partly out. */
bool spool_finish_record(struct spool *spool, int64_t deadline, struct error *err);

/* Takes back the unwritten records of cursors that are no longer active. Returns how many. */
size_t spool_drop_inactive(struct spool *spool);
