#include "model/reset.h"

static const struct fault no_bounds = {FAULT_OTHER, "OffsetNotAvailableException",
                                       "The partition's start or end is unknown."};
static const struct fault no_commit = {
    FAULT_OTHER, "IllegalArgumentException",
    "Cannot shift offset since there is no current committed offset."};

static struct reset_step exactly(struct number offset)
{
    return (struct reset_step){.offset = offset};
}

static struct reset_step within_bounds(const struct lag_row *row, int64_t wanted)
{
    if (wanted > row->end.value)
        return (struct reset_step){row->end, .remark = RESET_LOWERED, .wanted = wanted};
    if (wanted < row->start.value)
        return (struct reset_step){row->start, .remark = RESET_RAISED, .wanted = wanted};
    return exactly(number_of(wanted));
}

/* A commit is never negative, so only a shift forward can overflow. */
static struct reset_step shifted(const struct lag_row *row, int64_t shift)
{
    if (!row->commit.known)
        return (struct reset_step){.fault = &no_commit};
    return within_bounds(row, row->commit.value + min64(shift, INT64_MAX - row->commit.value));
}

struct reset_step reset_decide(struct reset_target target, const struct lag_row *row)
{
    if (row->fault || !row->start.known || !row->end.known)
        return (struct reset_step){.fault = row->fault ? row->fault : &no_bounds};

    switch (target.kind) {
    case RESET_TO_EARLIEST:
        return exactly(row->start);
    case RESET_TO_LATEST:
        return exactly(row->end);
    case RESET_TO_CURRENT:
        return exactly(row->commit.known ? row->commit : row->end);
    case RESET_TO_OFFSET:
        return within_bounds(row, target.amount);
    case RESET_TO_TIME:
        return row->commit.known ? exactly(row->commit)
                                 : (struct reset_step){row->end, .remark = RESET_NONE_SINCE};
    default:
        return shifted(row, target.kind == RESET_SHIFT ? target.amount : 0);
    }
}
