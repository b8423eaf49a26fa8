/*
 * How the connection to each server is doing, as librdkafka's threads report it. One lock guards it
 * all. For this folder alone.
 */
#pragma once

#include <librdkafka/rdkafka.h>
#include <stdatomic.h>

#include "cluster/causes.h"

enum {
    LINK_BOOTSTRAP = -1,
};

enum link_state {
    LINK_TRYING,
    LINK_UP,
    LINK_DOWN, /* for more than a moment only if the cluster no longer lists the broker */
};

struct link {
    int32_t id; /* the broker's, or LINK_BOOTSTRAP */
    char address[300];
    enum link_state state;
    bool was_up;
    int failures; /* in a row */
    int64_t failing_since;
    struct cause cause;
    bool overheard; /* a lesser cause has come since */
};

/* Zeroed, it is empty. */
struct links {
    struct link *items;
    size_t count;
    size_t capacity;
    struct arena arena;
    bool answered; /* a bootstrap server has told this handle about the cluster */
    struct cause fatal;

    /* These need no lock: */
    atomic_bool missed_heartbeat; /* the answer to a KIP-848 one came too late */
    _Atomic int64_t fetched_bytes;
    _Atomic uint64_t fetched_from; /* a bit for each broker's id, modulo 64 */
};

/* Makes the handle that `conf` is for report to its cluster's links. */
void links_watch(rd_kafka_conf_t *conf, const struct settings *settings);

/* Takes a line of librdkafka's log, which alone tells of a broker that hangs up or is late. */
void links_hear(struct cluster *cluster, int level, const char *facility, const char *text);

struct links *links_lock(struct links *links);
void links_unlock(void);

/* It has failed often enough to rule out bad luck, and a name whose first address is wrong. */
bool link_is_stuck(const struct link *link);
