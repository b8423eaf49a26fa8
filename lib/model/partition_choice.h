/* Partitions as a user names them: TOPIC for all of its partitions, or TOPIC:0,1,2. */
#pragma once

#include "model/group.h"
#include "model/topic.h"

/* The choice is sorted, and has WHOLE_TOPIC where no partitions were named. Errors are of usage. */
bool partition_choice_parse(struct arena *arena, const struct strings *words,
                            struct topic_partitions *choice, struct error *err);

struct strings partition_choice_topics(struct arena *arena, const struct topic_partitions *choice);

/*
 * A blank row for each chosen partition, sorted. `topics` describes the choice's topics. A whole
 * topic that has a fault there stays one row, with that fault.
 */
struct lag_rows partition_choice_rows(struct arena *arena, const struct topic_partitions *choice,
                                      const struct topics *topics);
