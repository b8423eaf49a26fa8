/* --tail: reads back from the ends in windows until the newest matches are known. */
#include "model/tail.h"

#include "base/cancel.h"
#include "kconsume.h"

enum {
    FLUSH_SIZE = 256 * 1024,
};

/* A record that cannot be formatted matters only if it proves to be among the newest, so its error
 * is kept in its place. */
enum kept_as {
    KEPT_TEXT,
    KEPT_ERROR,
};

struct search {
    struct job *job;
    const struct read_ranges *ranges; /* one for each lane */
    struct tail tail;
    size_t lane; /* of the last record */
    struct buffer text;
};

static bool is_from(const struct record *record, const struct read_range *range)
{
    return record->partition.value == range->partition &&
           slice_equal(record->topic, slice_of(range->topic));
}

static enum sink_verdict keep_match(void *context, const struct record *record, struct buffer *out,
                                    struct error *err)
{
    struct search *search = context;
    struct buffer *text = &search->text;
    enum sink_verdict verdict = job_filter(search->job, record, err);
    struct error fault;

    (void)out;
    if (verdict != SINK_COUNTED)
        return verdict;
    text->size = 0;
    if (printer_write(&search->job->printer, record, text, &fault)) {
        buffer_add_char(text, KEPT_TEXT);
    } else {
        buffer_add(text, (struct slice){(const char *)&fault, sizeof fault});
        buffer_add_char(text, KEPT_ERROR);
    }
    while (!is_from(record, &search->ranges->items[search->lane]))
        search->lane = (search->lane + 1) % search->ranges->count;
    tail_add(&search->tail, &search->tail.lanes[search->lane], number_or(record->timestamp, -1),
             buffer_slice(text));
    return SINK_IGNORED;
}

static bool read_windows(struct search *search, struct error *err)
{
    struct job *job = search->job;
    const struct read_plan plan = {
        .topic = job->plan.topic,
        .pattern = job->plan.pattern,
        .match_internal = job->plan.match_internal,
        .reset = {START_EARLIEST},
        .read_committed = job->plan.read_committed,
    };
    struct read_sink sink = job_sink(job);
    struct read_ranges windows = {0};
    int64_t ignored = 0;

    sink.take = keep_match;
    sink.context = search;
    for (size_t i = 0; i < search->ranges->count; i++) {
        struct read_range *window = list_add(&job->app->arena, &windows);

        *window = search->ranges->items[i];
        window->start = search->tail.lanes[i].from;
        window->end = search->tail.lanes[i].to;
    }
    return consumer_read(job->app->cluster, &plan, &windows, &sink, &ignored, err) &&
           (!cancel_requested() || error_cancelled(err));
}

static bool print_kept(struct job *job, struct slice kept, struct error *err)
{
    struct output *out = &job->app->out;

    if (kept.data[--kept.size] == KEPT_TEXT) {
        buffer_add(&out->text, kept);
    } else {
        memcpy(err, kept.data, sizeof *err);
        if (!job_skips(job, err))
            return false;
    }
    job->count++;
    if (out->text.size < FLUSH_SIZE && !job->plan.delay_ms)
        return true;
    return output_flush(out, err) && (cancel_sleep(job->plan.delay_ms) || error_cancelled(err));
}

bool tail_print(struct job *job, struct read_ranges *ranges, struct error *err)
{
    struct search search = {.job = job, .ranges = ranges};
    struct tail *tail = &search.tail;
    int64_t limit = number_or(job->plan.max_records, INT64_MAX);
    bool ok = true;

    tail->wanted = job->args->tail.value;
    tail->lanes = ARENA_NEW(&job->app->arena, struct tail_lane, ranges->count);
    for_each (range, ranges) {
        tail->lanes[tail->lane_count++] = (struct tail_lane){
            .first = max64(range->start, 0), .from = range->end, .to = range->end};
        if (!range->fault)
            range->start = range->end;
    }
    while (ok && tail_plan(tail))
        ok = read_windows(&search, err);
    for (struct slice kept; ok && job->count < limit && tail_next(tail, &kept);)
        ok = print_kept(job, kept, err);

    tail_free(tail);
    buffer_free(&search.text);
    return ok && output_flush(&job->app->out, err);
}
