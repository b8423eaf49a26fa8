/* Consumer groups: who is in them, and how far they have read. */
#pragma once

#include "base/list.h"
#include "base/number.h"
#include "model/topic.h"

enum group_state {
    GROUP_STATE_UNKNOWN,
    GROUP_PREPARING_REBALANCE,
    GROUP_COMPLETING_REBALANCE,
    GROUP_STABLE,
    GROUP_DEAD,
    GROUP_EMPTY,
    GROUP_RECONCILING, /* or Assigning: librdkafka does not tell them apart */
};

enum group_type {
    GROUP_TYPE_UNKNOWN,
    GROUP_CLASSIC,
    GROUP_CONSUMER, /* KIP-848 */
};

enum {
    WHOLE_TOPIC = -1, /* in place of a partition */
};

struct topic_partition {
    const char *topic;
    int32_t partition;
};

struct topic_partitions LIST_OF(struct topic_partition);

struct member {
    const char *id;
    const char *instance_id; /* NULL unless the member is static */
    const char *client_id;
    const char *host;
    struct topic_partitions assignment; /* sorted */
    struct topic_partitions target;     /* sorted; only KIP-848 has one */
};

/* The first record that a reader at read_committed would get, if it started at the commit. */
struct unread {
    struct number offset; /* absent if there is none, or after a fault */
    struct number timestamp;
    const struct fault *fault;
};

/* A partition that the group has a commit on, that a member holds, or that completes a topic. */
struct lag_row {
    struct topic_partition at;
    const struct member *owner; /* NULL if nobody holds it */
    struct number commit;
    struct number leader_epoch; /* of the commit */
    struct number start;
    struct number stable_end;
    struct number end;
    const struct unread *unread; /* NULL unless it was looked for */
    const struct fault *fault;   /* why an offset is unknown */
};

struct lag_rows LIST_OF(struct lag_row);

struct coordinator {
    int32_t id;
    const char *host;
    int32_t port;
};

struct group {
    const char *name;
    enum group_state state;
    enum group_type type;
    struct coordinator coordinator;
    const char *assignor;                  /* NULL if none is in force */
    struct LIST_OF(struct member) members; /* by id */
    struct lag_rows rows;                  /* by topic and partition */
    const struct fault *fault;             /* then only the name means anything */
    const struct fault *commits_fault;
};

/* Always sorted by name. */
struct groups LIST_OF(struct group);

/* Orders partitions, or any items whose first member is one. */
int compare_topic_partitions(const void *a, const void *b);

/* NULL if it is not there. */
const struct group *groups_find(const struct groups *groups, const char *name);
const struct lag_row *group_row(const struct group *group, struct topic_partition at);

/* Gives each row its owner, and adds a row for each held partition that has no commit. */
void group_join_members(struct group *group, struct arena *arena);

/* Adds a row for each partition of the rows' topics that has none. */
void group_cover_topics(struct group *group, const struct topics *topics, struct arena *arena);

/* Whether anything about it is unknown because of a fault. */
bool group_has_gaps(const struct group *group);

bool group_is_rebalancing(const struct group *group);

/* Modulo the partitions of __consumer_offsets, it is the one that holds the group. */
uint32_t group_hash(const char *name);

/* Kafka's names. The parsers take any case, and give "unknown" for anything else. */
const char *group_state_name(enum group_state state);
const char *group_type_name(enum group_type type);
enum group_state group_state_parse(const char *name);
enum group_type group_type_parse(const char *name);

/* The end less the commit, as Apache's tool has it: negative if the commit is beyond the end. */
struct number row_lag(const struct lag_row *row);

/* Where reading would go on: at the commit, or at the start if that is later. */
int64_t row_position(const struct lag_row *row);

/* Offsets from there to the stable end. They may be transaction markers. Needs all offsets. */
int64_t row_backlog(const struct lag_row *row);

/* "orders-3", or for a whole topic its name. */
const char *topic_partition_text(struct arena *arena, struct topic_partition at);
