/* Tries the way to the cluster once, and says how far it leads. */
#pragma once

#include "cluster/cluster.h"

enum connection_step {
    STEP_RESOLVE,
    STEP_CONNECT,
    STEP_TLS,
    STEP_LOGIN,
    STEP_ADVERTISED,
    STEP_COUNT,
};

struct advertised_broker {
    int32_t id;
    const char *address;
    bool reached;
};

struct connection_check {
    enum connection_step first;  /* a login can fail before any connection, for want of a token */
    enum connection_step failed; /* STEP_COUNT if none did */
    struct LIST_OF(struct advertised_broker) brokers; /* by id */
};

/* In place of cluster_connect(). Fills in `check` whether it succeeds or not. */
bool cluster_check_connection(struct cluster *cluster, struct arena *arena,
                              struct connection_check *check, struct error *err);
