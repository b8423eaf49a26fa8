/* Where a reset puts a group's commits. */
#pragma once

#include "model/group.h"

enum reset_kind {
    RESET_TO_EARLIEST,
    RESET_TO_LATEST,
    RESET_TO_CURRENT,
    RESET_TO_OFFSET,
    RESET_SHIFT,
    RESET_TO_TIME,
    RESET_TO_COPY, /* of the offsets in a file or in another group */
};

struct reset_target {
    enum reset_kind kind;
    int64_t amount; /* the offset, the shift or the time */
};

enum reset_remark {
    RESET_AS_WANTED,
    RESET_RAISED,     /* to the start */
    RESET_LOWERED,    /* to the end */
    RESET_NONE_SINCE, /* no record is that new, so the end */
};

struct reset_step {
    struct number offset; /* absent, with a fault, if anything that it depends on is unknown */
    const struct fault *fault;
    enum reset_remark remark;
    int64_t wanted; /* if it was raised or lowered */
};

/*
 * The row needs its start and end. Its commit is what the target builds on: the present commit,
 * the offset at the time, or the offset to copy.
 */
struct reset_step reset_decide(struct reset_target target, const struct lag_row *row);
