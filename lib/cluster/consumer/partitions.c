#include <inttypes.h>

#include "base/clock.h"
#include "base/text.h"
#include "cluster/consumer/reader.h"
#include "cluster/consumer/survey.h"

enum {
    AWAIT_TOPIC_INTERVAL_MS = 250,
    PATIENCE_MS = 1000, /* for one look at the cluster while records may be waiting */
};

void partitions_lack_start(struct reader *reader, const struct cursor *cursor)
{
    struct error err;

    error_fail(&err, "no offset to start %s-%" PRId32 " at", cursor->topic, cursor->partition);
    err.exception = "NoOffsetForPartitionException";
    error_because(&err, "there is no commit, and auto.offset.reset is none");
    reader_fail(reader, &err);
}

static void start_fetch(struct reader *reader, struct cursor *cursor)
{
    cursor->active = rd_kafka_consume_start_queue(cursor->handle, cursor->partition,
                                                  cursor->next.offset, reader->inbox.queue) == 0;
    if (!cursor->active)
        partitions_lack_start(reader, cursor);
}

void partitions_stop(const struct reader *reader, struct cursor *cursor)
{
    if (cursor->active && !reader->plan->group)
        rd_kafka_consume_stop(cursor->handle, cursor->partition);
    cursor->active = false;
}

/* The first fetch waits for records unless it has a partition with some, so those go first. */
static void start_fetches(struct reader *reader, const struct read_ranges *ranges,
                          bool with_records)
{
    for_each (range, ranges) {
        struct cursor *cursor = cursors_find(&reader->cursors, range->topic, range->partition);

        if ((range->start < range->end) == with_records && !cursor_at_end(cursor))
            start_fetch(reader, cursor);
    }
}

static void schedule_discovery(struct reader *reader)
{
    int64_t wait_ms = reader->cursors.count ? DISCOVERY_INTERVAL_MS : AWAIT_TOPIC_INTERVAL_MS;

    if (!reader->bounded)
        wait_ms = min64(wait_ms, max64(reader->plan->end_time - clock_epoch_ms(), CLIENT_POLL_MS));
    reader->discover_at = clock_ms() + wait_ms;
}

void partitions_add(struct reader *reader, const struct read_ranges *ranges)
{
    for_each (range, ranges) {
        struct cursor *cursor =
            cursors_add(&reader->cursors, reader->cluster, &reader->arena, range);

        if (reader->bounded)
            cursor->end = range->end;
    }
    if (reader->plan->group) {
        member_subscribe(reader);
    } else {
        start_fetches(reader, ranges, true);
        start_fetches(reader, ranges, false);
    }
    schedule_discovery(reader);
}

static bool is_new(const struct cursor *cursor)
{
    return !cursor;
}

static bool is_out_of_range(const struct cursor *cursor)
{
    return cursor && cursor->active && cursor->out_of_range;
}

static bool is_any(const struct cursor *cursor)
{
    (void)cursor;
    return true;
}

/*
 * Surveys the partitions whose cursor, or lack of one, `wanted` picks. A failure ends the read only
 * when the cluster has been silent for its whole time-out, or has refused.
 */
static bool look(struct reader *reader, bool (*wanted)(const struct cursor *), struct start start,
                 struct arena *arena, struct read_ranges *ranges)
{
    struct cluster *cluster = reader->cluster;
    int64_t timeout_ms = cluster->config.timeout_ms;
    struct survey survey;
    struct error err;

    *ranges = (struct read_ranges){0};
    cluster_set_timeout(cluster, PATIENCE_MS);
    bool ok = survey_partitions(cluster, reader->plan, arena, &survey, &err);
    for_each (range, &survey.ranges)
        if (wanted(cursors_find(&reader->cursors, range->topic, range->partition)))
            *list_add(arena, ranges) = *range;
    survey.ranges = *ranges;
    ok = ok && survey_offsets(cluster, reader->plan, start, arena, &survey, &err);
    cluster_set_timeout(cluster, timeout_ms);

    if (ok)
        reader->heard_at = clock_ms();
    else if (clock_ms() - reader->heard_at >= timeout_ms ||
             text_equal(err.exception, "TopicAuthorizationException"))
        reader_fail(reader, &err);
    return ok;
}

/* Whatever is in a partition that appears now was written while the user was reading. */
static void find_new(struct reader *reader, struct arena *arena)
{
    struct start start = reader->plan->start;
    struct read_ranges ranges;

    if (start.kind != START_AT_OFFSET)
        start.kind = START_EARLIEST;
    if (look(reader, is_new, start, arena, &ranges) && !reader->bounded)
        partitions_add(reader, &ranges);
}

static void find_ends(struct reader *reader, struct arena *arena)
{
    struct read_ranges ranges;

    if (!look(reader, is_any, (struct start){START_EARLIEST}, arena, &ranges))
        return;
    for_each (range, &ranges)
        if (range->fault || !cursors_find(&reader->cursors, range->topic, range->partition))
            return;
    for_each (cursor, &reader->cursors)
        (*cursor)->end = 0; /* stays so if its topic is gone */
    for_each (range, &ranges)
        cursors_find(&reader->cursors, range->topic, range->partition)->end = range->end;
    reader->bounded = true;
    reader->busy_at = clock_ms();
}

void partitions_discover(struct reader *reader)
{
    struct arena arena = {0};

    find_new(reader, &arena);
    if (!reader->bounded && clock_epoch_ms() >= reader->plan->end_time)
        find_ends(reader, &arena);
    for_each (cursor, &reader->cursors) /* its partition had no leader at the last try */
        reader->needs_new_starts |= is_out_of_range(*cursor);
    schedule_discovery(reader);
    arena_free(&arena);
}

void partitions_confirm_quiet(struct reader *reader)
{
    struct arena arena = {0};
    struct read_ranges ranges;

    if (!reader->cluster->trouble.cause.text[0])
        return;
    reader->heard_at = clock_ms() - reader->cluster->config.timeout_ms; /* no second chance */
    look(reader, is_new, reader->plan->start, &arena, &ranges);
    arena_free(&arena);
}

static void explain_reset(struct reader *reader, const struct cursor *cursor,
                          const struct read_range *range, struct arena *arena)
{
    int64_t offset = cursor->next.offset;
    const char *what =
        arena_printf(arena,
                     "offset %" PRId64 " of %s-%" PRId32
                     " is out of range: the log goes from %" PRId64 " to %" PRId64,
                     offset, cursor->topic, cursor->partition, range->first, range->end);
    struct error err;

    if (range->start < 0) {
        error_fail(&err, "%s", what);
        client_explain(reader->cluster, RD_KAFKA_RESP_ERR_OFFSET_OUT_OF_RANGE,
                       "auto.offset.reset is none", &err);
        reader_fail(reader, &err);
    } else if (range->start > offset) {
        client_notice(reader->cluster,
                      "%s; skipping %" PRId64 " offsets, %" PRId64
                      " of them deleted, to go on at %" PRId64,
                      what, range->start - offset, max64(range->first - offset, 0), range->start);
    } else {
        client_notice(reader->cluster, "%s; going back to %" PRId64, what, range->start);
    }
}

static void reset(struct reader *reader, struct cursor *cursor, const struct read_range *range,
                  struct arena *arena)
{
    if (cursor->next.offset < 0) { /* librdkafka looked for a commit itself, and found none */
        if (cursor->start == RD_KAFKA_OFFSET_INVALID)
            partitions_lack_start(reader, cursor);
        cursor_move(cursor, cursor->start);
        return;
    }
    explain_reset(reader, cursor, range, arena);
    if (reader_failed(reader))
        return;
    cursor_move(cursor, range->start);
    cursor->rewound = reader->plan->group != NULL;
    if (!reader->plan->group) {
        partitions_stop(reader, cursor);
        start_fetch(reader, cursor);
    }
}

void partitions_reset(struct reader *reader)
{
    struct arena arena = {0};
    struct read_ranges ranges;
    bool moved = false;

    reader->needs_new_starts = false;
    if (look(reader, is_out_of_range, reader->plan->reset, &arena, &ranges)) {
        for_each (range, &ranges) {
            if (!range->fault)
                reset(reader, cursors_find(&reader->cursors, range->topic, range->partition), range,
                      &arena);
            moved |= !range->fault;
        }
    }
    if (moved && reader->plan->group && !reader_failed(reader))
        member_refetch(reader);
    arena_free(&arena);
}
