/*
 * Sends records to one topic and keeps the account of them.
 *
 * A record that is refused fails alone, and the others keep their order. A call that returns false
 * means that the load has to stop; producer_finish() then settles what was already taken.
 */
#pragma once

#include "cluster/cluster.h"
#include "model/outbox.h"

struct producer_plan {
    const char *topic;
    struct number partition;           /* for every record */
    bool one_at_a_time;                /* each waits for its answer, and a failure stops the load */
    bool atomic;                       /* one transaction, which a failure aborts */
    struct number delivery_timeout_ms; /* unless the settings have one */

    void *context;
    /* A record was refused, for a reason of its own. Partitions answer in any order. */
    void (*refused)(void *context, int64_t line, const struct error *why);
    /* For each record that failed or is unknown, in input order. */
    void (*undelivered)(void *context, const struct origin *origin);
    /* At least ten times a second while a call waits. */
    void (*tick)(void *context);
};

/* Connects. The topic is looked for, and perhaps created, only when the first record comes. */
struct producer *producer_open(struct cluster *cluster, const struct producer_plan *plan,
                               struct error *err);

/* The most bytes that a record may have. */
size_t producer_record_limit(const struct producer *producer);

/* Copies the record into the account, whatever the result. Waits if there is no room for more. */
bool producer_send(struct producer *producer, const struct record *record,
                   const struct origin *origin, struct error *err);

/* Keeps records moving until `fd`, unless it is -1, can be read, or until the deadline. */
bool producer_wait(struct producer *producer, int fd, int64_t deadline, struct error *err);

/*
 * Settles every record, within the time that a signal leaves. An atomic load is committed only if
 * the input was `whole`. Fails for a reason that no earlier call has given.
 */
bool producer_finish(struct producer *producer, bool whole, struct error *err);

struct tally producer_tally(const struct producer *producer);

void producer_close(struct producer *producer);
