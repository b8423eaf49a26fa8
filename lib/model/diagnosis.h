/* Why a group is behind. Each finding is a pure function of what was observed. */
#pragma once

#include "model/observation.h"

/* In the order in which to read them: causes before their effects. */
enum finding_kind {
    FINDING_LOST_RECORDS,
    FINDING_NO_MEMBERS,
    FINDING_STUCK_PARTITION,
    FINDING_OPEN_TRANSACTION,
    FINDING_REBALANCING,
    FINDING_COMMIT_BEYOND_END,
    FINDING_HOT_PARTITION,
    FINDING_FALLING_BEHIND,
    FINDING_RETENTION_RISK,
    FINDING_UNEVEN_ASSIGNMENT,
    FINDING_IDLE_MEMBERS,
    FINDING_MARKER_LAG,
    FINDING_ABANDONED_TOPIC,
    FINDING_KINDS,
};

enum severity {
    SEVERITY_NONE,
    SEVERITY_NOTE,
    SEVERITY_PROBLEM,
};

struct finding {
    enum finding_kind kind;
    enum severity severity;
    /* Where it is that severe, the largest lag first. Empty if it is about members. */
    struct LIST_OF(const struct track *) tracks;
};

/* At most one of each kind, and problems first. */
struct findings LIST_OF(struct finding);

struct findings diagnose(struct arena *arena, const struct observation *seen);

bool findings_have_problem(const struct findings *findings);
