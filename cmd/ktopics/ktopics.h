#pragma once

#include "app/app.h"
#include "model/span.h"
#include "model/topic_change.h"

struct topics_args {
    struct common_args common;
    const char *topic;
    const char *topic_id;
    bool if_exists;
    bool if_not_exists;
    bool exclude_internal;

    struct number partitions;
    struct number replication_factor;
    const char *replica_assignment;
    struct strings configs;
    struct strings deleted_configs;
    bool dry_run;

    bool under_replicated;
    bool unavailable;
    bool under_min_isr;
    bool at_min_isr;
    bool with_overrides;
    bool offsets;
    struct number partitions_per_response; /* accepted, and of no use to librdkafka */

    struct number before_offset;
    const char *before_time;
    struct number partition;
};

extern const struct tool topics_tool;

action_fn topics_list;
action_fn topics_describe;
action_fn topics_create;
action_fn topics_alter;
action_fn topics_delete;
action_fn topics_delete_records;
action_fn topics_check_connection;
action_fn topics_list_profiles;

/* select.c. Each of these connects first. */

enum intent {
    TO_READ,
    TO_CHANGE, /* a regular expression does not match Kafka's own topics */
};

/* The names of the existing topics that --topic and --exclude-internal choose. */
bool select_names(struct app *app, const struct topics_args *args, struct strings *names,
                  struct error *err);

/*
 * Their descriptions, with `details` beside their partitions. If there is none and there had to
 * be, the result is one topic with a fault.
 */
bool select_topics(struct app *app, const struct topics_args *args, enum intent intent,
                   unsigned details, struct topics *topics, struct error *err);

/* The same, for --topic-id where that is given and is not the zero id. */
bool selects_by_id(const struct topics_args *args);
bool select_topics_or_id(struct app *app, const struct topics_args *args, unsigned details,
                         struct topics *topics, struct error *err);

/* offsets.c */

bool print_offsets(struct app *app, const struct topics *topics, struct error *err);

/* report.c. `verb` completes "could not ... topic 'orders'". */

void report_topic(struct app *app, const char *verb, const char *topic, const struct fault *fault);
void report_spans(struct app *app, const char *verb, const struct spans *spans);
