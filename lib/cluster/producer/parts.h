/*
 * The producer's state, shared by its parts. For this folder alone.
 *
 *     producer.c     the calls, and the waiting in them
 *     conf.c         settings
 *     destination.c  the topic, its settings and its partitions
 *     refusals.c     what the topic will not take, and why
 *     batches.c      sending batches
 *     answers.c      what their answers mean
 *     transaction.c  the transaction of an atomic load
 */
#pragma once

#include "cluster/client.h"
#include "cluster/producer.h"
#include "model/partitioner.h"

enum {
    BATCH_HEADER_BYTES = 61,
    MOST_RECORDS_OUT = 1 << 16, /* about: librdkafka keeps some 250 bytes for each */
};

struct producer_tuning {
    size_t record_bytes;  /* max.request.size, or buffer.memory if that is less */
    size_t memory_bytes;  /* buffer.memory */
    size_t batch_records; /* batch.num.messages */
    int64_t linger_ms;
    int64_t busy_linger_ms; /* while more input is waiting */
    int64_t refresh_ms;     /* 0 for never */
    struct number max_block_ms;
    bool compressed;
};

/* The topic, as far as the user may know it. */
struct destination {
    rd_kafka_topic_t *handle; /* NULL until it has been found */
    struct topic topic;
    int64_t refreshed;
    struct number max_message_bytes;
    bool compacted;
    int64_t expired_before; /* what is older is past retention.ms; INT64_MIN once that is said */
};

struct producer {
    struct cluster *cluster;
    struct producer_plan plan;
    struct producer_tuning tuning;
    struct destination destination;
    struct partitioner partitioner;
    struct outbox outbox;
    struct arena arena;
    int64_t now;       /* as of the last wait, so that no record reads the clock */
    int events;        /* readable when librdkafka has something for us */
    struct error halt; /* once set, no more batches go out */
    uintptr_t last_report;
    bool in_transaction;
};

/* conf.c: sets `tuning`, `partitioner` and the outbox's limits. NULL on failure. */
rd_kafka_conf_t *producer_configure(struct producer *producer, struct error *err);

/* destination.c */

/* Waits for the topic, and lets the broker create it. */
bool destination_find(struct producer *producer, struct error *err);

/* Around a restart of the client. */
void destination_close(struct producer *producer);
bool destination_reopen(struct producer *producer, struct error *err);

/* Learns of new partitions and leaders, if it is time to. */
void destination_refresh(struct producer *producer);

/* The record's partition, or NO_LANE and the reason if it can never be stored as it is. */
int32_t destination_route(struct producer *producer, const struct record *record,
                          struct error *why);

/* refusals.c */

/* False if the record is sure to be refused. That spares the broker from refusing a whole batch. */
bool refusals_admit(struct producer *producer, const struct record *record, struct error *why);

/* Starts an error with why the broker refuses a record or batch of about `size` bytes. */
void refusals_explain(const struct producer *producer, rd_kafka_resp_err_t code, size_t size,
                      struct error *why);

/* batches.c */

/* Gives the outbox a lane for each of the topic's partitions. */
void batches_widen(struct producer *producer);

/* Sends the batches that are full or have lingered so long. Returns when the next is due. */
int64_t batches_send(struct producer *producer, int64_t linger_ms);

/* answers.c */

/* One more record of the lane's batch has its answer. The last one settles the batch. */
void answers_count(struct producer *producer, struct lane *lane, rd_kafka_resp_err_t code);

void answers_on_report(rd_kafka_t *handle, const rd_kafka_message_t *report, void *cluster);

/*
 * After a refusal librdkafka would begin new sequence numbers, and so could store twice a batch
 * that it is retrying. We have it stop instead. This says that it has, and that a new client must
 * go on.
 */
bool answers_need_new_client(const struct producer *producer);

/* Tells the owner of a record that is refused. That halts some kinds of load. */
void answers_refuse(struct producer *producer, int64_t line, const struct error *why);

/* Only the first reason counts. */
void answers_halt(struct producer *producer, const struct error *why);

/* For a fatal error of librdkafka that a new client would not cure. */
void answers_halt_if_fatal(struct producer *producer);

/* transaction.c */

bool transaction_begin(struct producer *producer, struct error *err);

/* These two are for an empty outbox, and correct its tally. */
bool transaction_commit(struct producer *producer, struct error *err);
bool transaction_abort(struct producer *producer, struct error *err);
