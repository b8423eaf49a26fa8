#include "cluster/snapshot.h"

#include "base/clock.h"
#include "base/memory.h"
#include "cluster/offsets.h"
#include "cluster/peek.h"
#include "cluster/topics.h"

struct camera {
    struct cluster *cluster;
    unsigned details;
    struct snapshot *snapshot;
    struct arena scratch;                  /* for what the snapshot does not keep */
    struct LIST_OF(struct lag_row *) rows; /* of all groups */
};

static bool describe_topics(struct camera *camera, struct error *err)
{
    unsigned details = TOPIC_PARTITIONS | (camera->details & SNAPSHOT_CONFIGS ? TOPIC_CONFIGS : 0);
    struct strings names = {0};

    for_each (row, &camera->rows)
        if (!names.count || names.items[names.count - 1] != (*row)->at.topic)
            *list_add(&camera->scratch, &names) = (*row)->at.topic;
    list_sort_unique(&names, compare_names);
    return cluster_describe_topics(camera->cluster, &camera->snapshot->arena, &names, details,
                                   &camera->snapshot->topics, err);
}

static struct number *offset_of(struct lag_row *row, enum offset_kind kind)
{
    if (kind == OFFSET_END)
        return &row->end;
    return kind == OFFSET_START ? &row->start : &row->stable_end;
}

static bool read_offsets(struct camera *camera, struct error *err)
{
    static const enum offset_kind kinds[] = {OFFSET_END, OFFSET_START, OFFSET_STABLE_END};
    size_t per_row = camera->details & SNAPSHOT_BOUNDS ? COUNT_OF(kinds) : 1;
    size_t count = camera->rows.count * per_row;
    struct offset_queries queries = {ARENA_NEW(&camera->scratch, struct offset_query, count), count,
                                     count};

    for (size_t i = 0; i < count; i++) {
        struct topic_partition at = camera->rows.items[i / per_row]->at;

        queries.items[i] = (struct offset_query){at.topic, at.partition, kinds[i % per_row]};
    }
    if (!cluster_list_offsets(camera->cluster, &camera->scratch, &camera->snapshot->topics,
                              &queries, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct lag_row *row = camera->rows.items[i / per_row];

        *offset_of(row, queries.items[i].kind) = queries.items[i].offset;
        if (!row->fault)
            row->fault = fault_copy(&camera->snapshot->arena, queries.items[i].fault);
    }
    return true;
}

static bool read_unread(struct camera *camera, struct error *err)
{
    struct arena *arena = &camera->snapshot->arena;
    struct peeks peeks = {0};

    for_each (item, &camera->rows) {
        struct lag_row *row = *item;

        if (row_backlog(row) > 0) {
            struct unread *unread = ARENA_NEW(arena, struct unread, 1);

            row->unread = unread;
            *list_add(&camera->scratch, &peeks) =
                (struct peek){row->at, row_position(row), row->stable_end.value, unread};
        }
    }
    return cluster_peek(camera->cluster, arena, &peeks, err);
}

void snapshot_stamp(struct snapshot *snapshot)
{
    snapshot->clock_ms = clock_ms();
    snapshot->epoch_ms = clock_epoch_ms();
}

bool cluster_complete_snapshot(struct cluster *cluster, unsigned details, struct snapshot *snapshot,
                               struct error *err)
{
    struct camera camera = {.cluster = cluster, .details = details, .snapshot = snapshot};

    for_each (group, &snapshot->groups)
        for_each (row, &group->rows)
            *list_add(&camera.scratch, &camera.rows) = row;

    bool ok = (snapshot->topics.count || describe_topics(&camera, err)) && read_offsets(&camera, err);
    snapshot_stamp(snapshot);
    ok = ok && (!(details & SNAPSHOT_UNREAD) || read_unread(&camera, err));
    arena_free(&camera.scratch);
    return ok;
}

/* A group that is deleted just after it was listed is no failure. */
static void drop_vanished(struct groups *groups)
{
    size_t kept = 0;

    for_each (group, groups)
        if (!fault_is(group->fault, FAULT_MISSING))
            groups->items[kept++] = *group;
    groups->count = kept;
}

bool cluster_take_snapshot(struct cluster *cluster, const struct strings *names, unsigned details,
                           struct snapshot *snapshot, struct error *err)
{
    struct group_listing listing;

    *snapshot = (struct snapshot){0};
    if (!cluster_choose_groups(cluster, &snapshot->arena, names, &listing, err) ||
        !cluster_describe_groups(cluster, &snapshot->arena, &listing.groups, details, err))
        return false;
    if (!names->count)
        drop_vanished(&listing.groups);
    snapshot->groups = listing.groups;
    snapshot->fault = listing.fault;
    snapshot_stamp(snapshot);
    return !(details & SNAPSHOT_ENDS) || cluster_complete_snapshot(cluster, details, snapshot, err);
}
