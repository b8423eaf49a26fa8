/* A group in a few numbers. One that rests on anything unknown is absent. */
#pragma once

#include "model/group.h"

struct summary {
    struct number members;
    struct number idle_members; /* absent during a rebalance */
    struct number lag;          /* a negative lag counts as 0; absent if there is no commit */
    struct number largest_lag;
    struct number unread_age; /* of the oldest unread record; absent if there is none */
};

struct summary group_summary(const struct group *group, int64_t epoch_ms);

/* By its timestamp, and never negative. Absent if no unread record was seen. */
struct number row_unread_age(const struct lag_row *row, int64_t epoch_ms);
