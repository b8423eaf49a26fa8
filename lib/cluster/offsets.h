/* Where partitions begin and end, and which offset belongs to a time. */
#pragma once

#include "cluster/cluster.h"
#include "model/topic.h"

enum offset_kind {
    OFFSET_START,
    OFFSET_END,        /* the high watermark */
    OFFSET_STABLE_END, /* the end at read_committed */
    OFFSET_AT_TIME,    /* the first record at or after `time`; unknown if there is none */
};

struct offset_query {
    const char *topic;
    int32_t partition;
    enum offset_kind kind;
    int64_t time;

    /* The answer: */
    struct number offset;
    const struct fault *fault;
};

struct offset_queries LIST_OF(struct offset_query);

/*
 * Answers queries of any kinds in any order, each different one once, in one round trip.
 * `topics` describes their topics: a partition that is missing or has no leader there gets its
 * fault at once.
 */
bool cluster_list_offsets(struct cluster *cluster, struct arena *arena, const struct topics *topics,
                          struct offset_queries *queries, struct error *err);
