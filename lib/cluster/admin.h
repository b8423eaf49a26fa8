/*
 * The executor behind every admin request. It cuts a job's items into calls, keeps the calls of
 * all jobs in flight together, and asks again for items with a transient fault until the
 * cluster's time-out. A job only says how to send some items and how to read the reply.
 * For this folder alone.
 */
#pragma once

#include "cluster/client.h"

struct admin_job;

struct admin_call {
    const struct admin_job *job;
    struct cluster *cluster;
    struct arena *arena;
    void **items; /* addresses of some of the job's items, in the job's order */
    size_t count;
    rd_kafka_AdminOptions_t *options; /* to pass on, with the queue; `send` may add to them */
    rd_kafka_queue_t *queue;
};

/* The items are an array of structs, each with a `const struct fault *` member. */
#define ADMIN_ITEMS(array, length, fault_member)                       \
    .items = (array), .count = (length), .item_size = sizeof *(array), \
    .fault_offset = offsetof(__typeof__(*(array)), fault_member)

struct admin_job {
    rd_kafka_admin_op_t op;
    void *items; /* those that already have a fault are left alone */
    size_t count;
    size_t item_size;
    size_t fault_offset;
    size_t per_call; /* at most this many items; 0 is one */
    const void *context;

    /* For a job that changes the cluster, "create topics". It is sent again only if it was surely
     * not applied. */
    const char *deed;

    /* Makes exactly one librdkafka call. */
    void (*send)(const struct admin_call *call);
    /* Reads a reply that has not failed as a whole. An item succeeds unless it is given a fault. */
    void (*receive)(const struct admin_call *call, rd_kafka_event_t *reply);

    /* Optional: is this an item that needs no request? */
    bool (*skips)(const void *item);
    /* Optional: may `next` share a call with `previous`? */
    bool (*fits)(const void *previous, const void *next);
    /* Optional: runs before each retry. It may turn transient faults into lasting ones. */
    bool (*refresh)(const struct admin_job *job, struct cluster *cluster, struct arena *arena,
                    struct error *err);
};

bool admin_run(struct cluster *cluster, struct arena *arena, const struct admin_job *jobs,
               size_t count, struct error *err);

/* Records how item `index` of the call went. Returns whether it succeeded. */
bool admin_settle(const struct admin_call *call, size_t index, rd_kafka_resp_err_t code,
                  const char *message);
bool admin_settle_error(const struct admin_call *call, size_t index, const rd_kafka_error_t *error);
