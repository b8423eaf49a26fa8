#include "cluster/snapshot.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cluster/offsets.h"
#include "cluster/peek.h"
#include "cluster/topics.h"

static const enum offset_kind kinds[] = {OFFSET_END, OFFSET_START, OFFSET_STABLE_END};

struct camera {
    struct cluster *cluster;
    unsigned details;
    struct snapshot *snapshot;
    struct arena scratch;                  /* for what the snapshot does not keep */
    struct LIST_OF(struct lag_row *) rows; /* of all groups, by partition */
};

static int compare_rows(const void *a, const void *b)
{
    return compare_topic_partitions(*(struct lag_row *const *)a, *(struct lag_row *const *)b);
}

static void gather_rows(struct camera *camera)
{
    camera->rows.count = 0;
    for_each (group, &camera->snapshot->groups)
        for_each (row, &group->rows)
            *list_add(&camera->scratch, &camera->rows) = row;
    list_sort(&camera->rows, compare_rows);
}

/* Where there are members, their assignments already tell what the group reads. */
static void cover_topics(struct camera *camera)
{
    struct snapshot *snapshot = camera->snapshot;

    for_each (group, &snapshot->groups)
        if (!group->members.count)
            group_cover_topics(group, &snapshot->topics, &snapshot->arena);
    gather_rows(camera);
}

static bool describe_topics(struct camera *camera, struct error *err)
{
    unsigned details = TOPIC_PARTITIONS | (camera->details & SNAPSHOT_CONFIGS ? TOPIC_CONFIGS : 0);
    struct strings names = {0};

    for_each (row, &camera->rows)
        if (!names.count || !text_equal(names.items[names.count - 1], (*row)->at.topic))
            *list_add(&camera->scratch, &names) = (*row)->at.topic;
    return cluster_describe_topics(camera->cluster, &camera->snapshot->arena, &names, details,
                                   &camera->snapshot->topics, err);
}

static bool starts_partition(const struct camera *camera, struct lag_row *const *row)
{
    return row == camera->rows.items ||
           compare_rows((const void *)(row - 1), (const void *)row) != 0;
}

/* `answers` has the first `count` of the kinds. */
static void take_answers(struct lag_row *row, const struct offset_query *answers, size_t count,
                         struct arena *arena)
{
    struct number *offsets[] = {&row->end, &row->start, &row->stable_end};

    for (size_t i = 0; i < count; i++) {
        *offsets[i] = answers[i].offset;
        if (!row->fault)
            row->fault = fault_copy(arena, answers[i].fault);
    }
}

/* Groups that share a partition share its queries. */
static bool read_offsets(struct camera *camera, struct error *err)
{
    size_t count = camera->details & SNAPSHOT_BOUNDS ? COUNT_OF(kinds) : 1;
    struct offset_queries queries = {0};
    size_t next = 0;

    for_each (row, &camera->rows)
        for (size_t i = 0; i < count && starts_partition(camera, row); i++)
            *list_add(&camera->scratch, &queries) =
                (struct offset_query){(*row)->at.topic, (*row)->at.partition, kinds[i]};
    if (!cluster_list_offsets(camera->cluster, &camera->scratch, &camera->snapshot->topics,
                              &queries, err))
        return false;
    for_each (row, &camera->rows) {
        next += starts_partition(camera, row) ? count : 0;
        take_answers(*row, &queries.items[next - count], count, &camera->snapshot->arena);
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

    gather_rows(&camera);

    bool ok = snapshot->topics.count || describe_topics(&camera, err);
    if (ok && details & SNAPSHOT_WHOLE_TOPICS)
        cover_topics(&camera);
    ok = ok && read_offsets(&camera, err);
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
