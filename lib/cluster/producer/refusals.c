/* What the topic will not take, and why. */
#include <inttypes.h>

#include "base/timestamp.h"
#include "cluster/producer/parts.h"

static void explain_size(const struct producer *producer, size_t size, struct error *why)
{
    struct number limit = producer->destination.max_message_bytes;

    error_because(why, "about %zu bytes are more than the topic's max.message.bytes", size);
    if (limit.known)
        error_because(why, "about %zu bytes are more than the topic's max.message.bytes, %" PRId64,
                      size, limit.value);
    else if (producer->plan.atomic)
        error_hint(why, "If no one record is too large, give that limit as --batch-size.");
}

void refusals_explain(const struct producer *producer, rd_kafka_resp_err_t code, size_t size,
                      struct error *why)
{
    error_fail(why, "could not write to topic '%s'", producer->plan.topic);
    client_explain(producer->cluster, code, NULL, why);
    if (code == RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE)
        explain_size(producer, size, why);
    else if (code == RD_KAFKA_RESP_ERR_INVALID_RECORD)
        error_because(why, "the broker refuses it, as a compacted topic does one without a key");
    else if (code == RD_KAFKA_RESP_ERR_INVALID_TIMESTAMP)
        error_because(why, "its timestamp is outside the topic's message.timestamp.before.max.ms "
                           "or message.timestamp.after.max.ms");
}

static bool refuse_for_our_limit(const struct producer *producer, size_t size, struct error *why)
{
    size_t limit = producer->tuning.record_bytes;

    refusals_explain(producer, RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE, size, why);
    error_because(why, "about %zu bytes are more than %s, %zu", size,
                  limit == producer->tuning.memory_bytes ? "buffer.memory" : "max.request.size",
                  limit);
    return error_hint(why, "Raise it with --command-property, and the topic's max.message.bytes "
                           "to match.");
}

static void warn_if_expired(struct producer *producer, struct number timestamp)
{
    if (number_or(timestamp, 0) <= 0 || timestamp.value >= producer->destination.expired_before)
        return;
    producer->destination.expired_before = INT64_MIN;
    client_notice(producer->cluster,
                  "a timestamp of %s is past the retention.ms of topic '%s': the broker may "
                  "delete such records at once",
                  timestamp_text(&producer->arena, timestamp.value), producer->plan.topic);
}

bool refusals_admit(struct producer *producer, const struct record *record, struct error *why)
{
    const struct destination *destination = &producer->destination;
    size_t size = batch_size_of(record);
    size_t least_size = BATCH_HEADER_BYTES + record->key.size + record->value.size;

    if (size > producer->tuning.record_bytes)
        return refuse_for_our_limit(producer, size, why);
    if (!producer->tuning.compressed &&
        (int64_t)least_size > number_or(destination->max_message_bytes, INT64_MAX)) {
        refusals_explain(producer, RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE, least_size, why);
        return false;
    }
    if (destination->compacted && !record->key.data) {
        refusals_explain(producer, RD_KAFKA_RESP_ERR_INVALID_RECORD, size, why);
        return error_because(why, "a compacted topic takes no record without a key");
    }
    if (record->timestamp.known && record->timestamp.value == 0) {
        refusals_explain(producer, RD_KAFKA_RESP_ERR_INVALID_TIMESTAMP, size, why);
        return error_because(why, "librdkafka would replace a timestamp of 0 with the time now");
    }
    warn_if_expired(producer, record->timestamp);
    return true;
}
