#pragma once

#include "app/app.h"
#include "cluster/consumer.h"
#include "codec/layout.h"
#include "model/record_filter.h"

struct consume_args {
    struct common_args common;

    const char *topic;
    const char *include;
    struct number partition;
    const char *isolation_level;

    const char *group;
    bool log_rebalances;
    struct number delay_ms;

    bool from_beginning;
    const char *offset;
    const char *since;
    struct number tail;

    struct number max_messages;
    struct number timeout_ms;
    bool until_end;
    const char *until;
    bool follow;

    const char *key;
    const char *grep;
    const char *grep_key;
    struct strings grep_headers;

    const char *format;
    const char *formatter;
    struct pairs formatter_properties;
    const char *formatter_config;
    const char *key_deserializer;
    const char *value_deserializer;
    bool skip_message_on_error;
    bool systest_events;
};

enum print_style {
    PRINT_LAYOUT,
    PRINT_JSON,
    PRINT_NOTHING,
    PRINT_OFFSETS,
    PRINT_GROUPS,
};

struct printer {
    enum print_style style;
    struct layout layout;
};

/* One run: what to read, which records to keep, and how to print them. */
struct job {
    struct app *app;
    const struct consume_args *args;
    struct read_plan plan;
    struct record_filter filter;
    struct printer printer;
    int64_t count;
};

extern const struct tool consume_tool;
action_fn consume_run;

/* Fills in the job's plan and filter, and loads the settings that they depend on. */
bool plan_make(struct job *job, struct error *err);

/* The formatters' class names, for completion. */
extern const char *const printer_classes[];

bool printer_open(struct printer *printer, struct app *app, const struct consume_args *args,
                  struct error *err);
bool printer_wants_headers(const struct printer *printer);

/* Adds nothing if it fails. */
bool printer_write(const struct printer *printer, const struct record *record, struct buffer *out,
                   struct error *err);

/* For a record that printer_write() failed on: true if the user asked to skip those. */
bool job_skips(struct job *job, struct error *err);

/* Whether the filter keeps the record: SINK_COUNTED if so. */
enum sink_verdict job_filter(const struct job *job, const struct record *record, struct error *err);

/* A sink for stdout, still without its `take`. */
struct read_sink job_sink(struct job *job);

/* Prints the newest records of the ranges, and moves each range's start to its end. */
bool tail_print(struct job *job, struct read_ranges *ranges, struct error *err);
