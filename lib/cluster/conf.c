/* Settings to a librdkafka configuration. */
#include "cluster/client.h"

static const struct pair common_defaults[] = {
    {"client.id", "ktools"},
    {"allow.auto.create.topics", "false"},
    {"enable.sparse.connections", "false"}, /* else the second connection waits 50 ms */
    {"enable.metrics.push", "false"},       /* else leaving waits up to 1 s */
    {"reconnect.backoff.ms", "10"},         /* localhost may be refused at ::1 first */
    {"reconnect.backoff.max.ms", "1000"},
    {0},
};

static bool set(rd_kafka_conf_t *conf, const struct pair *pair, struct error *err)
{
    char reason[sizeof err->cause];

    return rd_kafka_conf_set(conf, pair->key, pair->value, reason, sizeof reason) ==
               RD_KAFKA_CONF_OK ||
           error_fail(err, "could not set %s", pair->key) || error_because(err, "%s", reason);
}

static bool set_all(rd_kafka_conf_t *conf, const struct pair *pairs, struct error *err)
{
    for (; pairs->key; pairs++)
        if (!set(conf, pairs, err))
            return false;
    return true;
}

rd_kafka_conf_t *client_conf(struct cluster *cluster, const struct pair *defaults,
                             struct error *err)
{
    rd_kafka_conf_t *conf = rd_kafka_conf_new();
    bool ok = set_all(conf, common_defaults, err) && set_all(conf, defaults, err);

    if (cluster->config.log)
        ok = ok &&
             set(conf,
                 &(struct pair){"debug", "broker,topic,metadata,security,cgrp,consumer,admin,eos"},
                 err);
    for_each (pair, &cluster->config.settings->client)
        ok = ok && set(conf, pair, err);
    if (ok)
        return conf;
    rd_kafka_conf_destroy(conf);
    return NULL;
}
