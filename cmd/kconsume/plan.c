/* Flags and client properties to a plan and a filter. */
#include <strings.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "kconsume.h"

enum {
    DEFAULT_COMMIT_INTERVAL_MS = 5000,
};

static bool compile(const char *pattern, enum regex_scope scope, struct regex **regex,
                    struct error *err)
{
    return !pattern || (*regex = regex_compile(pattern, scope, err));
}

static bool parse_time(const char *flag, const char *text, int64_t now, struct number *time,
                       struct error *err)
{
    time->known = text != NULL;
    return !text || timestamp_parse(flag, text, now, &time->value, err);
}

static bool make_filter(struct job *job, int64_t now, struct error *err)
{
    const struct consume_args *args = job->args;
    struct record_filter *filter = &job->filter;

    for_each (text, &args->grep_headers) {
        struct header_pattern *header = list_add(&job->app->arena, &filter->headers);
        const char *equals = strchr(*text, '=');

        if (!equals)
            return error_usage(err, "--grep-header needs NAME=REGEX, not '%s'", *text);
        header->name = slice_between(*text, equals);
        if (!compile(equals + 1, REGEX_ANYWHERE, &header->value, err))
            return false;
    }
    filter->key = slice_of(args->key);
    if (!compile(args->grep, REGEX_ANYWHERE, &filter->value_pattern, err) ||
        !compile(args->grep_key, REGEX_ANYWHERE, &filter->key_pattern, err) ||
        !parse_time("--since", args->since, now, &filter->since, err) ||
        !parse_time("--until", args->until, now, &filter->until, err))
        return false;
    return number_or(filter->since, INT64_MIN) < number_or(filter->until, INT64_MAX) ||
           error_usage(err, "--since %s is not before --until %s", args->since, args->until);
}

static bool load_settings(struct job *job, struct error *err)
{
    struct settings_sources sources = {.role = ROLE_CONSUMER, .group = job->args->group};

    if (job->args->isolation_level)
        pairs_set(&job->app->arena, &sources.flags, "isolation.level", job->args->isolation_level);
    return app_configure(job->app, sources, err);
}

static int64_t end_time(const struct job *job)
{
    const struct consume_args *args = job->args;

    if (args->until_end || (args->tail.known && !args->follow))
        return 0;
    return number_or(job->filter.until, NEVER);
}

static struct start parse_reset(const char *policy, int64_t now)
{
    static const char by_duration[] = "by_duration:";

    if (text_starts_with(policy, by_duration))
        return (struct start){START_AT_TIME,
                              now - duration_parse_iso(policy + strlen(by_duration)).value};
    if (text_equal(policy, "none"))
        return (struct start){START_NOWHERE};
    return (struct start){text_equal(policy, "earliest") ? START_EARLIEST : START_LATEST};
}

static bool parse_offset(const char *text, struct start *start, struct error *err)
{
    struct number offset = number_parse(slice_of(text));

    if (strcasecmp(text, "earliest") == 0)
        *start = (struct start){START_EARLIEST};
    else if (strcasecmp(text, "latest") == 0)
        *start = (struct start){START_LATEST};
    else if (number_or(offset, -1) >= 0)
        *start = (struct start){START_AT_OFFSET, offset.value};
    else
        return error_usage(err, "The provided offset value '%s' is incorrect", text) ||
               error_hint(err, "Valid values are 'earliest', 'latest', or a non-negative long.");
    return true;
}

static bool choose_start(struct job *job, int64_t now, struct error *err)
{
    const struct consume_args *args = job->args;
    const char *policy = pairs_get(&job->app->settings.own, "auto.offset.reset");
    struct read_plan *plan = &job->plan;
    bool reads_history =
        args->from_beginning || plan->end_time <= now || args->since || args->tail.known;

    if (args->from_beginning && policy && !text_equal(policy, "earliest"))
        return error_usage(
                   err, "Can't simultaneously specify --from-beginning and 'auto.offset.reset=%s'",
                   policy) ||
               error_hint(err, "Remove one of them.");
    plan->reset = policy ? parse_reset(policy, now)
                         : (struct start){reads_history ? START_EARLIEST : START_LATEST};

    if (args->offset)
        return parse_offset(args->offset, &plan->start, err);
    if (args->since)
        plan->start = (struct start){START_AT_TIME, job->filter.since.value};
    else if (args->partition.known || args->tail.known) /* as in Apache, whatever the policy */
        plan->start = (struct start){reads_history ? START_EARLIEST : START_LATEST};
    else
        plan->start = plan->reset;
    return true;
}

static bool choose_group(struct job *job, struct error *err)
{
    const struct consume_args *args = job->args;
    const struct settings *settings = &job->app->settings;
    const char *group = pairs_get(&settings->client, "group.id");
    struct read_plan *plan = &job->plan;

    if (args->group && !*args->group)
        return error_usage(err, "the group id is empty");
    if (group && args->partition.known)
        return error_usage(err, "Options group and partition cannot be specified together");
    plan->commits = group && pairs_get_switch(&settings->own, "enable.auto.commit", true);
    if (plan->commits && (args->tail.known || record_filter_is_set(&job->filter)))
        return error_usage(err,
                           "filters, --tail, --since and --until cannot be used in group '%s': it "
                           "would skip the other records for good",
                           group) ||
               error_hint(
                   err, "Leave out the group, or add --command-property enable.auto.commit=false.");

    plan->group = args->tail.known ? NULL : group; /* the newest are of all partitions */
    plan->resumes = !args->since;
    plan->commit_interval_ms = number_or(
        pairs_get_number(&settings->own, "auto.commit.interval.ms"), DEFAULT_COMMIT_INTERVAL_MS);
    if (args->log_rebalances && !plan->group)
        app_warn(job->app, "--log-rebalances has nothing to report outside a group");
    return true;
}

bool plan_make(struct job *job, struct error *err)
{
    const struct consume_args *args = job->args;
    const struct settings *settings = &job->app->settings;
    struct read_plan *plan = &job->plan;
    int64_t now = clock_epoch_ms();

    if (!args->topic && !args->include)
        return error_usage(
            err, "Exactly one of the following arguments is required: --topic, --include");
    if (!compile(args->include, REGEX_WHOLE, &plan->pattern, err) || !make_filter(job, now, err) ||
        !load_settings(job, err))
        return false;

    plan->topic = args->topic;
    plan->partition = args->partition;
    plan->match_internal = !pairs_get_switch(&settings->own, "exclude.internal.topics", true);
    plan->read_committed =
        text_equal(pairs_get(&settings->client, "isolation.level"), "read_committed");
    plan->end_time = end_time(job);
    plan->delay_ms = number_or(args->delay_ms, 0);
    if (number_or(args->max_messages, -1) != -1)
        plan->max_records = args->max_messages;
    if (number_or(args->timeout_ms, -1) >= 0)
        plan->idle_ms = args->timeout_ms;
    if (pairs_get_switch(&settings->own, "allow.auto.create.topics", false))
        app_warn(job->app, "allow.auto.create.topics has no effect: reading never creates a topic");
    return choose_start(job, now, err) && choose_group(job, err);
}
