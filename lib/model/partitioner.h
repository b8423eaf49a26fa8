/* Which partition a record goes to, chosen as Java's producer chooses. */
#pragma once

#include "model/record.h"
#include "model/topic.h"

enum partitioning {
    PARTITION_BY_KEY,      /* a key's hash decides; records without one go in runs */
    PARTITION_IN_RUNS,     /* keys are ignored */
    PARTITION_ROUND_ROBIN, /* one record to each in turn */
};

struct partitioner {
    enum partitioning method;
    size_t run_bytes; /* a run ends after this much, so that a small input keeps its order */
    uint32_t turn;    /* may start anywhere */
    size_t run_done;
};

/* `topic` has at least one partition. One without a leader gets only the keys that belong to it. */
int32_t partitioner_choose(struct partitioner *partitioner, const struct topic *topic,
                           const struct record *record);

/* MurmurHash2 with Kafka's seed. */
uint32_t partitioner_hash(struct slice key);
