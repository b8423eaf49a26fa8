#include "cluster/check.h"

#include "base/cancel.h"
#include "base/clock.h"
#include "base/number.h"
#include "cluster/client.h"

enum {
    LOOK_EVERY_MS = 2,
};

/* Notes each advertised broker, and returns whether none is still being tried. */
static bool survey(struct cluster *cluster, struct arena *arena, struct connection_check *check)
{
    const struct links *links = links_lock(&cluster->trouble.links);
    bool settled = true;

    check->brokers.count = 0;
    for_each (link, links) {
        if (link->id == LINK_BOOTSTRAP)
            continue;
        *list_add(arena, &check->brokers) =
            (struct advertised_broker){link->id, arena_strdup(arena, link->address), link->was_up};
        settled = settled && (link->was_up || link_is_stuck(link));
    }
    links_unlock();
    return settled;
}

static bool reach_every_broker(struct cluster *cluster, struct arena *arena,
                               struct connection_check *check, struct error *err)
{
    int64_t deadline = client_deadline(cluster);

    while (!survey(cluster, arena, check) && clock_ms() < deadline) {
        if (!client_check(cluster, err))
            return false;
        cancel_sleep(LOOK_EVERY_MS);
    }
    for_each (broker, &check->brokers)
        if (!broker->reached)
            return client_check(cluster, err) && trouble_give_up(cluster, err);
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    return compare64(((const struct advertised_broker *)a)->id,
                     ((const struct advertised_broker *)b)->id);
}

bool cluster_check_connection(struct cluster *cluster, struct arena *arena,
                              struct connection_check *check, struct error *err)
{
    const struct cause *cause = &cluster->trouble.cause;

    *check = (struct connection_check){.failed = STEP_COUNT};
    cluster->trouble.impatient = true;
    if (!cluster_connect(cluster, FOR_TOPICS, err))
        check->failed = cause->text[0] ? cause->step : STEP_CONNECT;
    else if (!reach_every_broker(cluster, arena, check, err))
        check->failed = STEP_ADVERTISED;
    if (cause->before_connecting || !cluster->handle)
        check->first = cluster->handle ? cause->step : STEP_COUNT;
    survey(cluster, arena, check);
    list_sort(&check->brokers, compare_ids);
    return check->failed == STEP_COUNT;
}
