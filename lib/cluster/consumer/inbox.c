#include <inttypes.h>

#include "base/clock.h"
#include "cluster/consumer/reader.h"

static struct cursor *cursor_of(struct reader *reader, const rd_kafka_message_t *message)
{
    struct cursor *cursor = reader->inbox.recent;

    if (cursor && cursor->handle == message->rkt && cursor->partition == message->partition)
        return cursor;
    if (!message->rkt)
        return NULL;
    return reader->inbox.recent = cursors_find(&reader->cursors, rd_kafka_topic_name(message->rkt),
                                               message->partition);
}

static bool is_empty(const struct inbox *inbox)
{
    return inbox->taken == inbox->count;
}

bool inbox_fill(struct reader *reader)
{
    struct inbox *inbox = &reader->inbox;

    if (!is_empty(inbox))
        return true;
    connect_fit_fetches(reader);

    ssize_t count = rd_kafka_consume_batch_queue(inbox->queue, 0, inbox->messages, INBOX_MESSAGES);
    inbox->count = count > 0 ? (size_t)count : 0;
    inbox->taken = 0;
    if (count > 0)
        reader->busy_at = reader->heard_at = clock_ms();
    return count > 0;
}

static void fail_on(struct reader *reader, const rd_kafka_message_t *message,
                    rd_kafka_resp_err_t code, const char *reason)
{
    struct error err;

    if (message->rkt && message->partition >= 0)
        error_fail(&err, "could not read %s-%" PRId32 " at offset %" PRId64,
                   rd_kafka_topic_name(message->rkt), message->partition, message->offset);
    else if (message->rkt)
        error_fail(&err, "could not read topic '%s'", rd_kafka_topic_name(message->rkt));
    else
        error_fail(&err, "could not read in group '%s'",
                   reader->plan->group ? reader->plan->group : "");
    client_explain(reader->cluster, code, reason, &err);
    reader_fail(reader, &err);
}

static void reach_end(struct reader *reader, struct cursor *cursor)
{
    cursor->next.offset = max64(cursor->next.offset, cursor->end);
    if (!reader->plan->group)
        partitions_stop(reader, cursor);
}

void inbox_take_error(struct reader *reader, const rd_kafka_message_t *message)
{
    struct cursor *cursor = cursor_of(reader, message);
    struct arena arena = {0};
    const struct fault *fault = client_fault(reader->cluster, &arena, message->err, NULL);
    char reason[sizeof reader->error.cause];

    if (message->err == RD_KAFKA_RESP_ERR__PARTITION_EOF) {
        if (cursor && cursor->active &&
            message->offset >= cursor->end) /* compaction may leave no last record */
            reach_end(reader, cursor);
    } else if (message->err == RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET) {
        if (cursor && cursor->active)
            cursor->out_of_range = reader->needs_new_starts = true;
    } else if (message->err == RD_KAFKA_RESP_ERR__FATAL) {
        fail_on(reader, message,
                rd_kafka_fatal_error(reader->cluster->handle, reason, sizeof reason), reason);
    } else if (message->err == RD_KAFKA_RESP_ERR__MAX_POLL_EXCEEDED ||
               (fault_is(fault, FAULT_MISSING) && !reader->bounded)) {
        client_notice(reader->cluster, "%s", rd_kafka_message_errstr(message));
    } else if (!fault_is(fault, FAULT_TRANSIENT)) {
        fail_on(reader, message, message->err, rd_kafka_message_errstr(message));
    }
    arena_free(&arena);
}

static bool read_headers(struct reader *reader, const rd_kafka_message_t *message,
                         struct record *record)
{
    struct headers *all = &reader->inbox.headers;
    rd_kafka_headers_t *headers;
    rd_kafka_resp_err_t code = rd_kafka_message_headers(message, &headers);
    const char *key;
    const void *value;
    size_t size;

    record->header_count = 0;
    if (code) {
        if (code != RD_KAFKA_RESP_ERR__NOENT)
            fail_on(reader, message, code, "its headers are damaged");
        return code == RD_KAFKA_RESP_ERR__NOENT;
    }
    all->count = 0;
    while (!rd_kafka_header_get_all(headers, all->count, &key, &value, &size))
        *list_add(&reader->arena, all) = (struct header){slice_of(key), {value, size}};
    record->headers = all->items;
    record->header_count = all->count;
    return true;
}

static enum sink_verdict offer(struct reader *reader, const struct cursor *cursor,
                               const rd_kafka_message_t *message, int32_t epoch)
{
    rd_kafka_timestamp_type_t stamped_by;
    int64_t timestamp = rd_kafka_message_timestamp(message, &stamped_by);
    struct record *record = &reader->inbox.record;

    record->key = (struct slice){message->key, message->key_len};
    record->value = (struct slice){message->payload, message->len};
    record->timestamp = (struct number){
        stamped_by != RD_KAFKA_TIMESTAMP_NOT_AVAILABLE && timestamp != -1, timestamp};
    record->offset = message->offset;
    record->leader_epoch = (struct number){epoch >= 0, epoch};
    record->log_append_time = stamped_by == RD_KAFKA_TIMESTAMP_LOG_APPEND_TIME;
    if (record->topic.data != cursor->topic)
        record->topic = slice_of(cursor->topic);
    record->partition = number_of(message->partition);
    if (reader->sink->wants_headers && !read_headers(reader, message, record))
        return SINK_FAILED;
    return reader->sink->take(reader->sink->context, record, &reader->spool.text, &reader->error);
}

/* False if the loop must take a turn before the next message. */
static bool deliver(struct reader *reader, const rd_kafka_message_t *message)
{
    if (message->err) {
        inbox_take_error(reader, message);
        return !reader_failed(reader);
    }

    fetch_gauge_count(&reader->inbox.gauge, message->key_len + message->len);

    /* A partition that librdkafka pauses during a batch is fetched again from before that batch. */
    struct cursor *cursor = cursor_of(reader, message);
    if (!cursor || !cursor->active || message->offset < cursor->next.offset)
        return true;
    if (message->offset >= cursor->end) {
        reach_end(reader, cursor);
        return true;
    }

    int32_t epoch = rd_kafka_message_leader_epoch(message);
    enum sink_verdict verdict = offer(reader, cursor, message, epoch);
    if (verdict == SINK_FAILED)
        return false;
    const struct position after = {message->offset + 1, epoch};
    cursor->next = after;
    cursor->rewound = false;
    if (verdict == SINK_IGNORED)
        return true;

    spool_mark(&reader->spool, cursor, after);
    reader->count++;
    if (reader->plan->delay_ms)
        reader->resume_at = clock_ms() + reader->plan->delay_ms;
    return !reader->plan->delay_ms && !reader_at_limit(reader) && !spool_is_full(&reader->spool);
}

void inbox_deliver(struct reader *reader)
{
    struct inbox *inbox = &reader->inbox;

    for (bool more = true; more && !is_empty(inbox);) {
        rd_kafka_message_t *message = inbox->messages[inbox->taken++];

        if (message) {
            more = deliver(reader, message);
            rd_kafka_message_destroy(message);
        }
    }
}

static bool may_catch_up(const struct cursor *cursor)
{
    return cursor->active && !cursor->rewound;
}

void inbox_catch_up(struct reader *reader)
{
    if (!is_empty(&reader->inbox) || !spool_is_empty(&reader->spool) || reader_failed(reader) ||
        !(reader->bounded || reader->plan->commits))
        return;

    rd_kafka_topic_partition_list_t *list = cursors_list(&reader->cursors, may_catch_up);
    const rd_kafka_topic_partition_t *position = list->elems;

    rd_kafka_position(reader->cluster->handle, list);
    for_each (each, &reader->cursors) {
        struct cursor *cursor = *each;

        if (!may_catch_up(cursor))
            continue;
        int64_t offset = min64(position->offset, cursor->end);
        if (!position->err && offset >= 0 && offset > cursor->next.offset)
            cursor->next =
                (struct position){offset, rd_kafka_topic_partition_get_leader_epoch(position)};
        cursor->written = cursor->next;
        position++;
    }
    rd_kafka_topic_partition_list_destroy(list);
}

void inbox_drop_inactive(struct reader *reader)
{
    struct inbox *inbox = &reader->inbox;

    for (size_t i = inbox->taken; i < inbox->count; i++) {
        const struct cursor *cursor =
            inbox->messages[i] ? cursor_of(reader, inbox->messages[i]) : NULL;

        if (inbox->messages[i] && !(cursor && cursor->active)) {
            rd_kafka_message_destroy(inbox->messages[i]);
            inbox->messages[i] = NULL;
        }
    }
}
