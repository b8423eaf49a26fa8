#include <inttypes.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/text.h"
#include "cluster/consumer/reader.h"

enum {
    FINISH_RECORD_MS = 3000, /* how long a blocked stdout may hold up a rebalance */
    CHECK_OTHERS_MS = 200,
    LEAVE_MS = 5000,
    LEAVE_AFTER_SIGNAL_MS = 3800,
};

static bool is_cooperative(const struct reader *reader)
{
    return text_equal(rd_kafka_rebalance_protocol(reader->cluster->handle), "COOPERATIVE");
}

static void route_to_inbox(const struct reader *reader,
                           const rd_kafka_topic_partition_list_t *partitions)
{
    for (int i = 0; i < partitions->cnt; i++) {
        rd_kafka_queue_t *queue = rd_kafka_queue_get_partition(
            reader->cluster->handle, partitions->elems[i].topic, partitions->elems[i].partition);

        if (queue) {
            rd_kafka_queue_forward(queue, reader->inbox.queue);
            rd_kafka_queue_destroy(queue);
        }
    }
}

/* A refusal means that the group has moved on, and another event follows. */
static void assign(const struct reader *reader, const rd_kafka_topic_partition_list_t *partitions)
{
    route_to_inbox(reader, partitions); /* before any record can go to the group's queue */
    if (is_cooperative(reader))
        rd_kafka_error_destroy(rd_kafka_incremental_assign(reader->cluster->handle, partitions));
    else
        rd_kafka_assign(reader->cluster->handle, partitions);
    route_to_inbox(reader, partitions); /* the end of an earlier fetch may have undone it */
}

static void unassign(const struct reader *reader, const rd_kafka_topic_partition_list_t *partitions)
{
    if (is_cooperative(reader))
        rd_kafka_error_destroy(rd_kafka_incremental_unassign(reader->cluster->handle, partitions));
    else
        rd_kafka_assign(reader->cluster->handle, NULL);
}

/* "orders-0, orders-2" */
static void tell_sink(const struct reader *reader, const char *event,
                      rd_kafka_topic_partition_list_t *partitions)
{
    struct arena arena = {0};
    struct strings names = {0};

    if (!reader->sink->rebalanced)
        return;
    rd_kafka_topic_partition_list_sort(partitions, NULL, NULL);
    for (int i = 0; i < partitions->cnt; i++)
        *list_add(&arena, &names) = arena_printf(&arena, "%s-%" PRId32, partitions->elems[i].topic,
                                                 partitions->elems[i].partition);
    reader->sink->rebalanced(reader->sink->context, event,
                             names.count ? text_join(&arena, &names, ", ") : "no partitions");
    arena_free(&arena);
}

/* The group may learn of a new partition before we do. */
static struct cursor *cursor_for(struct reader *reader, const rd_kafka_topic_partition_t *partition)
{
    struct cursor *cursor = cursors_find(&reader->cursors, partition->topic, partition->partition);

    if (cursor)
        return cursor;
    cursor = cursors_add(&reader->cursors, reader->cluster, &reader->arena,
                         &(struct read_range){.topic = partition->topic,
                                              .partition = partition->partition,
                                              .start = RD_KAFKA_OFFSET_BEGINNING});
    if (reader->bounded)
        cursor->end = 0;
    return cursor;
}

/* A member that does not commit remembers its own progress through a rebalance. */
static int64_t start_in_group(const struct reader *reader, const struct cursor *cursor,
                              int64_t commit)
{
    int64_t start = reader->plan->resumes && commit >= 0 ? commit : cursor->start;

    return !reader->plan->commits && cursor->written.offset > cursor->start
               ? max64(start, cursor->written.offset)
               : start;
}

static void take_partitions(struct reader *reader, rd_kafka_topic_partition_list_t *partitions)
{
    bool answered =
        reader->plan->resumes && !reader->member.leaving && commits_fetch(reader, partitions);

    for (int i = 0; i < partitions->cnt; i++) {
        rd_kafka_topic_partition_t *partition = &partitions->elems[i];
        struct cursor *cursor = cursor_for(reader, partition);
        bool known = answered && !partition->err;

        cursor->committed = known ? partition->offset : RD_KAFKA_OFFSET_INVALID;
        if (known || !reader->plan->resumes)
            partition->offset = start_in_group(reader, cursor, cursor->committed);
        else
            partition->offset = RD_KAFKA_OFFSET_STORED; /* librdkafka goes on asking */
        if (partition->offset == RD_KAFKA_OFFSET_INVALID)
            partitions_lack_start(reader, cursor);
        rd_kafka_topic_partition_set_leader_epoch(partition, -1);
        cursor_move(cursor, partition->offset);
        cursor->active = true;
    }
    assign(reader, partitions);
    reader->busy_at = clock_ms();
    tell_sink(reader, "assigned", partitions);
}

/* What stdout will not take now is left to the next owner, so nobody prints it twice. */
static void write_and_commit(struct reader *reader)
{
    struct error err;

    if (!spool_write(&reader->spool, &err) ||
        !spool_finish_record(&reader->spool, cancel_deadline(clock_ms() + FINISH_RECORD_MS, 0),
                             &err))
        reader_fail(reader, &err);
    if (!commits_settle(reader, client_deadline(reader->cluster), &err))
        client_notice(reader->cluster, "%s: %s; their next owner will read some records again",
                      err.what, err.cause);
}

static void give_up_partitions(struct reader *reader, rd_kafka_topic_partition_list_t *partitions)
{
    bool lost = rd_kafka_assignment_lost(reader->cluster->handle);

    if (!lost && !reader->member.leaving)
        write_and_commit(reader);
    for (int i = 0; i < partitions->cnt; i++)
        cursor_for(reader, &partitions->elems[i])->active = false;
    inbox_drop_inactive(reader);
    reader->count -= (int64_t)spool_drop_inactive(&reader->spool);
    unassign(reader, partitions);
    tell_sink(reader, lost ? "lost" : "revoked", partitions);
}

void member_on_rebalance(rd_kafka_t *handle, rd_kafka_resp_err_t event,
                         rd_kafka_topic_partition_list_t *partitions, void *cluster)
{
    struct reader *reader = ((struct cluster *)cluster)->owner;

    (void)handle;
    if (event == RD_KAFKA_RESP_ERR__ASSIGN_PARTITIONS)
        take_partitions(reader, partitions);
    else
        give_up_partitions(reader, partitions);
}

void member_open(struct reader *reader)
{
    reader->member.events = rd_kafka_queue_get_consumer(reader->cluster->handle);
    reader->member.commit_replies = rd_kafka_queue_new(reader->cluster->handle);
    reader->member.commit_at = clock_ms() + reader->plan->commit_interval_ms;
    client_listen(reader->member.events, reader->wake_fd);
}

/* By name, because librdkafka's patterns differ from Java's. A topic that is missing is left out
 * until it appears. */
void member_subscribe(struct reader *reader)
{
    rd_kafka_topic_partition_list_t *topics = rd_kafka_topic_partition_list_new(1);

    for_each (cursor, &reader->cursors)
        if (topics->cnt == 0 || !text_equal(topics->elems[topics->cnt - 1].topic, (*cursor)->topic))
            rd_kafka_topic_partition_list_add(topics, (*cursor)->topic, RD_KAFKA_PARTITION_UA);
    /* Only a fatal error fails it, and that is an event. */
    if (topics->cnt > reader->member.topic_count)
        rd_kafka_subscribe(reader->cluster->handle, topics);
    reader->member.topic_count = topics->cnt;
    rd_kafka_topic_partition_list_destroy(topics);
}

static void serve_events(struct reader *reader)
{
    for (rd_kafka_message_t *message;
         (message = rd_kafka_consumer_poll(reader->cluster->handle, 0));) {
        if (message->err)
            inbox_take_error(reader, message);
        rd_kafka_message_destroy(message);
    }
}

void member_serve(struct reader *reader)
{
    serve_events(reader);
    commits_serve(reader);
}

/*
 * Under KIP-848 the coordinator tells of a new assignment once, and librdkafka does not ask again
 * when that answer is lost. A clean leave and a new join do, but need a coordinator that answers.
 */
void member_recover_assignment(struct reader *reader)
{
    atomic_bool *missed = &reader->cluster->trouble.links.missed_heartbeat;

    if (!*missed)
        return;

    rd_kafka_topic_partition_list_t *partitions = cursors_list(&reader->cursors, cursor_is_active);
    if (commits_fetch(reader, partitions)) {
        *missed = false;
        rd_kafka_unsubscribe(reader->cluster->handle);
        reader->member.topic_count = 0;
        member_subscribe(reader);
    }
    rd_kafka_topic_partition_list_destroy(partitions);
}

void member_refetch(struct reader *reader)
{
    rd_kafka_topic_partition_list_t *partitions = cursors_list(&reader->cursors, cursor_is_active);

    unassign(reader, partitions);
    assign(reader, partitions);
    rd_kafka_topic_partition_list_destroy(partitions);
}

static bool is_left_to_others(const struct cursor *cursor)
{
    return !cursor->active && cursor->end > 0;
}

static bool is_read_by_group(struct reader *reader, const rd_kafka_topic_partition_t *commit)
{
    const struct cursor *cursor = cursor_for(reader, commit);

    return !commit->err && start_in_group(reader, cursor, commit->offset) >= cursor->end;
}

bool member_group_is_done(struct reader *reader)
{
    rd_kafka_topic_partition_list_t *others = cursors_list(&reader->cursors, is_left_to_others);
    bool done = others->cnt == 0;

    if (!done && clock_ms() >= reader->member.check_others_at) {
        reader->member.commit_at = 0; /* they wait for our commits as we do for theirs */
        done = commits_fetch(reader, others);
        for (int i = 0; done && i < others->cnt; i++)
            done = is_read_by_group(reader, &others->elems[i]);
        reader->member.check_others_at = clock_ms() + CHECK_OTHERS_MS;
    }
    rd_kafka_topic_partition_list_destroy(others);
    return done;
}

/* rd_kafka_consumer_close() has no deadline, and can hang when the brokers are gone. */
static void leave(struct reader *reader)
{
    rd_kafka_t *handle = reader->cluster->handle;
    rd_kafka_queue_t *queue = rd_kafka_queue_new(handle);
    rd_kafka_error_t *refusal = rd_kafka_consumer_close_queue(handle, queue);
    int64_t deadline = clock_ms() + LEAVE_MS;

    while (!refusal && !rd_kafka_consumer_closed(handle) &&
           clock_ms() < cancel_deadline(deadline, LEAVE_AFTER_SIGNAL_MS))
        rd_kafka_queue_poll_callback(queue, 2);
    reader->cluster->stuck = !rd_kafka_consumer_closed(handle);
    rd_kafka_error_destroy(refusal);
    rd_kafka_queue_destroy(queue);
}

void member_close(struct reader *reader)
{
    struct error err;

    /* A commit is refused in the middle of a rebalance, which needs our answers to end. */
    for (int64_t deadline = client_deadline(reader->cluster);
         !commits_settle(reader, deadline, &err);) {
        if (!commits_may_retry(reader, deadline)) {
            reader_fail(reader, &err);
            break;
        }
        cancel_poll(NULL, 0, clock_ms() + CLIENT_POLL_MS);
        serve_events(reader);
    }
    reader->member.leaving = true;
    rd_kafka_queue_io_event_enable(reader->member.events, -1, NULL, 0);
    leave(reader);
    rd_kafka_queue_destroy(reader->member.events);
    rd_kafka_queue_destroy(reader->member.commit_replies);
}
