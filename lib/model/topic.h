/* Topics as the cluster describes them. */
#pragma once

#include "base/list.h"
#include "base/number.h"
#include "model/fault.h"

enum {
    NO_LEADER = -1,
};

struct broker_ids LIST_OF(int32_t);

struct partition {
    int32_t id;
    int32_t leader;
    struct broker_ids replicas;
    struct broker_ids isr;
};

struct topic_config {
    const char *name;
    const char *value; /* NULL if it is secret */
    bool is_default;   /* neither the topic nor the broker's own settings set it */
    bool is_override;  /* the topic sets it */
};

struct topic {
    const char *name;
    const char *id; /* as Java prints it; NULL unless the topic was described */
    struct LIST_OF(struct partition) partitions; /* by id, so partition N is item N */
    const struct fault *fault;
    struct LIST_OF(struct topic_config) configs; /* by name; empty unless asked for */
    const struct fault *configs_fault;
};

/* Always sorted by name. */
struct topics LIST_OF(struct topic);

/* NULL if it is not there. */
struct topic *topics_find(const struct topics *topics, const char *name);
const struct partition *topic_partition(const struct topic *topic, int32_t id);

/* NULL if the setting is not known. */
const char *topic_config(const struct topic *topic, const char *name);
struct number topic_config_number(const struct topic *topic, const char *name);

bool topic_name_is_legal(const char *name);
bool topic_is_internal(const char *name);

/* Sixteen bytes as Kafka prints an id: URL-safe base64 without padding. */
const char *topic_id_text(struct arena *arena, struct slice bytes);
