/* What the cluster knows about its consumer groups. Results live in the arena. */
#pragma once

#include "cluster/cluster.h"
#include "model/group.h"

struct group_listing {
    struct groups groups;      /* each with its name, state and type only */
    const struct fault *fault; /* a broker did not answer, so its groups are missing */
};

/* Every group that the user may see, in one round trip. A connection FOR_TOPICS is enough. */
bool cluster_list_groups(struct cluster *cluster, struct arena *arena,
                         struct group_listing *listing, struct error *err);

/* Each different name as a group, which needs no request; or with no names, every group. */
bool cluster_choose_groups(struct cluster *cluster, struct arena *arena,
                           const struct strings *names, struct group_listing *listing,
                           struct error *err);

enum group_details {
    GROUP_MEMBERS = 1 << 0,     /* and the state; a group listed as empty is not asked again */
    GROUP_COORDINATOR = 1 << 1, /* and the assignor, members and state, of every group */
    GROUP_COMMITS = 1 << 2,     /* a row for each commit and each held partition */
};

/* Fills in named or listed groups. One that does not exist gets a FAULT_MISSING. */
bool cluster_describe_groups(struct cluster *cluster, struct arena *arena, struct groups *groups,
                             unsigned details, struct error *err);
