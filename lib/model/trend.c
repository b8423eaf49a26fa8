#include "model/trend.h"

#include <math.h>

enum {
    MOST_ROWS_KEPT = 200000,
};

size_t history_length_for(const struct snapshot *snapshot)
{
    int64_t rows = 1;

    for_each (group, &snapshot->groups)
        rows += (int64_t)group->rows.count;
    return (size_t)max64(HISTORY_SHORTEST, min64(HISTORY_LENGTH, 1 + MOST_ROWS_KEPT / rows));
}

void history_add(struct history *history, const struct snapshot *snapshot, int64_t spacing_ms)
{
    struct snapshot *samples = history->samples;
    size_t count = history->count;

    if (count > 1 && samples[count - 1].clock_ms - samples[count - 2].clock_ms < spacing_ms) {
        arena_free(&samples[--count].arena);
    } else if (count && count >= history_length_for(&samples[count - 1])) {
        arena_free(&samples[0].arena);
        memmove(samples, samples + 1, --count * sizeof *samples);
    }
    samples[count] = *snapshot;
    history->count = count + 1;
}

const struct snapshot *history_latest(const struct history *history)
{
    return &history->samples[history->count - 1];
}

void history_free(struct history *history)
{
    while (history->count)
        arena_free(&history->samples[--history->count].arena);
}

struct group_history history_of_group(const struct history *history, const char *name)
{
    struct group_history found = {history};

    for (size_t i = 0; i < history->count; i++) {
        const struct group *group = groups_find(&history->samples[i].groups, name);

        found.samples[i] = group && !group->fault ? group : NULL;
    }
    return found;
}

struct course course_of_row(const struct group_history *group, struct topic_partition at)
{
    struct course course = {0};

    for (size_t i = group->history->count; i-- > 0; course.count++) {
        const struct lag_row *row = group_row(group->samples[i], at);
        struct point *point = &course.points[course.count];

        if (!row || row->fault || !row_lag(row).known)
            break;
        *point = (struct point){group->history->samples[i].clock_ms, row->commit.value,
                                number_or(row->stable_end, row->end.value)};
        /* A commit beyond the end must not cancel, or overflow, anything in a sum. */
        point->commit = min64(point->commit, row->end.value);
        point->lag = max64(0, point->end - point->commit);
        if (course.count && (point->commit > point[-1].commit || point->end > point[-1].end))
            break;
    }
    return course;
}

struct course course_of_group(const struct group_history *group)
{
    const struct group *now = group->samples[group->history->count - 1];
    struct course total = {0};

    if (!now || group_has_gaps(now))
        return total;
    for_each (row, &now->rows) {
        struct course part = course_of_row(group, row->at);

        course_add(&total, &part);
    }
    return total;
}

void course_add(struct course *total, const struct course *part)
{
    if (!total->count) {
        *total = *part;
        return;
    }
    if (part->count && part->count < total->count)
        total->count = part->count;
    for (size_t i = 0; i < part->count && i < total->count; i++) {
        total->points[i].commit += part->points[i].commit;
        total->points[i].end += part->points[i].end;
        total->points[i].lag += part->points[i].lag;
    }
}

static int64_t lowest_lag(const struct course *course, size_t first, size_t last)
{
    int64_t lowest = INT64_MAX;

    for (size_t i = first; i <= last; i++)
        lowest = min64(lowest, course->points[i].lag);
    return lowest;
}

static int64_t largest_arrival(const struct course *course)
{
    int64_t largest = 0;

    for (size_t i = 1; i < course->count; i++)
        largest = max64(largest, course->points[i - 1].end - course->points[i].end);
    return largest;
}

/* With a commit between any two samples there is no saw-tooth to look beneath. */
static bool climbs_despite_commits(const struct course *course, int64_t noise)
{
    const struct point *points = course->points;

    for (size_t i = 1; i < course->count; i++)
        if (points[i - 1].commit <= points[i].commit || points[i - 1].lag <= points[i].lag)
            return false;
    return 2 * (points[0].lag - points[course->count - 1].lag) > 3 * noise;
}

static enum trend trend_of(const struct course *course)
{
    size_t middle = course->count / 2;

    if (course->count < 3)
        return TREND_UNKNOWN;

    int64_t newer = lowest_lag(course, 0, middle);
    int64_t older = lowest_lag(course, middle, course->count - 1);
    int64_t noise = largest_arrival(course);

    /* A burst that is over, and is being worked off, is no rise. */
    if (newer - older > noise && newer > 2 * noise &&
        course->points[0].lag >= course->points[middle].lag)
        return TREND_RISING;
    if (climbs_despite_commits(course, noise))
        return TREND_RISING;
    if (older - newer > noise)
        return TREND_FALLING;

    /* Lag that has only grown is not steady, although it is too soon to call it rising. */
    const struct point *oldest = &course->points[course->count - 1];
    return course->points[0].commit == oldest->commit && course->points[0].lag > oldest->lag
               ? TREND_UNKNOWN
               : TREND_STEADY;
}

struct flow course_flow(const struct course *course)
{
    const struct point *now = course->points;

    if (course->count < 2)
        return (struct flow){0};

    const struct point *then = &course->points[course->count - 1];
    struct flow flow = {max64(1, now->clock_ms - then->clock_ms), now->end - then->end,
                        now->commit - then->commit, trend_of(course)};
    int64_t gained = flow.committed - flow.arrived;

    if (now->lag == 0)
        flow.catch_up_ms = number_of(0);
    else if (flow.trend == TREND_FALLING && gained > 0)
        flow.catch_up_ms = number_of(
            (int64_t)fmin((double)now->lag / (double)gained * (double)flow.span_ms, 0x1p62));
    return flow;
}

double flow_rate(const struct flow *flow, int64_t records)
{
    return flow->span_ms ? 1000.0 * (double)records / (double)flow->span_ms : NAN;
}

const char *flow_rate_text(struct arena *arena, const struct flow *flow, int64_t records)
{
    double rate = flow_rate(flow, records);

    return flow->span_ms ? arena_printf(arena, "%.*f", records && rate < 10, rate) : NULL;
}

const char *trend_name(enum trend trend)
{
    static const char *const names[] = {
        [TREND_STEADY] = "steady", [TREND_RISING] = "rising", [TREND_FALLING] = "falling"};

    return names[trend];
}
