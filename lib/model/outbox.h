/*
 * The records between the input and the brokers' answers, and the account of them.
 *
 * Each partition has a lane, where its records gather into batches. A lane has at most one batch
 * out at a time. So a batch that is refused can be cut smaller and sent again, and nothing has
 * overtaken it.
 */
#pragma once

#include "model/batch.h"

enum {
    NO_LANE = -1, /* the partition of a record that fails without being sent */
};

enum fate {
    FATE_DELIVERED,
    FATE_FAILED,  /* surely not stored */
    FATE_UNKNOWN, /* sent, and never answered */
};

/* For the sender to keep while a batch is out. */
struct answers {
    size_t count;
    size_t stored;
    int error;
    bool in_doubt;
};

struct lane {
    struct batch *oldest; /* NULL if the lane is empty; no batch is */
    struct batch *newest;
    bool out; /* the oldest is */
    struct answers answers;
    size_t most;       /* records in a batch: few while a refused one is being singled out */
    size_t usual_size; /* enough for the last batch, as a guess at the next */
};

struct tally {
    int64_t delivered;
    int64_t failed;
    int64_t unknown;
    int64_t first_gap; /* the line of the first record that was not delivered, or 0 */
    int64_t delivered_before_gap;
};

struct outbox_limits {
    size_t memory;  /* it is full once its records stand for more bytes */
    size_t records; /* or are this many, unless it is 0 */
    size_t batch_records;
    size_t batch_bytes; /* a larger record goes alone */
};

/* Zeroed, with its limits set, it is empty. They may change at any time. */
struct outbox {
    struct outbox_limits limits;
    struct lane *lanes;
    size_t lane_count;
    struct batch *unanswered; /* the sender may yet read them */
    struct miss *misses;      /* records that were not delivered, until they are retired */
    size_t miss_count;
    size_t miss_capacity;
    bool misses_sorted;
    int64_t added;
    size_t count; /* in the lanes and the misses */
    size_t memory;
    struct tally tally; /* a miss counts once it is retired */
};

/* Adds lanes until there are `count`. */
void outbox_widen(struct outbox *outbox, size_t count);

static inline bool outbox_is_full(const struct outbox *outbox)
{
    return outbox->count &&
           (outbox->count == outbox->limits.records || outbox->memory > outbox->limits.memory);
}

bool outbox_has_batch_out(const struct outbox *outbox);

/* Copies the record and its source. One for NO_LANE has failed. */
void outbox_add(struct outbox *outbox, const struct record *record, const struct origin *origin,
                int32_t partition, int64_t now);

/* Counts, reports and removes the misses that no record in a lane precedes, in input order. */
void outbox_retire(struct outbox *outbox, void (*report)(void *context, const struct origin *),
                   void *context);

void outbox_free(struct outbox *outbox);

/* Would waiting add nothing to the lane's oldest batch? */
bool lane_has_full_batch(const struct outbox *outbox, const struct lane *lane);

/* Makes the oldest batch the one that is out, once it is cut down to the limits. */
void lane_start_batch(struct outbox *outbox, struct lane *lane);

/* Takes the oldest batch off the lane. */
void lane_settle_batch(struct outbox *outbox, struct lane *lane, enum fate fate);

/* Keeps the batch that was out, and was not stored, to go again: whole, or half at a time. */
void lane_return_batch(struct lane *lane, bool halve);

/* Fails all its records. A batch that is out is unknown, and its bytes last as the outbox does. */
void lane_abandon(struct outbox *outbox, struct lane *lane);
