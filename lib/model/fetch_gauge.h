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

/* Set `size` to FETCH_LEAST_BYTES, and zero the rest. */
struct fetch_gauge {
    int64_t size;
    int64_t fetched_before; /* the sample began */
    int64_t memory;         /* of the sample's records */
};

static inline void fetch_gauge_count(struct fetch_gauge *gauge, size_t record_bytes)
{
    gauge->memory += FETCHED_RECORD_BYTES + (int64_t)record_bytes;
}

/* `fetched` is all that has come so far, from that many brokers. True if the size has changed. */
bool fetch_gauge_update(struct fetch_gauge *gauge, int64_t fetched, int brokers);
