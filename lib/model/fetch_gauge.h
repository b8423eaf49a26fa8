/*
 * How much to fetch from a broker at a time. A larger fetch saves round trips, but all of it
 * becomes records at once, and short or compressed ones take many times the memory that they did on
 * the wire. So the size follows the records that have been read.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FETCH_LEAST_BYTES = 1024 * 1024, /* a broker sends a whole batch anyway */
    FETCH_MOST_BYTES = 4 * 1024 * 1024,
    FETCH_MEMORY_BYTES = 20 * 1024 * 1024, /* for one fetch from each broker */
    FETCHED_RECORD_BYTES = 400,            /* what librdkafka keeps beside each, about */
};

/* Zeroed, it is ready. */
struct fetch_gauge {
    int64_t size;
    bool warm; /* the first sample, which also has the bytes that filled the queue, is over */

    /* The sample: */
    int64_t fetched_before;
    int64_t records;
    int64_t content;
};

/* `bytes` are those of its key and value. */
static inline void fetch_gauge_count(struct fetch_gauge *gauge, size_t bytes)
{
    gauge->records++;
    gauge->content += (int64_t)bytes;
}

/* `fetched` is all that has come so far, from that many brokers. True if there is a new `size`. */
bool fetch_gauge_update(struct fetch_gauge *gauge, int64_t fetched, int brokers);
