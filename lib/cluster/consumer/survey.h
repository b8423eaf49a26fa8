/* The two halves of consumer_survey(), which the read loop repeats separately. For this folder
 * alone. */
#pragma once

#include "cluster/consumer.h"

struct survey {
    struct topics topics;
    struct read_ranges ranges;
};

/* Finds the plan's partitions. Leaves the ranges' offsets at 0. */
bool survey_partitions(struct cluster *cluster, const struct read_plan *plan, struct arena *arena,
                       struct survey *survey, struct error *err);

/* Fills in the offsets of those ranges that the caller has kept. */
bool survey_offsets(struct cluster *cluster, const struct read_plan *plan, struct start start,
                    struct arena *arena, struct survey *survey, struct error *err);
