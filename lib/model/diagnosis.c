#include "model/diagnosis.h"

enum {
    USUAL_COMMIT_MS = 6000, /* consumers commit every 5 s unless told otherwise */
    FEWEST_FOR_HOT = 10,    /* records; fewer say nothing about a skew */
    RISKY_PERCENT = 80,     /* of retention.ms */
};

static enum severity problem_if(bool serious)
{
    return serious ? SEVERITY_PROBLEM : SEVERITY_NOTE;
}

/* The start is the earlier one, as records that are being read may go before the next commit. */
static enum severity lost_records(const struct track *track)
{
    const struct lag_row *row = track->seen->group->members.count ? track->first : track->row;
    int64_t lost = row ? row->start.value - track->row->commit.value : 0;

    /* One offset alone may have been the marker after the last record. */
    return lost > 0 && !track->abandoned ? problem_if(lost > 1) : SEVERITY_NONE;
}

/* Clients that assign partitions to themselves commit without ever joining. */
static enum severity no_members(const struct track *track)
{
    bool commits_alone = track->seen->committing && !track->seen->turnover.left;

    return !track->seen->group->members.count && track->waiting && !commits_alone ? SEVERITY_PROBLEM
                                                                                  : SEVERITY_NONE;
}

static enum severity stuck_partition(const struct track *track)
{
    bool too_early = max64(track->seen->window_ms, number_or(track->age, 0)) < USUAL_COMMIT_MS;

    return track->stuck ? problem_if(!track->workload->busy && !too_early) : SEVERITY_NONE;
}

/* It holds up only a group that has read up to it, and not past it at read_uncommitted. */
static enum severity open_transaction(const struct track *track)
{
    const struct lag_row *row = track->row;
    const struct lag_row *first = track->first;

    if (!first || track->abandoned || first->stable_end.value >= first->end.value ||
        row->stable_end.value != first->stable_end.value)
        return SEVERITY_NONE;
    return problem_if(!track->waiting && row->commit.value <= row->stable_end.value &&
                      track->seen->window_ms >= USUAL_COMMIT_MS);
}

static enum severity commit_beyond_end(const struct track *track)
{
    return row_lag(track->row).value < 0 && !track->abandoned ? SEVERITY_PROBLEM : SEVERITY_NONE;
}

/* Most of the inflow is over half, and half as much again as an even share. */
static enum severity hot_partition(const struct track *track)
{
    const struct topic_share *topic = track->topic;
    int64_t arrived = track->flow.arrived;
    bool hot = arrived >= FEWEST_FOR_HOT && 2 * arrived > topic->arrived &&
               2 * arrived * (int64_t)topic->partitions >= 3 * topic->arrived &&
               2 * track->course.points[0].lag > topic->lag;
    bool behind = track->workload->losing || (track->overdue && track->flow.committed);

    return track->row->owner && hot && behind ? problem_if(track->workload->losing) : SEVERITY_NONE;
}

static enum severity falling_behind(const struct track *track)
{
    return track->workload->losing && track->in_workload &&
                   track->flow.arrived > track->flow.committed
               ? SEVERITY_PROBLEM
               : SEVERITY_NONE;
}

static enum severity retention_risk(const struct track *track)
{
    struct number retention = track->topic->retention;

    return track->overdue && !track->abandoned && retention.known && track->age.known &&
                   track->age.value >= retention.value / 100 * RISKY_PERCENT
               ? SEVERITY_PROBLEM
               : SEVERITY_NONE;
}

/* Markers come and go in a busy group, so only a lag that stands still is worth a note. */
static enum severity marker_lag(const struct track *track)
{
    return row_backlog(track->row) > 0 && !track->waiting && !track->abandoned &&
                   !track->flow.committed
               ? SEVERITY_NOTE
               : SEVERITY_NONE;
}

static enum severity abandoned_topic(const struct track *track)
{
    return track->abandoned ? SEVERITY_NOTE : SEVERITY_NONE;
}

/* Once the last member has left, there is nothing to balance. */
static enum severity rebalancing(const struct observation *seen)
{
    const struct turnover *turnover = &seen->turnover;

    if (!turnover->joined && !turnover->left && !turnover->unsettled && !turnover->moved)
        return SEVERITY_NONE;
    return problem_if(seen->group->members.count || turnover->joined);
}

/* Does the lag grow at any member that holds at least so many partitions? */
static bool lag_grows(const struct observation *seen, size_t partitions)
{
    for_each (track, &seen->tracks)
        if (track->row->owner && track->row->owner->assignment.count >= partitions &&
            (track->workload->losing ||
             (stuck_partition(track) == SEVERITY_PROBLEM && track->flow.arrived)))
            return true;
    return false;
}

static enum severity uneven_assignment(const struct observation *seen)
{
    if (seen->group->state != GROUP_STABLE || !seen->lightest)
        return SEVERITY_NONE;

    size_t heavy = seen->lightest->assignment.count + 2;
    return seen->heaviest->assignment.count >= heavy ? problem_if(lag_grows(seen, heavy))
                                                     : SEVERITY_NONE;
}

static enum severity idle_members(const struct observation *seen)
{
    if (seen->group->state != GROUP_STABLE || seen->group->members.count <= seen->held)
        return SEVERITY_NONE;
    return problem_if(lag_grows(seen, 1));
}

/* Each finding is about single partitions or about the members. */
static const struct rule {
    enum severity (*of_partition)(const struct track *track);
    enum severity (*of_members)(const struct observation *seen);
} rules[FINDING_KINDS] = {
    [FINDING_LOST_RECORDS] = {lost_records},
    [FINDING_NO_MEMBERS] = {no_members},
    [FINDING_STUCK_PARTITION] = {stuck_partition},
    [FINDING_OPEN_TRANSACTION] = {open_transaction},
    [FINDING_REBALANCING] = {.of_members = rebalancing},
    [FINDING_COMMIT_BEYOND_END] = {commit_beyond_end},
    [FINDING_HOT_PARTITION] = {hot_partition},
    [FINDING_FALLING_BEHIND] = {falling_behind},
    [FINDING_RETENTION_RISK] = {retention_risk},
    [FINDING_UNEVEN_ASSIGNMENT] = {.of_members = uneven_assignment},
    [FINDING_IDLE_MEMBERS] = {.of_members = idle_members},
    [FINDING_MARKER_LAG] = {marker_lag},
    [FINDING_ABANDONED_TOPIC] = {abandoned_topic},
};

static int compare_tracks(const void *a, const void *b)
{
    const struct lag_row *left = (*(const struct track *const *)a)->row;
    const struct lag_row *right = (*(const struct track *const *)b)->row;
    int order = compare64(row_lag(right).value, row_lag(left).value);

    return order ? order : compare_topic_partitions(left, right);
}

static struct finding apply_rule(struct arena *arena, const struct observation *seen,
                                 enum finding_kind kind)
{
    struct finding finding = {kind};

    if (rules[kind].of_members)
        return (struct finding){kind, rules[kind].of_members(seen)};
    for_each (track, &seen->tracks) {
        enum severity severity = rules[kind].of_partition(track);

        if (severity > finding.severity)
            finding = (struct finding){kind, severity};
        if (severity && severity == finding.severity)
            *list_add(arena, &finding.tracks) = track;
    }
    list_sort(&finding.tracks, compare_tracks);
    return finding;
}

static int compare_findings(const void *a, const void *b)
{
    const struct finding *left = a;
    const struct finding *right = b;

    return left->severity != right->severity ? compare64(right->severity, left->severity)
                                             : compare64(left->kind, right->kind);
}

struct findings diagnose(struct arena *arena, const struct observation *seen)
{
    struct findings findings = {0};

    for (int kind = 0; kind < FINDING_KINDS; kind++) {
        struct finding finding = apply_rule(arena, seen, (enum finding_kind)kind);

        if (finding.severity)
            *list_add(arena, &findings) = finding;
    }
    list_sort(&findings, compare_findings);
    return findings;
}

bool findings_have_problem(const struct findings *findings)
{
    return findings->count && findings->items[0].severity == SEVERITY_PROBLEM;
}
