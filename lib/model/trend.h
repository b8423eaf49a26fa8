/* How commits, ends and lag move over a run of snapshots. */
#pragma once

#include "model/snapshot.h"

enum {
    HISTORY_LENGTH = 17,
    HISTORY_SHORTEST = 5, /* that shows a trend */
};

/* Oldest first. A zeroed history is empty. */
struct history {
    struct snapshot samples[HISTORY_LENGTH];
    size_t count;
};

/* How many samples of that size a history keeps: fewer of large ones, to bound its memory. */
size_t history_length_for(const struct snapshot *snapshot);

/*
 * Takes the snapshot over. It replaces the newest sample if that came less than `spacing_ms` after
 * the one before, so that quick refreshes still look far back. The oldest drops out when the
 * history is full by the size of the samples so far, so a larger last one does not shorten it.
 */
void history_add(struct history *history, const struct snapshot *snapshot, int64_t spacing_ms);
const struct snapshot *history_latest(const struct history *history);
void history_free(struct history *history);

/* One group in each sample, or NULL where it was missing or had a fault. */
struct group_history {
    const struct history *history;
    const struct group *samples[HISTORY_LENGTH];
};

struct group_history history_of_group(const struct history *history, const char *name);

struct point {
    int64_t clock_ms;
    int64_t commit;
    int64_t end; /* the stable end, if the snapshot has it */
    int64_t lag; /* never negative */
};

/* One partition, or the sum of several. Point 0 is the newest. */
struct course {
    struct point points[HISTORY_LENGTH];
    size_t count;
};

/* As far back as its offsets are known and only went forward. */
struct course course_of_row(const struct group_history *group, struct topic_partition at);

/* The sum of the rows that have a commit. Empty if the group has gaps. */
struct course course_of_group(const struct group_history *group);

/* The total reaches only as far back as each part. An empty course adds nothing. */
void course_add(struct course *total, const struct course *part);

enum trend {
    TREND_UNKNOWN,
    TREND_STEADY,
    TREND_RISING,
    TREND_FALLING,
};

struct flow {
    int64_t span_ms; /* 0 if the course is too short for any of this */
    int64_t arrived;
    int64_t committed;
    enum trend trend;
    struct number catch_up_ms; /* absent unless the lag is 0 or falling */
};

/*
 * Lag climbs between commits and drops at each, even in a healthy group. So the trend compares the
 * lowest lag of the newer half with that of the older, and allows for what arrives between samples.
 */
struct flow course_flow(const struct course *course);

/* Records a second. NaN if the flow has no span. */
double flow_rate(const struct flow *flow, int64_t records);

/* The same for people, with a decimal if it is small. NULL if the flow has no span. */
const char *flow_rate_text(struct arena *arena, const struct flow *flow, int64_t records);

const char *trend_name(enum trend trend); /* NULL for unknown */
