/* Takes a snapshot of some groups, in as few round trips as its details allow. */
#pragma once

#include "cluster/groups.h"
#include "model/snapshot.h"

/* These go on from enum group_details. Each needs the one before, the first GROUP_COMMITS. */
enum snapshot_details {
    SNAPSHOT_ENDS = 1 << 3,
    SNAPSHOT_BOUNDS = 1 << 4,       /* each row's start and stable end */
    SNAPSHOT_UNREAD = 1 << 5,       /* the first unread record of each row that lags */
    SNAPSHOT_CONFIGS = 1 << 6,      /* of the topics */
    SNAPSHOT_WHOLE_TOPICS = 1 << 7, /* a group without members has rows without commits too */

    SNAPSHOT_LAG = GROUP_MEMBERS | GROUP_COMMITS | SNAPSHOT_ENDS,
};

/*
 * Of the named groups, or with no names of all. Ends are read after commits, so a lag is negative
 * only if the commit really is beyond the end. The caller frees the arena, also after a failure.
 */
bool cluster_take_snapshot(struct cluster *cluster, const struct strings *names, unsigned details,
                           struct snapshot *snapshot, struct error *err);

/*
 * The second half of that, for rows that the caller made: adds the details from SNAPSHOT_ENDS on.
 * It describes the rows' topics unless the snapshot has topics already.
 */
bool cluster_complete_snapshot(struct cluster *cluster, unsigned details, struct snapshot *snapshot,
                               struct error *err);

/* Sets its times to now. */
void snapshot_stamp(struct snapshot *snapshot);
