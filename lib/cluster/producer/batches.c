/* The outbox's batches on their way into librdkafka. */
#include "base/clock.h"
#include "cluster/producer/parts.h"

enum {
    RECORDS_PER_CALL = 64,
    RECORDS_PER_RELEASE = 1024, /* then the broker's thread can work while we queue the next */
    BATCHES_PER_LEADER = 8,     /* five on the wire, and a few to follow */
    LEADER_SLOTS = 64,
    FULL_BATCH_RECORDS = 4096, /* with so many, a request costs little beside its records */
};

static bool is_plain(const struct outgoing *record)
{
    return !record->header_count && !record->timestamp;
}

/*
 * These two queue from `record` on, and return the next to queue. If the last cannot be queued, the
 * batch may be settled and gone.
 */

/* The fast call, which has no room for headers or timestamps. */
static const struct outgoing *queue_plain(struct producer *producer, int32_t partition,
                                          const struct outgoing *record)
{
    struct lane *lane = &producer->outbox.lanes[partition];
    rd_kafka_message_t messages[RECORDS_PER_CALL];
    int count = 0;

    for (; count < RECORDS_PER_CALL && record && is_plain(record);
         record = batch_next(lane->oldest, record)) {
        rd_kafka_message_t *message = &messages[count++];
        const char *field = record->fields;
        struct slice key = outgoing_take_field(&field);
        struct slice value = outgoing_take_field(&field);

        message->key = (void *)key.data;
        message->key_len = key.size;
        message->payload = (void *)value.data;
        message->len = value.size;
        message->_private = NULL;
    }
    if (rd_kafka_produce_batch(producer->destination.handle, partition, 0, messages, count) < count)
        for (int i = 0; i < count; i++)
            if (messages[i].err)
                answers_count(producer, lane, messages[i].err);
    return record;
}

static const struct outgoing *queue_one(struct producer *producer, int32_t partition,
                                        const struct outgoing *record)
{
    struct lane *lane = &producer->outbox.lanes[partition];
    const struct outgoing *next = batch_next(lane->oldest, record);
    const char *field = record->fields;
    struct slice key = outgoing_take_field(&field);
    struct slice value = outgoing_take_field(&field);
    rd_kafka_headers_t *headers =
        record->header_count ? rd_kafka_headers_new(record->header_count) : NULL;

    for (size_t i = 0; i < record->header_count; i++) {
        struct slice name = outgoing_take_field(&field);
        struct slice text = outgoing_take_field(&field);

        rd_kafka_header_add(headers, name.data, (ssize_t)name.size, text.data, (ssize_t)text.size);
    }

    rd_kafka_resp_err_t code = rd_kafka_producev(
        producer->cluster->handle, RD_KAFKA_V_RKT(producer->destination.handle),
        RD_KAFKA_V_PARTITION(partition), RD_KAFKA_V_KEY(key.data, key.size),
        RD_KAFKA_V_VALUE((void *)value.data, value.size), RD_KAFKA_V_TIMESTAMP(record->timestamp),
        RD_KAFKA_V_HEADERS(headers), RD_KAFKA_V_END);
    if (code && headers)
        rd_kafka_headers_destroy(headers);
    if (code)
        answers_count(producer, lane, code);
    return next;
}

static void queue_batch(struct producer *producer, int32_t partition)
{
    const struct outgoing *record = batch_first(producer->outbox.lanes[partition].oldest);

    while (record)
        record = is_plain(record) ? queue_plain(producer, partition, record)
                                  : queue_one(producer, partition, record);
}

/*
 * Each pause and resumption leaves a mark for the partition's consumer, of which a producer has
 * none. Unless they are taken, the marks pile up, and librdkafka walks them all to add the next.
 */
static void take_marks(const struct producer *producer, int32_t partition)
{
    rd_kafka_message_t *none;

    rd_kafka_consume_batch(producer->destination.handle, partition, 0, &none, 1);
}

/*
 * librdkafka sends whatever it finds queued. A partition is paused while its batch is queued, so
 * that the batch goes in one request and is stored or refused as a whole.
 */
static void send_batches(struct producer *producer, rd_kafka_topic_partition_list_t *due)
{
    rd_kafka_t *handle = producer->cluster->handle;

    rd_kafka_pause_partitions(handle, due);
    for (int i = 0; i < due->cnt; i++)
        queue_batch(producer, due->elems[i].partition);
    rd_kafka_resume_partitions(handle, due);
    rd_kafka_flush(handle, 0); /* resuming alone does not wake the brokers' threads */
    for (int i = 0; i < due->cnt; i++)
        take_marks(producer, due->elems[i].partition);
}

static int64_t due_at(const struct producer *producer, const struct lane *lane, int64_t linger_ms)
{
    if (!lane->oldest || lane->out)
        return NEVER;
    if (lane_has_full_batch(&producer->outbox, lane))
        return 0;
    return lane->oldest->since + linger_ms;
}

/* The lanes share most of what may be out, unless that would make their batches small. */
void batches_widen(struct producer *producer)
{
    size_t lanes = producer->destination.topic.partitions.count;
    int64_t share = MOST_RECORDS_OUT * 3 / 4 / max64((int64_t)lanes, 1);

    outbox_widen(&producer->outbox, lanes);
    producer->outbox.limits.batch_records =
        (size_t)min64((int64_t)producer->tuning.batch_records, max64(share, FULL_BATCH_RECORDS));
}

/* What is out. Leaders whose ids share a slot share their allowance, which is only slower. */
struct traffic {
    size_t records;
    unsigned batches[LEADER_SLOTS];
};

static size_t leader_slot(const struct producer *producer, size_t partition)
{
    return (uint32_t)producer->destination.topic.partitions.items[partition].leader % LEADER_SLOTS;
}

static void add_traffic(const struct producer *producer, size_t partition, struct traffic *traffic)
{
    const struct lane *lane = &producer->outbox.lanes[partition];

    if (lane->out) {
        traffic->records += lane->oldest->count;
        traffic->batches[leader_slot(producer, partition)]++;
    }
}

/*
 * The due lane that has waited longest, or NULL. A lane whose leader is busy goes on filling, since
 * a request costs far more than a record.
 */
static struct lane *next_lane(const struct producer *producer, const struct traffic *traffic,
                              int64_t linger_ms, int64_t *next_due)
{
    struct lane *chosen = NULL;

    for (size_t i = 0; i < producer->outbox.lane_count; i++) {
        struct lane *lane = &producer->outbox.lanes[i];
        int64_t at = due_at(producer, lane, linger_ms);

        if (at > producer->now)
            *next_due = min64(*next_due, at);
        else if (traffic->batches[leader_slot(producer, i)] < BATCHES_PER_LEADER &&
                 (!chosen || lane->oldest->since < chosen->oldest->since))
            chosen = lane;
    }
    return traffic->records < MOST_RECORDS_OUT ? chosen : NULL;
}

/* Chooses due lanes until they have about a handful of records. False if none is due. */
static bool send_some(struct producer *producer, struct traffic *traffic, int64_t linger_ms,
                      int64_t *next_due)
{
    rd_kafka_topic_partition_list_t *due = rd_kafka_topic_partition_list_new(0);
    size_t enough = traffic->records + RECORDS_PER_RELEASE;

    for (struct lane *lane;
         traffic->records < enough && (lane = next_lane(producer, traffic, linger_ms, next_due));) {
        size_t partition = (size_t)(lane - producer->outbox.lanes);

        lane_start_batch(&producer->outbox, lane);
        add_traffic(producer, partition, traffic);
        rd_kafka_topic_partition_list_add(due, producer->plan.topic, (int32_t)partition);
    }

    bool any = due->cnt > 0;
    if (any)
        send_batches(producer, due);
    rd_kafka_topic_partition_list_destroy(due);
    return any;
}

int64_t batches_send(struct producer *producer, int64_t linger_ms)
{
    struct traffic traffic = {0};
    int64_t next_due = NEVER;

    for (size_t i = 0; i < producer->outbox.lane_count; i++)
        add_traffic(producer, i, &traffic);
    while (send_some(producer, &traffic, linger_ms, &next_due))
        continue;
    return next_due;
}
