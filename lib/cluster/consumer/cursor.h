/* How far the reading of each partition has got. For this folder alone. */
#pragma once

#include "cluster/client.h"
#include "cluster/consumer.h"

/* An offset to read next, with the leader epoch of the record before it, or -1. */
struct position {
    int64_t offset; /* negative if not known */
    int32_t epoch;
};

struct cursor {
    const char *topic;
    int32_t partition;
    int64_t start; /* where to begin without a commit */
    int64_t end;   /* INT64_MAX to go on for ever */
    rd_kafka_topic_t *handle;

    struct position next;    /* the sink has had everything before it */
    struct position written; /* write(2) has taken everything before it */
    int64_t committed;

    bool active;       /* ours, and being fetched */
    bool out_of_range; /* the fetch has stopped, and needs a new start */
    bool rewound;      /* librdkafka's position may be left over from before the new start */
};

/* By topic, then partition. The cursors themselves never move. */
struct cursors LIST_OF(struct cursor *);

struct cursor *cursors_find(const struct cursors *cursors, const char *topic, int32_t partition);

/* For a partition that has none yet. */
struct cursor *cursors_add(struct cursors *cursors, struct cluster *cluster, struct arena *arena,
                           const struct read_range *range);

void cursors_close(struct cursors *cursors);

/* Puts it at a new start. */
void cursor_move(struct cursor *cursor, int64_t offset);

static inline bool cursor_at_end(const struct cursor *cursor)
{
    return max64(cursor->next.offset, 0) >= cursor->end;
}

/* The cursors that `wanted` picks, each with its next offset. The caller destroys the list. */
rd_kafka_topic_partition_list_t *cursors_list(const struct cursors *cursors,
                                              bool (*wanted)(const struct cursor *));

bool cursor_is_active(const struct cursor *cursor);
