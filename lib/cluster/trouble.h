/*
 * Why the cluster does not answer. A call on a broken connection only times out; the cause comes
 * separately, as an error event, and is kept here in plain words. For this folder alone.
 */
#pragma once

#include <librdkafka/rdkafka.h>

#include "cluster/cluster.h"

struct trouble {
    char cause[512]; /* empty if none is known */
    bool fatal;      /* trying again cannot help */
    bool announced;
};

/* Takes an error event, and gives the user a notice the first time. */
void trouble_note(struct cluster *cluster, rd_kafka_resp_err_t code, const char *reason);

/* A bootstrap server has answered, so earlier trouble no longer explains anything. */
void trouble_reached(struct cluster *cluster);

/* The error for a wait that ends without an answer. Returns false. */
bool trouble_give_up(const struct cluster *cluster, struct error *err);
