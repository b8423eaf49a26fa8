/* Creating, altering and deleting topics. */
#pragma once

#include "cluster/cluster.h"
#include "model/topic_change.h"

enum {
    MOST_PARTITIONS = 100000, /* librdkafka's limits */
    MOST_BROKERS = 10000,
};

/*
 * Applies the changes that have no fault yet, and waits briefly until every broker shows them.
 * They must differ only in name and assignment. For a dry run the controller only checks them.
 */
bool cluster_change_topics(struct cluster *cluster, struct arena *arena, enum topic_deed deed,
                           struct topic_changes *changes, bool dry_run, struct error *err);
