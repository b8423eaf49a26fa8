/* What the cluster knows about its topics. Results live in the arena. No call creates one. */
#pragma once

#include "cluster/cluster.h"
#include "model/topic.h"

/* Every topic that the user may see, with its partitions but without its id. */
bool cluster_list_topics(struct cluster *cluster, struct arena *arena, struct topics *topics,
                         struct error *err);

enum topic_details {
    TOPIC_PARTITIONS = 1 << 0, /* and the id; failure goes to `fault` */
    TOPIC_CONFIGS = 1 << 1,    /* failure goes to `configs_fault` */
};

/* One topic for each different name, also for those that do not exist: they have a fault. */
bool cluster_describe_topics(struct cluster *cluster, struct arena *arena,
                             const struct strings *names, unsigned details, struct topics *topics,
                             struct error *err);

struct topic_views LIST_OF(struct topics);

/* The same, as each live broker sees them. Brokers learn of a change at different moments. */
bool cluster_survey_topics(struct cluster *cluster, struct arena *arena,
                           const struct strings *names, unsigned details, struct topic_views *views,
                           struct error *err);
