#include "cluster/consumer/reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/memory.h"

enum {
    LONGEST_SLEEP_MS = 200,
    WRITE_AFTER_SIGNAL_MS = 1000,
};

void reader_fail(struct reader *reader, const struct error *err)
{
    if (!reader_failed(reader))
        reader->error = *err;
}

static void write_out(struct reader *reader)
{
    struct error err;

    if (!spool_write(&reader->spool, &err))
        reader_fail(reader, &err);
    reader->busy_at = clock_ms();
}

/* Also notices that the reader of a pipe has left, as no write would on a quiet topic. */
static void sleep_until(struct reader *reader, int64_t deadline)
{
    struct pollfd fds[] = {{.fd = reader->wake_fd, .events = POLLIN}, {.fd = reader->spool.fd}};
    eventfd_t wakeups;

    cancel_poll(fds, COUNT_OF(fds), min64(deadline, clock_ms() + LONGEST_SLEEP_MS));
    if (fds[0].revents)
        eventfd_read(reader->wake_fd, &wakeups);
    if (fds[1].revents & (POLLERR | POLLHUP))
        reader->spool.closed = true;
}

/* The first cursor of ours that has yet to reach its end, or NULL. */
static const struct cursor *unfinished(const struct reader *reader)
{
    for_each (cursor, &reader->cursors)
        if ((*cursor)->active && !cursor_at_end(*cursor))
            return *cursor;
    return NULL;
}

static bool has_read_all(struct reader *reader)
{
    inbox_catch_up(reader);
    return reader->bounded && !unfinished(reader) &&
           (!reader->plan->group || member_group_is_done(reader));
}

/* A read with an end must not wait for ever on one partition of a cluster that still answers. */
static void check_progress(struct reader *reader)
{
    const struct cursor *cursor = reader->bounded ? unfinished(reader) : NULL;
    struct error err;

    if (!cursor || clock_ms() - reader->busy_at < reader->cluster->config.timeout_ms)
        return;
    error_fail(&err, "could not read %s-%" PRId32 " up to its end offset %" PRId64, cursor->topic,
               cursor->partition, cursor->end);
    client_explain(reader->cluster, RD_KAFKA_RESP_ERR__TIMED_OUT, NULL, &err);
    reader_fail(reader, &err);
}

/* With nothing to deliver and nothing to write. False when the plan is fulfilled. */
static bool wait_for_records(struct reader *reader)
{
    const struct number idle_ms = reader->plan->idle_ms;
    int64_t idle_at = idle_ms.known && idle_ms.value < NEVER - reader->busy_at
                          ? reader->busy_at + idle_ms.value
                          : NEVER;

    if (has_read_all(reader))
        return false;
    if (clock_ms() >= idle_at) {
        partitions_confirm_quiet(reader);
        return false;
    }
    check_progress(reader);
    sleep_until(reader, min64(idle_at, reader->discover_at));
    return true;
}

static void serve_cluster(struct reader *reader)
{
    struct error err;

    if (!client_check(reader->cluster, &err)) {
        reader_fail(reader, &err);
        return;
    }
    if (reader->plan->group)
        member_serve(reader);
    if (reader->needs_new_starts && spool_is_empty(&reader->spool))
        partitions_reset(reader);
    if (clock_ms() >= reader->discover_at) {
        member_recover_assignment(reader);
        partitions_discover(reader);
    }
}

/* One turn of the loop, none of which blocks for long. False when the read is over. */
static bool step(struct reader *reader)
{
    serve_cluster(reader);
    if (reader_failed(reader) || reader->spool.closed || cancel_requested())
        return false;

    bool delayed = reader->resume_at && clock_ms() < reader->resume_at;
    bool may_deliver = !delayed && !reader_at_limit(reader) && !spool_is_full(&reader->spool);
    if (may_deliver && inbox_fill(reader))
        inbox_deliver(reader);
    else if (!spool_is_empty(&reader->spool))
        write_out(reader);
    else if (delayed)
        sleep_until(reader, reader->busy_at = reader->resume_at);
    else
        return !reader_at_limit(reader) && (reader->needs_new_starts || wait_for_records(reader));
    return true;
}

/* What the sink took before a failure or a signal is still owed to the user. */
static void write_the_rest(struct reader *reader)
{
    while (!spool_is_empty(&reader->spool) && !reader->spool.closed &&
           clock_ms() < cancel_deadline(NEVER, WRITE_AFTER_SIGNAL_MS))
        write_out(reader);
    inbox_catch_up(reader);
}

static void release(struct reader *reader)
{
    inbox_drop_inactive(reader);
    cursors_close(&reader->cursors);
    rd_kafka_queue_io_event_enable(reader->inbox.queue, -1, NULL, 0);
    rd_kafka_queue_destroy(reader->inbox.queue);
    close(reader->wake_fd);
    buffer_free(&reader->spool.text);
    arena_free(&reader->arena);
    reader->cluster->owner = NULL;
    free(reader);
}

bool consumer_read(struct cluster *cluster, const struct read_plan *plan,
                   const struct read_ranges *ranges, const struct read_sink *sink, int64_t *count,
                   struct error *err)
{
    int wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

    if (wake_fd < 0)
        return error_system(err, "could not start reading");

    struct reader *reader = memory_new(1, sizeof *reader);
    cluster->owner = reader;
    reader->cluster = cluster;
    reader->plan = plan;
    reader->sink = sink;
    reader->wake_fd = wake_fd;
    reader->count = *count;
    reader->bounded = plan->end_time <= clock_epoch_ms();
    reader->busy_at = reader->heard_at = clock_ms();
    reader->spool.fd = sink->fd;
    reader->inbox.queue = rd_kafka_queue_new(cluster->handle);
    client_listen(reader->inbox.queue, wake_fd);

    if (plan->group)
        member_open(reader);
    partitions_add(reader, ranges);
    while (step(reader))
        continue;
    write_the_rest(reader);
    if (plan->group)
        member_close(reader);
    for_each (cursor, &reader->cursors)
        partitions_stop(reader, *cursor);

    bool ok = !reader_failed(reader);
    *count = reader->count - (int64_t)spool_drop_inactive(&reader->spool);
    *err = reader->error;
    release(reader);
    return ok;
}
