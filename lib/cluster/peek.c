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
struct pass {
    struct topic_partition at;
    const struct peek *next;
    const struct peek *end;
    rd_kafka_topic_t *topic; /* while it is being read */
};

struct peeker {
    struct cluster *cluster;
    struct arena *arena;
    rd_kafka_queue_t *queue;
    struct LIST_OF(struct pass) passes; /* sorted */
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

static void fail_rest(struct pass *pass, const struct fault *fault)
{
    for (; pass->next < pass->end; pass->next++)
        pass->next->answer->fault = fault;
}

static void open_pass(struct peeker *peeker, struct pass *pass)
{
    pass->topic = memory_check(rd_kafka_topic_new(peeker->cluster->handle, pass->at.topic, NULL));
    rd_kafka_consume_start_queue(pass->topic, pass->at.partition, pass->next->from, peeker->queue);
    peeker->open++;
}

/* librdkafka drops the partition's records that are still in the queue. */
static void close_pass(struct peeker *peeker, struct pass *pass)
{
    rd_kafka_consume_stop(pass->topic, pass->at.partition);
    rd_kafka_topic_destroy(pass->topic);
    pass->topic = NULL;
    peeker->open--;
}

static void take_record(struct pass *pass, const rd_kafka_message_t *message)
{
    int64_t timestamp = rd_kafka_message_timestamp(message, NULL);

    for (; pass->next < pass->end && pass->next->from <= message->offset; pass->next++)
        if (message->offset < pass->next->until)
            *pass->next->answer =
                (struct unread){number_of(message->offset), {timestamp >= 0, timestamp}};
}

static void take_error(struct peeker *peeker, struct pass *pass, rd_kafka_resp_err_t code)
{
    if (code == RD_KAFKA_RESP_ERR__PARTITION_EOF)
        pass->next = pass->end;
    else if (code == RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET) /* the record was deleted just now */
        pass->next++->answer->fault = client_fault(peeker->cluster, peeker->arena,
                                                   RD_KAFKA_RESP_ERR_OFFSET_OUT_OF_RANGE, NULL);
    else
        fail_rest(pass, client_fault(peeker->cluster, peeker->arena, code, NULL));
}

static void take_message(struct peeker *peeker, const rd_kafka_message_t *message)
{
    struct topic_partition at = {message->rkt ? rd_kafka_topic_name(message->rkt) : "",
                                 message->partition};
    struct pass *pass = list_find(&peeker->passes, &at, compare_topic_partitions);

    if (!pass || !pass->topic)
        return;
    if (message->err)
        take_error(peeker, pass, message->err);
    else
        take_record(pass, message);
    renew_patience(peeker);

    bool done = pass->next == pass->end;
    if (done || message->err || pass->next->from - message->offset > NEAR_RECORDS) {
        close_pass(peeker, pass);
        if (!done)
            open_pass(peeker, pass);
    }
}

/* Many at a time, so that they share a wake-up and a fetch. */
static void open_more(struct peeker *peeker)
{
    while (peeker->started < peeker->passes.count && peeker->open < MOST_OPEN)
        open_pass(peeker, &peeker->passes.items[peeker->started++]);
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
    } while ((peeker->open || peeker->started < peeker->passes.count) &&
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
            *list_add(&scratch, &peeker.passes) = (struct pass){peek->at, peek};
        peeker.passes.items[peeker.passes.count - 1].end = peek + 1;
    }

    peeker.queue = rd_kafka_queue_new(cluster->handle);
    bool ok = read_answers(&peeker, err);
    const struct fault *late = client_fault(cluster, arena, RD_KAFKA_RESP_ERR__TIMED_OUT, NULL);
    for_each (pass, &peeker.passes) {
        fail_rest(pass, late);
        if (pass->topic)
            close_pass(&peeker, pass);
    }
    rd_kafka_queue_destroy(peeker.queue);
    arena_free(&scratch);
    return ok;
}
