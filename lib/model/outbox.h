/*
 * The records between the input and the brokers' answers.
 *
 * They are held in input order, which gives the account, and are also listed in one lane for
 * each partition. A lane has at most one batch out at a time. So a batch that is refused can be
 * cut smaller and sent again, and nothing has overtaken it.
 */
#pragma once

#include "model/record.h"

enum {
    OUTBOX_RECORDS = 1 << 16, /* in a batch, and in the ring unless there are many lanes */
    NO_LANE = -1,             /* the partition of a record that fails without being sent */
};

enum fate {
    FATE_DELIVERED,
    FATE_FAILED,  /* surely not stored */
    FATE_UNKNOWN, /* sent, and never answered */
};

/* Where a record came from. */
struct origin {
    int64_t line; /* rises from one record to the next */
    struct slice source;
};

/* All bytes are borrowed, until the record is retired. */
struct outgoing {
    struct slice key;
    struct slice value;
    const struct header *headers;
    int64_t timestamp; /* 0 for the time of sending */
    struct origin origin;
    uint32_t header_count;
    uint32_t size; /* the most that it takes in a batch */
    int32_t partition;
    enum fate fate;
};

/* The first records of a lane, while they are out. */
struct batch {
    size_t count; /* 0 if none is out */
    size_t bytes;

    /* For the sender to keep, as the answers come: */
    size_t answered;
    size_t stored;
    int error;
    bool in_doubt;
};

struct lane {
    struct outgoing **records; /* oldest first, somewhere in `array` */
    size_t count;
    struct outgoing **array;
    size_t capacity;
    size_t bytes;
    int64_t since; /* when the oldest record behind the batch came */
    size_t most;   /* records in a batch: few while a refused one is being singled out */
    struct batch batch;
};

struct tally {
    int64_t delivered;
    int64_t failed;
    int64_t unknown;
    int64_t first_gap; /* the line of the first record that was not delivered, or 0 */
    int64_t delivered_after_gap;
};

/* Zeroed, with `memory` set, it is empty. */
struct outbox {
    size_t memory; /* full once its records stand for this many bytes */
    size_t most;   /* or are this many, unless it is 0 */
    size_t used;
    struct outgoing *ring;
    size_t capacity; /* a power of two */
    uint64_t added;
    uint64_t retired;
    struct lane *lanes;
    size_t lane_count;
    struct tally tally; /* of the retired records */
};

/* Adds lanes until there are `count`. */
void outbox_widen(struct outbox *outbox, size_t count);

bool outbox_is_full(const struct outbox *outbox);
bool outbox_has_batch_out(const struct outbox *outbox);

/* The outbox must not be full. A record for NO_LANE has failed. */
void outbox_add(struct outbox *outbox, const struct record *record, const struct origin *origin,
                int32_t partition, int64_t now);

/* NULL if it is empty. */
const struct outgoing *outbox_oldest(const struct outbox *outbox);

/*
 * Counts and removes the oldest records whose fate is settled, up to and including the first that
 * was not delivered. Returns that one, which lasts until the next outbox_add(), or else NULL.
 */
const struct outgoing *outbox_retire(struct outbox *outbox);

void outbox_free(struct outbox *outbox);

/* The most that a record takes in a batch. */
size_t outbox_size_of(const struct record *record);

/* Makes a batch of the lane's first records, and at least of one. */
void lane_start_batch(struct lane *lane, size_t most_records, size_t most_bytes);

/* Takes the batch off the lane. */
void lane_settle_batch(struct lane *lane, enum fate fate);

/* Keeps the batch's records, which were not stored, for the next batch: all, or half as many. */
void lane_return_batch(struct lane *lane, bool halve);

/* Fails all records of a lane that has no batch out. */
void lane_abandon(struct lane *lane);
