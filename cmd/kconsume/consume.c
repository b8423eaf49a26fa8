#include <inttypes.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/timestamp.h"
#include "kconsume.h"

bool job_skips(struct job *job, struct error *err)
{
    if (!job->args->skip_message_on_error)
        return error_hint(err, "--skip-message-on-error goes on past such records.");
    app_warn(job->app, "%s: %s; skipping it", err->what, err->cause);
    *err = (struct error){0};
    return true;
}

enum sink_verdict job_filter(const struct job *job, const struct record *record, struct error *err)
{
    switch (record_filter_match(&job->filter, record, err)) {
    case REGEX_MATCH:
        return SINK_COUNTED;
    case REGEX_NO_MATCH:
        return SINK_IGNORED;
    default:
        return SINK_FAILED;
    }
}

static enum sink_verdict print_record(void *context, const struct record *record,
                                      struct buffer *out, struct error *err)
{
    struct job *job = context;

    return printer_write(&job->printer, record, out, err) || job_skips(job, err) ? SINK_COUNTED
                                                                                 : SINK_FAILED;
}

static enum sink_verdict print_match(void *job, const struct record *record, struct buffer *out,
                                     struct error *err)
{
    enum sink_verdict verdict = job_filter(job, record, err);

    return verdict == SINK_COUNTED ? print_record(job, record, out, err) : verdict;
}

static void log_rebalance(void *context, const char *event, const char *partitions)
{
    const struct job *job = context;
    struct arena arena = {0};

    app_say(job->app, "%s %s: %s", timestamp_text(&arena, clock_epoch_ms()), event, partitions);
    arena_free(&arena);
}

struct read_sink job_sink(struct job *job)
{
    return (struct read_sink){
        .rebalanced = job->args->log_rebalances ? log_rebalance : NULL,
        .context = job,
        .wants_headers = printer_wants_headers(&job->printer) || job->filter.headers.count > 0,
        .fd = STDOUT_FILENO,
    };
}

static const char *say_what_is_missing(const struct job *job)
{
    const struct consume_args *args = job->args;
    struct arena *arena = &job->app->arena;

    if (args->include)
        return arena_printf(arena, "no topic matches '%s'", args->include);
    if (args->partition.known)
        return arena_printf(arena, "partition %" PRId64 " of topic '%s' does not exist",
                            args->partition.value, args->topic);
    return arena_printf(arena, "topic '%s' does not exist", args->topic);
}

/* A read with an end fails for what is not there; any other waits for it. */
static bool check_ranges(const struct job *job, const struct read_ranges *ranges, struct error *err)
{
    bool ends = job->plan.end_time <= clock_epoch_ms();

    if (ranges->count == 0 && ends) {
        error_fail(err, "%s", say_what_is_missing(job));
        err->exception = "UnknownTopicOrPartitionException";
        return error_hint(err, "Run ktopics --describe to see the topics and their partitions.");
    }
    if (ranges->count == 0)
        app_warn(job->app, "%s yet; waiting", say_what_is_missing(job));
    for_each (range, ranges) {
        if (range->fault && (ends || job->args->tail.known))
            app_report_fault(job->app, range->fault, "cannot read %s-%" PRId32, range->topic,
                             range->partition);
        else if (range->fault)
            app_warn(job->app, "cannot read %s-%" PRId32 " yet: %s", range->topic, range->partition,
                     range->fault->message);
        else if (ends && range->start > range->end)
            app_warn(job->app, "offset %" PRId64 " is past the end of %s-%" PRId32 ", %" PRId64,
                     range->start, range->topic, range->partition, range->end);
    }
    return true;
}

static bool read_records(struct job *job, struct error *err)
{
    struct app *app = job->app;
    struct read_sink sink = job_sink(job);
    struct read_ranges ranges;

    if (!consumer_connect(app->cluster, &job->plan, err) ||
        !consumer_survey(app->cluster, &job->plan, &app->arena, &ranges, err) ||
        !check_ranges(job, &ranges, err))
        return false;
    if (job->args->tail.known && !tail_print(job, &ranges, err))
        return false;
    if (job->args->tail.known && !job->args->follow)
        return true;
    sink.take = record_filter_is_set(&job->filter) ? print_match : print_record;
    return consumer_read(app->cluster, &job->plan, &ranges, &sink, &job->count, err);
}

bool consume_run(struct app *app, const void *args, struct error *err)
{
    struct job job = {.app = app, .args = args};
    bool started = printer_open(&job.printer, app, job.args, err) && plan_make(&job, err);

    if (started) {
        if (!read_records(&job, err))
            app_report(app, err);
        app_say(app, "Processed a total of %" PRId64 " messages", job.count);
        if (job.args->systest_events)
            output_line(&app->out, "shutdown_complete");
    }
    regex_free(job.plan.pattern);
    record_filter_free(&job.filter);
    return started;
}
