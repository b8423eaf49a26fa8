/* The user's settings, divided between the producer and librdkafka. */
#include <inttypes.h>
#include <sys/random.h>

#include "base/memory.h"
#include "base/text.h"
#include "cluster/producer/parts.h"

enum {
    BATCH_BYTES = 1000 * 1000,
    TRANSACTION_MS = 15 * 60 * 1000, /* the most that brokers usually allow */
    BUSY_LINGER_MS = 50,

    /* These are Java's. */
    LINGER_MS = 5,
    RUN_BYTES = 16 * 1024,
    MAX_REQUEST_BYTES = 1024 * 1024,
    MEMORY_KIB = 32 * 1024,
    REFRESH_MS = 5 * 60 * 1000,
    DELIVERY_TIMEOUT_MS = 120 * 1000,
};

/* We make the batches and bound the memory, so librdkafka must neither delay, cut nor refuse. */
static const struct pair overrides[] = {
    {"linger.ms", "0"},
    {"batch.size", "2147483647"},
    {"batch.num.messages", "1000000"},
    {"message.max.bytes", "1000000000"},
    {"queue.buffering.max.messages", "0"},
    {"queue.buffering.max.kbytes", "2147483647"},
};

static int64_t setting_or(const struct settings *settings, const char *key, int64_t otherwise)
{
    return number_or(pairs_get_number(&settings->client, key), otherwise);
}

static struct producer_tuning read_tuning(const struct settings *settings)
{
    const char *codec = pairs_get(&settings->client, "compression.type");
    int64_t memory = 1024 * setting_or(settings, "queue.buffering.max.kbytes", MEMORY_KIB);
    int64_t record = min64(setting_or(settings, "message.max.bytes", MAX_REQUEST_BYTES), memory);

    return (struct producer_tuning){
        .record_bytes = (size_t)record,
        .memory_bytes = (size_t)memory,
        .batch_records = (size_t)setting_or(settings, "batch.num.messages", MOST_RECORDS_OUT),
        .linger_ms = setting_or(settings, "linger.ms", LINGER_MS),
        .busy_linger_ms = setting_or(settings, "linger.ms", BUSY_LINGER_MS),
        .refresh_ms =
            max64(setting_or(settings, "topic.metadata.refresh.interval.ms", REFRESH_MS), 0),
        .max_block_ms = pairs_get_number(&settings->own, "max.block.ms"),
        .compressed = codec && !text_equal(codec, "none"),
    };
}

static enum partitioning read_partitioning(const struct settings *settings)
{
    const char *class = pairs_get(&settings->own, "partitioner.class");

    if (class && strstr(class, "RoundRobin"))
        return PARTITION_ROUND_ROBIN;
    if (class ? strstr(class, "UniformSticky") != NULL
              : pairs_get_switch(&settings->own, "partitioner.ignore.keys", false))
        return PARTITION_IN_RUNS;
    return PARTITION_BY_KEY;
}

static uint64_t random_bits(void)
{
    uint64_t bits = 0;

    (void)!getrandom(&bits, sizeof bits, 0);
    return bits;
}

static rd_kafka_conf_t *make_conf(struct producer *producer, struct error *err)
{
    const struct producer_plan *plan = &producer->plan;
    const struct settings *settings = producer->cluster->config.settings;
    bool idempotent = pairs_get_switch(&settings->client, "enable.idempotence", true);
    int64_t transaction_ms = setting_or(settings, "transaction.timeout.ms", TRANSACTION_MS);
    int64_t delivery_ms = min64(number_or(plan->delivery_timeout_ms, DELIVERY_TIMEOUT_MS),
                                plan->atomic ? transaction_ms : INT32_MAX);
    const struct pair defaults[] = {
        {"client.id", "console-producer"},
        {"allow.auto.create.topics", "true"},
        {"enable.idempotence", "true"},
        {"enable.gapless.guarantee", idempotent ? "true" : "false"},
        {"delivery.timeout.ms", arena_printf(&producer->arena, "%" PRId64, delivery_ms)},
        {"transaction.timeout.ms", arena_printf(&producer->arena, "%" PRId64, transaction_ms)},
        {plan->atomic ? "transactional.id" : NULL,
         arena_printf(&producer->arena, "kproduce-%016" PRIx64, random_bits())},
        {0},
    };

    return client_conf(producer->cluster, defaults, err);
}

rd_kafka_conf_t *producer_configure(struct producer *producer, struct error *err)
{
    const struct settings *settings = producer->cluster->config.settings;
    rd_kafka_conf_t *conf = make_conf(producer, err);

    for (size_t i = 0; conf && i < COUNT_OF(overrides); i++)
        rd_kafka_conf_set(conf, overrides[i].key, overrides[i].value, NULL, 0);
    producer->tuning = read_tuning(settings);
    producer->outbox.limits = (struct outbox_limits){
        .memory = producer->tuning.memory_bytes,
        .records = (size_t)setting_or(settings, "queue.buffering.max.messages", 0),
        .batch_bytes = (size_t)min64(setting_or(settings, "batch.size", BATCH_BYTES),
                                     (int64_t)producer->tuning.record_bytes),
    };
    producer->partitioner = (struct partitioner){
        .method = read_partitioning(settings),
        .run_bytes = (size_t)setting_or(settings, "batch.size", RUN_BYTES),
    };
    if (producer->partitioner.method != PARTITION_ROUND_ROBIN)
        producer->partitioner.turn = (uint32_t)random_bits();
    return conf;
}
