#include "base/clock.h"
#include "base/file.h"
#include "base/timestamp.h"
#include "model/commits_csv.h"
#include "model/partition_choice.h"
#include "reset.h"

enum {
    LARGEST_FILE = 16 * 1024 * 1024,
};

static bool parse_duration(const char *text, int64_t *time, struct error *err)
{
    struct number duration = duration_parse_iso(text);

    if (!duration.known)
        return error_usage(err, "--by-duration needs an ISO 8601 duration, not '%s'", text) ||
               error_hint(err, "Write PT15M for 15 minutes, or P1DT6H for a day and 6 hours.");
    if (__builtin_sub_overflow(clock_epoch_ms(), duration.value, time))
        *time = INT64_MAX;
    return true;
}

static bool parse_target(const struct groups_args *args, struct reset_target *target,
                         struct error *err)
{
    *target = (struct reset_target){RESET_TO_TIME};
    if (args->to_datetime)
        return timestamp_parse("--to-datetime", args->to_datetime, clock_epoch_ms(),
                               &target->amount, err);
    if (args->by_duration)
        return parse_duration(args->by_duration, &target->amount, err);

    if (args->to_earliest)
        target->kind = RESET_TO_EARLIEST;
    else if (args->to_latest)
        target->kind = RESET_TO_LATEST;
    else if (args->to_current)
        target->kind = RESET_TO_CURRENT;
    else if (args->to_offset.known)
        *target = (struct reset_target){RESET_TO_OFFSET, args->to_offset.value};
    else if (args->shift_by.known)
        *target = (struct reset_target){RESET_SHIFT, args->shift_by.value};
    else if (args->from_file || args->to_group)
        target->kind = RESET_TO_COPY;
    else
        return error_usage(err,
                           "Option '[reset-offsets]' requires one of the following scenarios: "
                           "--to-earliest, --to-latest, --to-current, --to-offset, --shift-by, "
                           "--to-datetime, --by-duration, --from-file, --to-group");
    return true;
}

/* As in Apache's tool, a file or --all-topics wins over --topic. */
static bool parse_scope(struct reset *reset, struct error *err)
{
    const struct groups_args *args = reset->args;

    if (!args->topics.count)
        return args->all_topics || reset->target.kind == RESET_TO_COPY ||
               error_usage(err,
                           "One of the reset scopes should be defined: --all-topics, --topic.");
    if (!args->from_file && !args->all_topics)
        return partition_choice_parse(&reset->app->arena, &args->topics, &reset->choice, err);
    app_warn(reset->app, "--topic has no effect beside %s",
             args->from_file ? "--from-file: every line counts" : "--all-topics");
    return true;
}

static bool read_file(struct reset *reset, struct error *err)
{
    const struct groups_args *args = reset->args;
    struct arena *arena = &reset->app->arena;
    struct slice text;

    return file_read_text(arena, args->from_file, LARGEST_FILE, &text, err) &&
           commits_csv_parse(arena, text, args->from_file,
                             args->groups.count == 1 ? args->groups.items[0] : NULL, &reset->file,
                             err) &&
           (reset->file.count || error_fail(err, "%s holds no offsets", args->from_file));
}

static bool check_combinations(const struct groups_args *args, struct error *err)
{
    if (args->export && args->common.json)
        return error_usage(err, "--export and --json cannot be specified together");
    if (args->to_group && args->all_groups)
        return error_usage(err, "--to-group and --all-groups cannot be specified together");
    if (args->to_group && strings_contain(&args->groups, args->to_group))
        return error_usage(err, "--to-group needs a group other than the one being reset");
    return groups_require_choice(args, "reset-offsets", err);
}

bool reset_read_request(struct reset *reset, struct error *err)
{
    const struct groups_args *args = reset->args;

    return check_combinations(args, err) && parse_target(args, &reset->target, err) &&
           parse_scope(reset, err) && (!args->from_file || read_file(reset, err));
}
