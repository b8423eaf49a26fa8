/*
 * The connection to one cluster. The other public headers of this folder take it; client.h,
 * admin.h and trouble.h show librdkafka's types and are for this folder alone.
 *
 * Nothing here prints. A call that returns false has failed as a whole: it was cancelled, the
 * login was refused, or the profile is read-only. Otherwise each item carries its own fault.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "settings/settings.h"

struct cluster_config {
    const struct settings *settings; /* must outlive the cluster */
    int64_t timeout_ms;              /* how long to wait for the cluster, each time */
    void (*notice)(void *context, const char *text); /* something that the user should know now */
    void (*log)(void *context, const char *text); /* librdkafka's log, from any thread; or NULL */
    void *context;
};

/* Does no I/O. Follow it with one of cluster_connect(), producer_open() and consumer_open(). */
struct cluster *cluster_new(const struct cluster_config *config);

enum cluster_purpose {
    FOR_TOPICS,
    FOR_GROUPS, /* makes the broker create __consumer_offsets, as any request about a group does */
};

/* Connects for admin calls only. */
bool cluster_connect(struct cluster *cluster, enum cluster_purpose purpose, struct error *err);

void cluster_set_timeout(struct cluster *cluster, int64_t timeout_ms);

/* Fails if the profile is read-only. `deed` is what was wanted: "create topics". */
bool cluster_may_write(const struct cluster *cluster, const char *deed, struct error *err);

const char *cluster_library_version(void);

/* If so, cluster_free() would hang: end the process with _exit() instead. */
bool cluster_is_stuck(const struct cluster *cluster);

void cluster_free(struct cluster *cluster);
