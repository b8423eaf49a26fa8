/*
 * The records of one request. They are copied in end to end, so that they are written and read as
 * one stream of memory, however far apart they lay in the input.
 */
#pragma once

#include "base/buffer.h"
#include "model/record.h"

/* Where a record came from. */
struct origin {
    int64_t line;        /* rises from one record to the next */
    struct slice source; /* what to give back if it is not delivered */
};

struct outgoing {
    int64_t line;
    int64_t position;  /* how many records came before it */
    int64_t timestamp; /* 0 for the time of sending */
    size_t length;     /* of this, with its fields */
    uint32_t size;     /* see batch_size_of() */
    uint32_t header_count;
    char fields[]; /* the key, the value, and each header's key and value; then the source */
};

/* Zeroed, it is empty. */
struct batch {
    struct buffer packed;
    size_t count;
    size_t header_count;
    size_t bytes; /* the sum of the records' sizes */

    /* For its holder to set: */
    int64_t since;
    struct batch *newer;
};

/* The most that a record takes in a request. */
size_t batch_size_of(const struct record *record);

/* The record's size must be under 2 GiB. Pointers into the batch last until it next changes. */
void batch_add(struct batch *batch, const struct record *record, const struct origin *origin,
               int64_t position);

/* Moves the newer half, rounded down, to `rest`, which is empty. */
void batch_halve(struct batch *batch, struct batch *rest);

/* These two give NULL past the last record. */
const struct outgoing *batch_first(const struct batch *batch);
const struct outgoing *batch_next(const struct batch *batch, const struct outgoing *record);

/* Reads the field at `*at`, which starts as a record's `fields`, and moves on to the next. */
struct slice outgoing_take_field(const char **at);

struct origin outgoing_origin(const struct outgoing *record);
