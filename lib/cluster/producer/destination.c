/* The topic that a producer writes to: finding it, its settings and its partitions. */
#include <inttypes.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/text.h"
#include "cluster/producer/parts.h"
#include "cluster/topics.h"

enum {
    FIRST_PAUSE_MS = 5,
    LONGEST_PAUSE_MS = 250,
    CREATION_MS = 1000, /* a broker that creates topics has done so by then */
    EAGER_REFRESH_MS = 1000,
    REFRESH_WAIT_MS = 500,
};

static bool refuse_topic(const struct producer *producer, const struct fault *fault,
                         struct error *err)
{
    return error_fail(err, "could not write to topic '%s'", producer->plan.topic) ||
           fault_explain(fault, err);
}

/* Partitions never go away, so fewer of them only means a broker that is behind. */
static void take_partitions(struct producer *producer, const rd_kafka_metadata_topic_t *listed)
{
    struct topic *topic = &producer->destination.topic;

    while (topic->partitions.count < (size_t)listed->partition_cnt)
        list_add(&producer->arena, &topic->partitions)->leader = NO_LEADER;
    for (int i = 0; i < listed->partition_cnt; i++)
        if (topic_partition(topic, listed->partitions[i].id))
            topic->partitions.items[listed->partitions[i].id].leader = listed->partitions[i].leader;
    batches_widen(producer);
}

/* Takes the metadata, which may be NULL, and returns the topic's error. */
static rd_kafka_resp_err_t take_metadata(struct producer *producer,
                                         const rd_kafka_metadata_t *metadata)
{
    rd_kafka_resp_err_t code = RD_KAFKA_RESP_ERR__TIMED_OUT;

    producer->destination.refreshed = producer->now = clock_ms();
    if (!metadata)
        return code;
    if (metadata->topic_cnt && !(code = metadata->topics[0].err))
        take_partitions(producer, &metadata->topics[0]);
    rd_kafka_metadata_destroy(metadata);
    return code;
}

static bool give_up_on_topic(const struct producer *producer, int64_t limit_ms, struct error *err)
{
    error_fail(err, "Topic %s not present in metadata after %" PRId64 " ms", producer->plan.topic,
               limit_ms);
    err->exception = "TimeoutException";
    return error_because(err, "it does not exist, and the cluster did not create it") ||
           error_hint(err, "Check the name, or create it: ktopics --create --topic %s",
                      producer->plan.topic);
}

/* Asking for a topic's metadata is what makes a broker create it. */
static bool await_partitions(struct producer *producer, struct error *err)
{
    struct cluster *cluster = producer->cluster;
    int64_t limit_ms = number_or(producer->tuning.max_block_ms, cluster->config.timeout_ms);
    int64_t started = clock_ms();
    int64_t tell_at = started + CREATION_MS;

    for (int64_t pause_ms = FIRST_PAUSE_MS;; pause_ms = min64(2 * pause_ms, LONGEST_PAUSE_MS)) {
        const rd_kafka_metadata_t *metadata =
            client_metadata(cluster, producer->destination.handle, err);
        if (!metadata)
            return false;

        const struct fault *fault =
            client_fault(cluster, &producer->arena, take_metadata(producer, metadata), NULL);
        if (producer->outbox.lane_count)
            return true;
        if (fault && fault->kind != FAULT_MISSING && fault->kind != FAULT_TRANSIENT)
            return refuse_topic(producer, fault, err);
        if (producer->now - started >= limit_ms)
            return give_up_on_topic(producer, limit_ms, err);
        if (producer->now >= tell_at) {
            client_notice(cluster, "topic '%s' does not exist; waiting for it",
                          producer->plan.topic);
            tell_at = NEVER;
        }
        if (!cancel_sleep(pause_ms))
            return error_cancelled(err);
    }
}

/* A user who may only write has no settings to go by, and learns the limit from refusals. */
static void take_settings(struct producer *producer, const struct topic *topic)
{
    struct destination *destination = &producer->destination;
    const char *policy = topic_config(topic, "cleanup.policy");
    int64_t retention_ms = number_or(topic_config_number(topic, "retention.ms"), -1);
    bool expires = policy && strstr(policy, "delete") && retention_ms >= 0 &&
                   !text_equal(topic_config(topic, "message.timestamp.type"), "LogAppendTime");

    destination->max_message_bytes = topic_config_number(topic, "max.message.bytes");
    destination->compacted = policy && strstr(policy, "compact");
    destination->expired_before = expires ? clock_epoch_ms() - retention_ms : INT64_MIN;
    if (destination->max_message_bytes.known)
        producer->outbox.limits.batch_bytes =
            (size_t)min64((int64_t)producer->outbox.limits.batch_bytes,
                          max64(destination->max_message_bytes.value - BATCH_HEADER_BYTES, 0));
}

static bool describe(struct producer *producer, unsigned details, const struct topic **topic,
                     struct error *err)
{
    struct strings names = {.items = &producer->plan.topic, .count = 1};
    struct topics topics;

    if (!cluster_describe_topics(producer->cluster, &producer->arena, &names, details, &topics,
                                 err))
        return false;
    *topic = topics.items;
    take_settings(producer, *topic);
    return !(*topic)->fault || fault_is((*topic)->fault, FAULT_MISSING) ||
           refuse_topic(producer, (*topic)->fault, err);
}

static bool has_partition(const struct producer *producer, int64_t partition, struct error *err)
{
    size_t count = producer->outbox.lane_count;

    if ((size_t)partition < count)
        return true;
    error_fail(err, "topic '%s' has no partition %" PRId64, producer->plan.topic, partition);
    err->exception = "UnknownTopicOrPartitionException";
    return error_because(err, "the last is %zu", count - 1);
}

static bool open_handle(struct producer *producer, struct error *err)
{
    producer->destination.handle =
        rd_kafka_topic_new(producer->cluster->handle, producer->plan.topic, NULL);
    return producer->destination.handle || error_fail(err, "the client settings are not valid") ||
           client_explain(producer->cluster, rd_kafka_last_error(), NULL, err);
}

bool destination_reopen(struct producer *producer, struct error *err)
{
    return open_handle(producer, err) && await_partitions(producer, err);
}

void destination_close(struct producer *producer)
{
    if (producer->destination.handle)
        rd_kafka_topic_destroy(producer->destination.handle);
    producer->destination.handle = NULL;
}

/* The description has also filled librdkafka's cache. */
static bool open_existing(struct producer *producer, const struct topic *topic, struct error *err)
{
    producer->destination.topic = *topic;
    producer->destination.refreshed = producer->now = clock_ms();
    batches_widen(producer);
    return open_handle(producer, err);
}

static bool open_missing(struct producer *producer, struct error *err)
{
    const struct topic *topic;

    if (!destination_reopen(producer, err))
        return false;
    client_notice(producer->cluster,
                  "topic '%s' did not exist, and has been created with %zu partition%s",
                  producer->plan.topic, producer->outbox.lane_count,
                  text_plural((int64_t)producer->outbox.lane_count));
    return describe(producer, TOPIC_CONFIGS, &topic, err);
}

bool destination_find(struct producer *producer, struct error *err)
{
    struct number partition = producer->plan.partition;
    const struct topic *topic;

    return describe(producer, TOPIC_PARTITIONS | TOPIC_CONFIGS, &topic, err) &&
           (topic->fault ? open_missing(producer, err) : open_existing(producer, topic, err)) &&
           (!partition.known || has_partition(producer, partition.value, err));
}

static void refresh_if_older(struct producer *producer, int64_t age_ms)
{
    const rd_kafka_metadata_t *metadata = NULL;

    if (producer->now - producer->destination.refreshed < age_ms || cancel_requested())
        return;
    rd_kafka_metadata(producer->cluster->handle, false, producer->destination.handle, &metadata,
                      REFRESH_WAIT_MS);
    take_metadata(producer, metadata);
}

void destination_refresh(struct producer *producer)
{
    int64_t age_ms = producer->tuning.refresh_ms ? producer->tuning.refresh_ms : NEVER;

    for_each (partition, &producer->destination.topic.partitions)
        if (partition->leader == NO_LEADER)
            age_ms = min64(age_ms, EAGER_REFRESH_MS);
    refresh_if_older(producer, age_ms);
}

int32_t destination_route(struct producer *producer, const struct record *record, struct error *why)
{
    struct number partition =
        producer->plan.partition.known ? producer->plan.partition : record->partition;

    if (!refusals_admit(producer, record, why))
        return NO_LANE;
    if (!partition.known)
        return partitioner_choose(&producer->partitioner, &producer->destination.topic, record);
    if ((size_t)partition.value >= producer->outbox.lane_count)
        refresh_if_older(producer, EAGER_REFRESH_MS);
    return has_partition(producer, partition.value, why) ? (int32_t)partition.value : NO_LANE;
}
