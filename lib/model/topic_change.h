/* What is to be done to topics, and how it went. */
#pragma once

#include "base/pairs.h"
#include "model/topic.h"

enum topic_deed {
    TOPIC_CREATE,
    TOPIC_ALTER,
    TOPIC_DELETE,
};

/* The brokers of each partition, its preferred leader first. */
struct replica_assignment LIST_OF(struct broker_ids);

struct topic_change {
    const char *name;
    struct number partitions; /* in all; absent leaves it to the broker, or as it is */
    struct number replication_factor;
    struct replica_assignment assignment; /* of the partitions that are added, or empty */
    struct pairs configs;                 /* a NULL value removes the topic's override */
    const struct fault *fault;
};

struct topic_changes LIST_OF(struct topic_change);

/* "1:2,2:3" is two partitions of two replicas each. Fails with a usage error. */
bool replica_assignment_parse(struct replica_assignment *assignment, const char *text,
                              struct arena *arena, struct error *err);

/* Adds each KEY=VALUE to `configs`. Fails with a usage error. */
bool topic_configs_parse(struct pairs *configs, const struct strings *words, struct arena *arena,
                         struct error *err);

/* Whether one broker's description shows the topic as it was before the change. */
bool topic_change_is_pending(enum topic_deed deed, const struct topic_change *change,
                             const struct topic *described);
