#include "model/observation.h"

#include "base/text.h"

enum {
    LIKELY_MARKERS = 1, /* a lag that is taken for a marker if the partition cannot be read */
};

/* Members of the one that are not in the other. */
static size_t count_absent(const struct group *one, const struct group *other)
{
    size_t absent = 0;

    for_each (member, &one->members)
        absent += !list_find(&other->members, member, compare_names);
    return absent;
}

static struct turnover count_turnover(const struct group_history *past, const struct group *now)
{
    struct turnover turnover = {0};
    const struct group *previous = NULL;

    for (size_t i = 0; i < past->history->count; i++) {
        const struct group *group = past->samples[i];

        if (!group)
            continue;
        turnover.unsettled += group_is_rebalancing(group);
        turnover.joined += previous ? count_absent(group, previous) : 0;
        turnover.left += previous ? count_absent(previous, group) : 0;
        previous = group;
    }
    for_each (row, &now->rows) {
        const struct lag_row *first = group_row(past->samples[0], row->at);

        turnover.moved +=
            first && first->owner && row->owner && !text_equal(first->owner->id, row->owner->id);
    }
    return turnover;
}

static void count_assignments(struct observation *seen)
{
    for_each (member, &seen->group->members) {
        if (!seen->heaviest || member->assignment.count > seen->heaviest->assignment.count)
            seen->heaviest = member;
        if (!seen->lightest || member->assignment.count < seen->lightest->assignment.count)
            seen->lightest = member;
    }
    for_each (row, &seen->group->rows) {
        seen->held += row->owner != NULL;
        seen->uncommitted += !row->commit.known && !row->fault && row->end.value > row->start.value;
        seen->unseen += row->unread && row->unread->fault;
    }
}

/* The offset of the first record that waits. Where that could not be read, it is a guess. */
static struct number first_waiting(const struct lag_row *row)
{
    if (row->unread && row->unread->fault)
        return (struct number){row_backlog(row) > LIKELY_MARKERS,
                               row_position(row) + LIKELY_MARKERS};
    return row->unread ? row->unread->offset : (struct number){0};
}

static struct track track_row(const struct group_history *past, const struct lag_row *row)
{
    struct number next = first_waiting(row);
    struct track track = {
        .row = row,
        .course = course_of_row(past, row->at),
        .age = row_unread_age(row, history_latest(past->history)->epoch_ms),
        .waiting = next.known,
    };

    track.flow = course_flow(&track.course);
    if (track.course.count == past->history->count)
        track.first = group_row(past->samples[0], row->at);
    track.overdue = next.known && track.first && next.value < track.first->stable_end.value;
    track.stuck = track.overdue && track.first->owner && row->owner && !track.flow.committed;
    return track;
}

static struct topic_share *new_share(struct arena *arena, const struct topic *topic)
{
    struct topic_share *share = ARENA_NEW(arena, struct topic_share, 1);
    const char *policy = topic ? topic_config(topic, "cleanup.policy") : NULL;

    if (policy && strstr(policy, "delete"))
        share->retention = topic_config_number(topic, "retention.ms");
    share->retention.known &= share->retention.value > 0;
    return share;
}

static void add_tracks(struct observation *seen, const struct group_history *past,
                       struct workload *workloads, struct arena *arena)
{
    const struct group *group = seen->group;
    const struct topics *topics = &history_latest(past->history)->topics;
    struct topic_share *share = NULL;

    for_each (row, &group->rows) {
        if (!share || !text_equal(row[-1].at.topic, row->at.topic))
            share = new_share(arena, topics_find(topics, row->at.topic));
        share->partitions += row->owner != NULL;
        if (row->fault || !row->commit.known)
            continue;

        struct track *track = list_add(arena, &seen->tracks);
        *track = track_row(past, row);
        seen->fresh += track->waiting && !track->first;
        seen->committing |= track->flow.committed > 0;
        track->seen = seen;
        track->topic = share;
        track->workload =
            &workloads[row->owner ? (size_t)(row->owner - group->members.items) + 1 : 0];
        share->arrived += row->owner ? track->flow.arrived : 0;
        share->lag += row->owner ? track->course.points[0].lag : 0;
    }
    for_each (track, &seen->tracks)
        track->abandoned = group->state == GROUP_STABLE && !track->topic->partitions;
}

/* It commits, and has not yet reached what had arrived in the first third of the window. */
static bool is_busy(const struct track *track)
{
    const struct course *course = &track->course;

    return track->flow.committed && track->waiting &&
           course->points[0].commit < course->points[course->count * 2 / 3].end;
}

/* A member that commits seldom shows a rise too, so one must have come in the newer half. */
static bool is_losing(const struct course *course)
{
    return course_flow(course).trend == TREND_RISING &&
           course->points[0].commit > course->points[course->count / 2 + 1].commit;
}

/* A partition of a busy member is only waiting for its turn, so it counts as that member's load. */
static void judge_workloads(struct observation *seen, struct workload *workloads, size_t samples)
{
    for_each (track, &seen->tracks)
        track->workload->busy |= is_busy(track);
    for_each (track, &seen->tracks) {
        track->in_workload = !track->abandoned && (!track->stuck || track->workload->busy) &&
                             track->course.count > samples / 2;
        if (track->in_workload)
            course_add(&track->workload->course, &track->course);
    }
    for (size_t i = 0; i <= seen->group->members.count; i++)
        workloads[i].losing = is_losing(&workloads[i].course);
}

const struct observation *observe(struct arena *arena, const struct history *history,
                                  const struct group *group)
{
    const struct snapshot *latest = history_latest(history);
    struct group_history past = history_of_group(history, group->name);
    struct course course = course_of_group(&past);
    struct workload *workloads = ARENA_NEW(arena, struct workload, group->members.count + 1);
    struct observation *seen = ARENA_NEW(arena, struct observation, 1);

    *seen = (struct observation){
        .group = group,
        .window_ms = latest->clock_ms - history->samples[0].clock_ms,
        .summary = group_summary(group, latest->epoch_ms),
        .flow = course_flow(&course),
        .turnover = count_turnover(&past, group),
    };
    count_assignments(seen);
    add_tracks(seen, &past, workloads, arena);
    judge_workloads(seen, workloads, history->count);
    return seen;
}
