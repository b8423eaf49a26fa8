/* Finds the first readable record at many places at once. It joins no group and commits nothing. */
#pragma once

#include "cluster/cluster.h"
#include "model/group.h"

struct peek {
    struct topic_partition at;
    int64_t from;
    int64_t until; /* a record here or later does not count */
    struct unread *answer;
};

struct peeks LIST_OF(struct peek);

/*
 * Sorts the peeks and fills in their answers; faults live in the arena. The cluster is connected
 * FOR_GROUPS and has just described the topics, so that nothing waits for their leaders.
 */
bool cluster_peek(struct cluster *cluster, struct arena *arena, struct peeks *peeks,
                  struct error *err);
