/* The facts about a group over a window, gathered once for all the findings to judge. */
#pragma once

#include "model/summary.h"
#include "model/trend.h"

/* What one member holds, or what nobody does. A member commits all its partitions together. */
struct workload {
    struct course course; /* without the stuck partitions */
    bool busy;            /* it commits, and still has old records before it */
    bool losing;          /* it commits, and its lag rises all the same */
};

/* The partitions of one topic that members hold. */
struct topic_share {
    size_t partitions;
    int64_t arrived;
    int64_t lag;
    struct number retention; /* absent unless the topic deletes records by age */
};

/* One partition whose commit and offsets are known at the end. */
struct track {
    const struct lag_row *row;   /* at the end */
    const struct lag_row *first; /* at the start; NULL unless it was known all through */
    struct course course;
    struct flow flow;
    struct number age; /* of the oldest unread record */
    bool waiting;      /* a readable record is behind the commit */
    bool overdue;      /* and was there at the start */
    bool abandoned;    /* the group has members, and none reads the topic */
    bool stuck;        /* overdue and owned all through, and the commit never moved */
    bool in_workload;  /* it counts toward its workload's course */
    struct workload *workload;
    const struct observation *seen;
    const struct topic_share *topic;
};

struct turnover {
    size_t joined;
    size_t left;
    size_t unsettled; /* samples during a rebalance */
    size_t moved;     /* partitions with another owner at the end */
};

struct observation {
    const struct group *group; /* at the end */
    int64_t window_ms;
    struct summary summary;
    struct flow flow;
    struct turnover turnover;
    struct LIST_OF(struct track) tracks;
    bool committing;    /* on any of them, even if `flow` is unknown */
    size_t held;        /* partitions that have an owner */
    size_t uncommitted; /* partitions with records but no commit: their lag is unknown */
    size_t fresh;  /* partitions where records wait, whose first commit came within the window */
    size_t unseen; /* partitions whose unread record could not be read */
    const struct member *heaviest; /* by partitions; NULL without members */
    const struct member *lightest;
};

/*
 * `group` is in the latest sample, which has every detail; the others have the bounds too. The
 * result lives in the arena and borrows from the history.
 */
const struct observation *observe(struct arena *arena, const struct history *history,
                                  const struct group *group);
