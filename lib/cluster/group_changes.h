/* Deleting groups, and setting and deleting their commits. */
#pragma once

#include "cluster/cluster.h"
#include "model/group.h"

/* Each group that is not deleted gets a fault. */
bool cluster_delete_groups(struct cluster *cluster, struct arena *arena, struct groups *groups,
                           struct error *err);

/*
 * These send one request a group, for its rows that have no fault. A refusal of the whole request
 * goes to the group's fault, and that of one partition to its row's.
 */
bool cluster_set_commits(struct cluster *cluster, struct arena *arena, struct groups *groups,
                         struct error *err);
bool cluster_delete_commits(struct cluster *cluster, struct arena *arena, struct groups *groups,
                            struct error *err);
