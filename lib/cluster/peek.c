#include "cluster/peek.h"

#include "base/clock.h"
#include "base/memory.h"
#include "cluster/client.h"

enum {
    MOST_OPEN = 1000,    /* partitions; librdkafka looks at each one whenever it wakes */
    NEAR_RECORDS = 1000, /* so close that reading on beats a new fetch */
    PATIENCE_MS = 5000,  /* without any answer */
};

/* One partition's peeks, answered in order by one pass over it. */
struct cursor {
    struct topic_partition at;
    const struct peek *next;
    const struct peek *end;
    rd_kafka_topic_t *topic; /* while it is being read */
};

struct peeker {
    struct cluster *cluster;
    struct arena *arena;
    rd_kafka_queue_t *queue;
    struct LIST_OF(struct cursor) cursors; /* sorted */
    size_t started;
    size_t open;
    int64_t deadline;
};

static int compare_peeks(const void *a, const void *b)
{
    int order = compare_topic_partitions(a, b);

    return order ? order
                 : compare64(((const struct peek *)a)->from, ((const struct peek *)b)->from);
}

static void renew_patience(struct peeker *peeker)
{
    peeker->deadline = min64(client_deadline(peeker->cluster), clock_ms() + PATIENCE_MS);
}

static void fail_rest(struct cursor *cursor, const struct fault *fault)
{
    for (; cursor->next < cursor->end; cursor->next++)
        cursor->next->answer->fault = fault;
}

static void open_cursor(struct peeker *peeker, struct cursor *cursor)
{
    cursor->topic =
        memory_check(rd_kafka_topic_new(peeker->cluster->handle, cursor->at.topic, NULL));
    rd_kafka_consume_start_queue(cursor->topic, cursor->at.partition, cursor->next->from,
                                 peeker->queue);
    peeker->open++;
}

/* librdkafka drops the partition's records that are still in the queue. */
static void close_cursor(struct peeker *peeker, struct cursor *cursor)
{
    rd_kafka_consume_stop(cursor->topic, cursor->at.partition);
    rd_kafka_topic_destroy(cursor->topic);
    cursor->topic = NULL;
    peeker->open--;
}

static void take_record(struct cursor *cursor, const rd_kafka_message_t *message)
{
    int64_t timestamp = rd_kafka_message_timestamp(message, NULL);

    for (; cursor->next < cursor->end && cursor->next->from <= message->offset; cursor->next++)
        if (message->offset < cursor->next->until)
            *cursor->next->answer =
                (struct unread){number_of(message->offset), {timestamp >= 0, timestamp}};
}

static void take_error(struct peeker *peeker, struct cursor *cursor, rd_kafka_resp_err_t code)
{
    if (code == RD_KAFKA_RESP_ERR__PARTITION_EOF)
        cursor->next = cursor->end;
    else if (code == RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET) /* the record was deleted just now */
        cursor->next++->answer->fault = client_fault(peeker->cluster, peeker->arena,
                                                     RD_KAFKA_RESP_ERR_OFFSET_OUT_OF_RANGE, NULL);
    else
        fail_rest(cursor, client_fault(peeker->cluster, peeker->arena, code, NULL));
}

static void take_message(struct peeker *peeker, const rd_kafka_message_t *message)
{
    struct topic_partition at = {message->rkt ? rd_kafka_topic_name(message->rkt) : "",
                                 message->partition};
    struct cursor *cursor = list_find(&peeker->cursors, &at, compare_topic_partitions);

    if (!cursor || !cursor->topic)
        return;
    if (message->err)
        take_error(peeker, cursor, message->err);
    else
        take_record(cursor, message);
    renew_patience(peeker);

    bool done = cursor->next == cursor->end;
    if (done || message->err || cursor->next->from - message->offset > NEAR_RECORDS) {
        close_cursor(peeker, cursor);
        if (!done)
            open_cursor(peeker, cursor);
    }
}

/* Many at a time, so that they share a wake-up and a fetch. */
static void open_more(struct peeker *peeker)
{
    while (peeker->started < peeker->cursors.count && peeker->open < MOST_OPEN)
        open_cursor(peeker, &peeker->cursors.items[peeker->started++]);
}

static bool read_answers(struct peeker *peeker, struct error *err)
{
    renew_patience(peeker);
    do {
        if (peeker->open <= MOST_OPEN / 2)
            open_more(peeker);

        rd_kafka_message_t *message = rd_kafka_consume_queue(peeker->queue, CLIENT_POLL_MS);
        if (message) {
            take_message(peeker, message);
            rd_kafka_message_destroy(message);
        }
        if (!client_check(peeker->cluster, err))
            return false;
    } while ((peeker->open || peeker->started < peeker->cursors.count) &&
             clock_ms() < peeker->deadline);
    return true;
}

bool cluster_peek(struct cluster *cluster, struct arena *arena, struct peeks *peeks,
                  struct error *err)
{
    struct peeker peeker = {.cluster = cluster, .arena = arena};
    struct arena scratch = {0};

    if (!peeks->count)
        return true;
    list_sort(peeks, compare_peeks);
    for_each (peek, peeks) {
        if (peek == peeks->items || compare_topic_partitions(peek - 1, peek) != 0)
            *list_add(&scratch, &peeker.cursors) = (struct cursor){peek->at, peek};
        peeker.cursors.items[peeker.cursors.count - 1].end = peek + 1;
    }

    peeker.queue = rd_kafka_queue_new(cluster->handle);
    bool ok = read_answers(&peeker, err);
    const struct fault *late = client_fault(cluster, arena, RD_KAFKA_RESP_ERR__TIMED_OUT, NULL);
    for_each (cursor, &peeker.cursors) {
        fail_rest(cursor, late);
        if (cursor->topic)
            close_cursor(&peeker, cursor);
    }
    rd_kafka_queue_destroy(peeker.queue);
    arena_free(&scratch);
    return ok;
}
