#include <inttypes.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "cluster/spans.h"
#include "cluster/topics.h"
#include "ktopics.h"

enum {
    EVERYTHING = -1, /* as an offset, in Kafka's own requests too */
};

/* The broker would say the same, but a dry run does not ask it. */
static void refuse_compacted(struct app *app, struct topics *topics)
{
    for_each (topic, topics)
        if (text_equal(topic_config(topic, "cleanup.policy"), "compact"))
            topic->fault = fault_new(&app->arena, FAULT_OTHER, "PolicyViolationException",
                                     "Its cleanup.policy is compact, without delete.");
}

/* An offset that no partition has reached is more likely a slip than a wish to delete all. */
static bool cut_at_offset(int64_t offset, struct spans *spans, struct error *err)
{
    struct number furthest = {0};

    for_each (span, spans) {
        span_cut_before(span, offset == EVERYTHING ? span->end.value : offset);
        if (!span->fault)
            furthest = number_of(max64(furthest.value, span->end.value));
    }
    if (offset <= number_or(furthest, offset))
        return true;
    error_fail(err, "no records were deleted");
    err->exception = "OffsetOutOfRangeException";
    return error_because(err, "offset %" PRId64 " is past the end, %" PRId64, offset,
                         furthest.value) ||
           error_hint(err, "To delete every record, use --before-offset -1.");
}

static void print_text(struct output *out, const struct spans *spans, bool dry_run)
{
    for_each (span, spans) {
        if (span->fault)
            continue;
        if (span_shrinks(span))
            buffer_printf(&out->text, "%s offsets %" PRId64 " to %" PRId64 " of ",
                          dry_run ? "Would delete" : "Deleted", span->first.value,
                          span->cut.value - 1);
        else
            buffer_add_text(&out->text, "Nothing to delete in ");
        output_name(out, span->topic);
        buffer_printf(&out->text, "-%" PRId64 ".\n", span->partition.value);
    }
}

static void print_json(struct app *app, const struct spans *spans, bool dry_run)
{
    struct json *json = &app->json;

    json_begin_object(json, NULL);
    json_bool(json, "dry_run", dry_run);
    json_begin_array(json, "partitions");
    for_each (span, spans) {
        json_begin_object(json, NULL);
        json_text(json, "topic", span->topic);
        json_number(json, "partition", span->partition);
        json_number(json, "first_offset", span->first);
        json_number(json, "new_first_offset", (struct number){!span->fault, span->cut.value});
        app_json_fault(app, span->fault);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static bool plan(struct app *app, const struct topics_args *args, struct spans *spans,
                 struct error *err)
{
    struct topics topics;
    int64_t time = 0;

    if (!args->before_time && !args->before_offset.known)
        return error_usage(err, "--delete-records needs --before-offset or --before-time");
    if (args->before_time &&
        !timestamp_parse("--before-time", args->before_time, clock_epoch_ms(), &time, err))
        return false;
    if (!select_topics(app, args, TO_CHANGE, TOPIC_CONFIGS, &topics, err))
        return false;
    refuse_compacted(app, &topics);
    if (!cluster_list_spans(app->cluster, &app->arena, &topics, args->partition, spans, err))
        return false;
    return args->before_time
               ? cluster_cut_at_time(app->cluster, &app->arena, &topics, time, spans, err)
               : cut_at_offset(args->before_offset.value, spans, err);
}

bool topics_delete_records(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct spans spans = {0};

    if (!plan(app, args, &spans, err) ||
        (!args->dry_run && !cluster_delete_records(app->cluster, &app->arena, &spans, err)))
        return false;
    if (args->common.json)
        print_json(app, &spans, args->dry_run);
    else
        print_text(&app->out, &spans, args->dry_run);
    report_spans(app, "delete records of", &spans);
    return true;
}
