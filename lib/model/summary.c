#include "model/summary.h"

struct number row_unread_age(const struct lag_row *row, int64_t epoch_ms)
{
    if (!row->unread || !row->unread->timestamp.known)
        return (struct number){0};
    return number_of(max64(0, epoch_ms - row->unread->timestamp.value));
}

static void raise_to(struct number *highest, struct number value)
{
    if (value.known)
        *highest = number_of(max64(number_or(*highest, 0), value.value));
}

static struct number count_idle(const struct group *group)
{
    int64_t idle = 0;

    for_each (member, &group->members)
        idle += member->assignment.count == 0;
    return (struct number){!group_is_rebalancing(group), idle};
}

struct summary group_summary(const struct group *group, int64_t epoch_ms)
{
    struct summary summary = {0};
    bool all_seen = true;

    if (!group->fault)
        summary = (struct summary){number_of((int64_t)group->members.count), count_idle(group)};
    if (group_has_gaps(group))
        return summary;
    for_each (row, &group->rows) {
        struct number lag = row_lag(row);

        if (lag.known)
            summary.lag = number_of(summary.lag.value + max64(0, lag.value));
        raise_to(&summary.largest_lag, lag);
        raise_to(&summary.unread_age, row_unread_age(row, epoch_ms));
        all_seen &= !(row->unread && row->unread->fault);
    }
    summary.unread_age.known &= all_seen;
    return summary;
}
