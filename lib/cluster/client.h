/* The librdkafka handle behind a cluster. For this folder alone. */
#pragma once

#include <librdkafka/rdkafka.h>

#include "cluster/cluster.h"
#include "cluster/trouble.h"
#include "model/fault.h"

enum {
    CLIENT_POLL_MS = 50, /* the longest that a wait in librdkafka may leave a signal unseen */
};

/* It is the opaque pointer of every librdkafka callback. */
struct cluster {
    struct cluster_config config;
    rd_kafka_t *handle;
    rd_kafka_type_t type;
    rd_kafka_conf_t *conf; /* what the handle was made from */
    void *owner;           /* the producer or consumer whose callbacks the handle has, or NULL */
    struct trouble trouble;
    bool stuck;          /* the handle still waits for a broker, so destroying it would hang */
    bool caches_suspect; /* an admin call may have gone to what is now the wrong broker */
};

/*
 * Our defaults for every handle, then the caller's `defaults` (ended by a zeroed pair), then the
 * user's settings. NULL on failure.
 */
rd_kafka_conf_t *client_conf(struct cluster *cluster, const struct pair *defaults,
                             struct error *err);

bool client_conf_set_number(rd_kafka_conf_t *conf, const char *key, int64_t value,
                            struct error *err);

/* Takes `conf`, replaces any earlier handle, and waits until a broker has answered. */
bool client_start(struct cluster *cluster, rd_kafka_type_t type, rd_kafka_conf_t *conf,
                  struct error *err);

/* Starts again with the same settings, which empties librdkafka's caches. */
bool client_restart(struct cluster *cluster, struct error *err);

/* Destroys the handle. Its topics, queues and messages must be gone. */
void client_stop(struct cluster *cluster);

/* Serves callbacks. False if the run is cancelled or the login has failed for good. */
bool client_check(struct cluster *cluster, struct error *err);

/* Makes an eventfd readable whenever the queue gets something. */
void client_listen(rd_kafka_queue_t *queue, int event_fd);

/* When a wait for the cluster that starts now should end. */
int64_t client_deadline(const struct cluster *cluster);

/* Every topic, or just `topic`. The caller destroys the result; NULL on failure. */
const rd_kafka_metadata_t *client_metadata(struct cluster *cluster, rd_kafka_topic_t *topic,
                                           struct error *err);

__attribute__((format(printf, 2, 3))) void client_notice(struct cluster *cluster,
                                                         const char *format, ...);

/* NULL for no error. `message` is the broker's, or NULL; the fault lives in the arena. */
const struct fault *client_fault(const struct cluster *cluster, struct arena *arena,
                                 rd_kafka_resp_err_t code, const char *message);

/* Makes a code the cause of an error that was just started. Returns false. */
bool client_explain(const struct cluster *cluster, rd_kafka_resp_err_t code, const char *message,
                    struct error *err);
