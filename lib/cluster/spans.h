/* Finding which offsets partitions hold, and deleting their oldest records. */
#pragma once

#include "cluster/cluster.h"
#include "model/span.h"

/* A span for each partition of the described topics, or for just `partition` of each. */
bool cluster_list_spans(struct cluster *cluster, struct arena *arena, const struct topics *topics,
                        struct number partition, struct spans *spans, struct error *err);

/* Plans a cut at each span's first record of `time` or later, or else at its end. */
bool cluster_cut_at_time(struct cluster *cluster, struct arena *arena, const struct topics *topics,
                         int64_t time, struct spans *spans, struct error *err);

/* Deletes the records before each planned cut. */
bool cluster_delete_records(struct cluster *cluster, struct arena *arena, struct spans *spans,
                            struct error *err);
