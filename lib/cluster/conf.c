/* Settings to a librdkafka configuration. */
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "cluster/client.h"

static const struct pair common_defaults[] = {
    {"client.id", "ktools"},
    {"allow.auto.create.topics", "false"},
    {"enable.sparse.connections", "false"}, /* else the second connection waits 50 ms */
    {"enable.metrics.push", "false"},       /* else leaving waits up to 1 s */
    {"reconnect.backoff.ms", "10"},         /* localhost may be refused at ::1 first */
    {"reconnect.backoff.max.ms", "1000"},
    {"socket.connection.setup.timeout.ms", "10000"}, /* as in Java */
    {0},
};

/* librdkafka refuses these beside group.protocol=consumer, even as defaults of ours. */
static const char *const classic_keys[] = {"partition.assignment.strategy", "session.timeout.ms",
                                           "heartbeat.interval.ms"};

/* librdkafka wants `low` + `gap` <= `high`, where Java asks no such thing. */
static const struct ordering {
    const char *low;
    const char *high;
    int64_t gap;
    bool only_raise; /* else `low` gives way to a `high` that the user chose */
} orderings[] = {
    {"reconnect.backoff.ms", "reconnect.backoff.max.ms"},
    {"retry.backoff.ms", "retry.backoff.max.ms"},
    {"linger.ms", "delivery.timeout.ms", .gap = 1},
    {"fetch.max.bytes", "receive.message.max.bytes", .gap = 512},
    {"message.max.bytes", "fetch.max.bytes"},
    {"session.timeout.ms", "max.poll.interval.ms", .only_raise = true}, /* brokers have a minimum */
};

static bool set(rd_kafka_conf_t *conf, const struct pair *pair, struct error *err)
{
    char reason[sizeof err->cause];

    if (rd_kafka_conf_set(conf, pair->key, pair->value, reason, sizeof reason) == RD_KAFKA_CONF_OK)
        return true;
    error_fail(err, "cannot use %s", pair->key);
    err->exception = "ConfigException";
    return error_because(err, "%s", reason);
}

static bool applies(const char *key, const struct pairs *user)
{
    for (size_t i = 0; i < COUNT_OF(classic_keys); i++)
        if (text_equal(key, classic_keys[i]))
            return !text_equal(pairs_get(user, "group.protocol"), "consumer");
    return true;
}

static bool set_defaults(rd_kafka_conf_t *conf, const struct pair *defaults,
                         const struct pairs *user, struct error *err)
{
    for (; defaults->key; defaults++)
        if (applies(defaults->key, user) && !set(conf, defaults, err))
            return false;
    return true;
}

static struct number get_number(const rd_kafka_conf_t *conf, const char *key)
{
    char text[32] = "";
    size_t size = sizeof text;

    rd_kafka_conf_get(conf, key, text, &size);
    return number_parse(slice_of(text));
}

bool client_conf_set_number(rd_kafka_conf_t *conf, const char *key, int64_t value,
                            struct error *err)
{
    char text[32];

    snprintf(text, sizeof text, "%" PRId64, value);
    return set(conf, &(struct pair){key, text}, err);
}

static bool keep_order(rd_kafka_conf_t *conf, const struct ordering *rule, const struct pairs *user,
                       struct error *err)
{
    struct number low = get_number(conf, rule->low);
    struct number high = get_number(conf, rule->high);

    if (!low.known || !high.known || low.value + rule->gap <= high.value ||
        !applies(rule->low, user))
        return true;
    if (!rule->only_raise && pairs_get(user, rule->high) && !pairs_get(user, rule->low))
        return client_conf_set_number(conf, rule->low, high.value - rule->gap, err);
    return client_conf_set_number(conf, rule->high, low.value + rule->gap, err);
}

static bool configure(rd_kafka_conf_t *conf, const struct cluster_config *config,
                      const struct pair *defaults, struct error *err)
{
    static const struct pair debug = {"debug",
                                      "broker,topic,metadata,security,cgrp,consumer,admin,eos"};
    const struct pairs *user = &config->settings->client;

    if (!set_defaults(conf, common_defaults, user, err) ||
        !set_defaults(conf, defaults, user, err) || (config->log && !set(conf, &debug, err)))
        return false;
    for_each (pair, user)
        if (!set(conf, pair, err))
            return false;
    for (size_t i = 0; i < COUNT_OF(orderings); i++)
        if (!keep_order(conf, &orderings[i], user, err))
            return false;
    return true;
}

rd_kafka_conf_t *client_conf(struct cluster *cluster, const struct pair *defaults,
                             struct error *err)
{
    rd_kafka_conf_t *conf = rd_kafka_conf_new();

    if (configure(conf, &cluster->config, defaults, err))
        return conf;
    rd_kafka_conf_destroy(conf);
    return NULL;
}
