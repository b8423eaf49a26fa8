/*
 * Reading records, alone or in a group: connect, survey the partitions, then read them.
 *
 * The promise: an offset is committed only after write(2) has taken every record before it, so a
 * crash may repeat records and never skips one.
 */
#pragma once

#include "base/buffer.h"
#include "base/regex.h"
#include "cluster/cluster.h"
#include "model/record.h"
#include "model/topic.h"

enum start_kind {
    START_NOWHERE, /* needing a start is an error */
    START_EARLIEST,
    START_LATEST,
    START_AT_TIME,
    START_AT_OFFSET,
};

struct start {
    enum start_kind kind;
    int64_t value; /* the time or the offset */
};

struct read_plan {
    const char *topic;     /* either one topic... */
    struct regex *pattern; /* ...or all whose names match */
    bool match_internal;
    struct number partition;

    struct start start; /* for a partition without a commit */
    struct start reset; /* when the offset to read is not in the log */
    bool read_committed;

    int64_t end_time; /* stop at the end offsets of this time since 1970, or of now if it is past;
                         or NEVER */
    struct number max_records;
    struct number idle_ms; /* stop after so long without a record */
    int64_t delay_ms;      /* after each record */

    const char *group; /* NULL joins none */
    bool resumes;      /* at the group's commits */
    bool commits;
    int64_t commit_interval_ms;
};

/* One partition at the time of a survey. */
struct read_range {
    const char *topic;
    int32_t partition;
    int64_t first;             /* the oldest offset in the log */
    int64_t start;             /* where the plan begins; negative if that is not known */
    int64_t end;               /* at read_committed, the last stable offset */
    const struct fault *fault; /* why the offsets are not known; `first` and `end` are then 0 */
};

/* By topic, then partition. */
struct read_ranges LIST_OF(struct read_range);

enum sink_verdict {
    SINK_COUNTED, /* counts toward `max_records` */
    SINK_IGNORED,
    SINK_FAILED, /* ends the read; this record is not committed */
};

struct read_sink {
    /* Adds the record's text, if any, to `out`. The record's bytes last only for the call. */
    enum sink_verdict (*take)(void *context, const struct record *record, struct buffer *out,
                              struct error *err);
    /* Optional. `event` is "assigned", "revoked" or "lost". */
    void (*rebalanced)(void *context, const char *event, const char *partitions);
    void *context;
    bool wants_headers;
    int fd; /* where the text goes. If its reader leaves, the read ends without an error */
};

bool consumer_connect(struct cluster *cluster, const struct read_plan *plan, struct error *err);

/* The plan's partitions that exist now, which may be none. */
bool consumer_survey(struct cluster *cluster, const struct read_plan *plan, struct arena *arena,
                     struct read_ranges *ranges, struct error *err);

/*
 * Reads the ranges until the plan, the sink or a signal ends it; a plan without an end also takes
 * in partitions that appear later, from their beginning. Adds the records counted to `*count`.
 * Without a group it can be called again.
 */
bool consumer_read(struct cluster *cluster, const struct read_plan *plan,
                   const struct read_ranges *ranges, const struct read_sink *sink, int64_t *count,
                   struct error *err);
