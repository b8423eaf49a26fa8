/* The offsets that partitions hold, and which of them a deletion takes. */
#pragma once

#include "model/topic.h"

struct span {
    const char *topic;
    struct number partition; /* absent if the whole topic has a fault */
    struct number first;
    struct number end;
    struct number cut; /* for a deletion: the first offset that stays */
    const struct fault *fault;
};

/* By topic, then partition. */
struct spans LIST_OF(struct span);

/* Plans to delete what is before `offset`, or as much of it as the partition holds. */
static inline void span_cut_before(struct span *span, int64_t offset)
{
    if (!span->fault)
        span->cut = number_of(max64(span->first.value, min64(offset, span->end.value)));
}

static inline bool span_shrinks(const struct span *span)
{
    return !span->fault && span->cut.value > span->first.value;
}
