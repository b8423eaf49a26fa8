#include "cluster/consumer/spool.h"

#include <errno.h>

#include "base/clock.h"
#include "base/file.h"

static size_t start_of(const struct spool *spool, size_t record)
{
    return record ? spool->marks[record - 1].end : 0;
}

static bool is_inside_record(const struct spool *spool)
{
    return spool->text_written > start_of(spool, spool->count_written);
}

static void settle(struct spool *spool)
{
    for (; spool->count_written < spool->count; spool->count_written++) {
        const struct spool_mark *mark = &spool->marks[spool->count_written];

        if (mark->end > spool->text_written)
            return;
        if (mark->cursor)
            mark->cursor->written = mark->after;
    }
    spool->text.size = spool->text_written = 0;
    spool->count = spool->count_written = 0;
}

static bool write_until(struct spool *spool, size_t end, struct error *err)
{
    ssize_t size = 0;

    if (end > spool->text_written)
        size = file_write_some(
            spool->fd,
            slice_between(spool->text.data + spool->text_written, spool->text.data + end),
            CLIENT_POLL_MS);
    if (size < 0) {
        spool->closed = true;
        return errno == EPIPE || error_system(err, "could not write the output");
    }
    spool->text_written += (size_t)size;
    settle(spool);
    return true;
}

bool spool_write(struct spool *spool, struct error *err)
{
    return spool->closed || write_until(spool, start_of(spool, spool->count), err);
}

bool spool_finish_record(struct spool *spool, int64_t deadline, struct error *err)
{
    while (is_inside_record(spool) && !spool->closed && clock_ms() < deadline)
        if (!write_until(spool, spool->marks[spool->count_written].end, err))
            return false;
    return true;
}

size_t spool_drop_inactive(struct spool *spool)
{
    size_t first = spool->count_written;
    size_t from = start_of(spool, first);
    size_t kept = first;
    size_t dropped = 0;
    bool begun = is_inside_record(spool);

    for (size_t i = first; i < spool->count; i++) {
        struct spool_mark mark = spool->marks[i];
        size_t size = mark.end - from;
        size_t to = start_of(spool, kept);

        if (mark.cursor && !mark.cursor->active)
            mark.cursor = NULL;
        if (mark.cursor || (i == first && begun)) { /* half a record would spoil the next */
            if (size)
                memmove(spool->text.data + to, spool->text.data + from, size);
            spool->marks[kept++] = (struct spool_mark){to + size, mark.cursor, mark.after};
        } else {
            dropped++;
        }
        from = mark.end;
    }
    spool->count = kept;
    spool->text.size = start_of(spool, kept);
    settle(spool);
    return dropped;
}
