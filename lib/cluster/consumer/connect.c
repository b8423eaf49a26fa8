/* The consumer's handle: Java's defaults where they differ, and what makes it fast. */
#include "cluster/consumer.h"

#include "base/clock.h"
#include "cluster/consumer/reader.h"

static bool user_sizes_fetches(const struct cluster *cluster)
{
    const struct pairs *user = &cluster->config.settings->client;

    return pairs_get(user, "fetch.max.bytes") || pairs_get(user, "receive.message.max.bytes");
}

/*
 * librdkafka has no call for this, and offers its settings only for reading. But it takes this one
 * from them afresh for each fetch, and setting it stores one int.
 */
void connect_fit_fetches(struct reader *reader)
{
    const struct links *links = &reader->cluster->trouble.links;
    struct fetch_gauge *gauge = &reader->inbox.gauge;
    struct error ignored;

    if (!fetch_gauge_update(gauge, links->fetched_bytes,
                            __builtin_popcountll(links->fetched_from)) ||
        user_sizes_fetches(reader->cluster))
        return;
    client_conf_set_number((rd_kafka_conf_t *)rd_kafka_conf(reader->cluster->handle),
                           "fetch.max.bytes", gauge->size, &ignored);
}

static rd_kafka_conf_t *make_conf(struct cluster *cluster, const struct read_plan *plan,
                                  struct arena *arena, struct error *err)
{
    bool ends = plan->end_time != NEVER;
    int partition_bytes = user_sizes_fetches(cluster) ? FETCH_LEAST_BYTES : FETCH_MOST_BYTES;
    const struct pair defaults[] = {
        {"client.id", "console-consumer"},
        {"isolation.level", "read_uncommitted"},
        {"check.crcs", "true"},
        {"partition.assignment.strategy", "range"},

        /* The read loop commits, and chooses a new start, itself. */
        {"enable.auto.commit", "false"},
        {"enable.auto.offset.store", "false"},
        {"auto.offset.reset", "error"},
        {"enable.partition.eof", ends ? "true" : "false"},

        /* These bound the memory. */
        {"fetch.max.bytes", arena_printf(arena, "%d", FETCH_LEAST_BYTES)},
        {"max.partition.fetch.bytes", arena_printf(arena, "%d", partition_bytes)},
        {"queued.min.messages", "50000"},
        {"queued.max.messages.kbytes", "8192"},
        {"fetch.queue.backoff.ms", "1"},

        /* Every other request to a broker queues behind a fetch that waits for records. */
        {"fetch.wait.max.ms", ends ? "10" : "100"},
        {"fetch.error.backoff.ms", "100"},

        /* The group's leader sees new partitions only through this refresh. */
        {"topic.metadata.refresh.interval.ms", plan->group ? "5000" : "300000"},
        {"metadata.max.age.ms", "900000"},

        {0},
    };

    return client_conf(cluster, defaults, err);
}

bool consumer_connect(struct cluster *cluster, const struct read_plan *plan, struct error *err)
{
    struct arena arena = {0};

    if (plan->group && !cluster_may_write(cluster, "join a group", err))
        return false;

    rd_kafka_conf_t *conf = make_conf(cluster, plan, &arena, err);
    arena_free(&arena);
    if (!conf)
        return false;
    rd_kafka_conf_set_rebalance_cb(conf, member_on_rebalance);
    return client_start(cluster, RD_KAFKA_CONSUMER, conf, err);
}
