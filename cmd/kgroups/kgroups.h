#pragma once

#include "app/app.h"
#include "model/snapshot.h"

struct groups_args {
    struct common_args common;
    struct number timeout;

    struct strings groups;
    bool all_groups;
    struct strings topics;
    bool all_topics;

    const char *state; /* "" if the flag came without a value; so is `type` */
    const char *type;
    bool offsets;
    bool members;
    bool summary;
    bool verbose;
    const char *watch;
    const char *window;

    bool to_earliest;
    bool to_latest;
    bool to_current;
    struct number to_offset;
    struct number shift_by;
    const char *to_datetime;
    const char *by_duration;
    const char *from_file;
    const char *to_group;
    bool dry_run;
    bool execute;
    bool export;

    const char *regex;
};

extern const struct tool groups_tool;

action_fn groups_list, groups_describe, groups_delete, groups_reset, groups_delete_offsets,
    groups_validate_regex, groups_diagnose;

/* app_connect(), under the limit of --timeout. */
bool groups_connect(struct app *app, const struct groups_args *args, enum cluster_purpose purpose,
                    struct error *err);

/* Fails unless --group or --all-groups was given. `action` is the flag's name. */
bool groups_require_choice(const struct groups_args *args, const char *action, struct error *err);

/* Seconds, which may have a fraction, to milliseconds. `flag` is for the usage error. */
bool groups_parse_seconds(const char *flag, const char *text, int64_t *ms, struct error *err);

struct errors LIST_OF(struct error);

/* What a snapshot lacks and why, with the partitions that share a cause in one error. Unread
 * records that it could not see count only `with_records`. */
struct errors groups_gaps(const struct snapshot *snapshot, bool with_records, struct arena *arena);
void groups_report_gaps(struct app *app, const struct snapshot *snapshot);

/* Every JSON result is {"groups": [{"group", ..., "error"}], "error"}. */
void groups_json_begin(struct app *app);
void groups_json_begin_group(struct app *app, const struct group *group);
void groups_json_end_item(struct app *app, const struct fault *fault);
void groups_json_end(struct app *app, const struct fault *fault);

/* Adds {"topic", "partition"} to the open array. */
void groups_json_partition(struct json *json, struct topic_partition at);
