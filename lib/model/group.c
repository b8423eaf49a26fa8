#include "model/group.h"

#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static const char *const state_names[] = {
    [GROUP_STATE_UNKNOWN] = "Unknown",
    [GROUP_PREPARING_REBALANCE] = "PreparingRebalance",
    [GROUP_COMPLETING_REBALANCE] = "CompletingRebalance",
    [GROUP_STABLE] = "Stable",
    [GROUP_DEAD] = "Dead",
    [GROUP_EMPTY] = "Empty",
    [GROUP_RECONCILING] = "Assigning/Reconciling",
};

static const char *const type_names[] = {
    [GROUP_TYPE_UNKNOWN] = "Unknown",
    [GROUP_CLASSIC] = "Classic",
    [GROUP_CONSUMER] = "Consumer",
};

int compare_topic_partitions(const void *a, const void *b)
{
    const struct topic_partition *left = a;
    const struct topic_partition *right = b;
    int order = left->topic == right->topic ? 0 : strcmp(left->topic, right->topic);

    return order ? order : compare64(left->partition, right->partition);
}

const struct group *groups_find(const struct groups *groups, const char *name)
{
    return list_find(groups, &name, compare_names);
}

const struct lag_row *group_row(const struct group *group, struct topic_partition at)
{
    return group ? list_find(&group->rows, &at, compare_topic_partitions) : NULL;
}

static void merge_rows(struct group *group, const struct lag_rows *more, struct arena *arena)
{
    for_each (row, more)
        *list_add(arena, &group->rows) = *row;
    if (more->count)
        list_sort_unique(&group->rows, compare_topic_partitions);
}

void group_join_members(struct group *group, struct arena *arena)
{
    struct lag_rows uncommitted = {0};

    for_each (member, &group->members) {
        for_each (at, &member->assignment) {
            struct lag_row *row = list_find(&group->rows, at, compare_topic_partitions);

            if (row)
                row->owner = member;
            else
                *list_add(arena, &uncommitted) = (struct lag_row){.at = *at, .owner = member};
        }
    }
    merge_rows(group, &uncommitted, arena);
}

void group_cover_topics(struct group *group, const struct topics *topics, struct arena *arena)
{
    struct lag_rows missing = {0};

    for_each (row, &group->rows) {
        bool first = row == group->rows.items || !text_equal(row[-1].at.topic, row->at.topic);
        const struct topic *topic = first ? topics_find(topics, row->at.topic) : NULL;

        for (size_t i = 0; topic && i < topic->partitions.count; i++) {
            struct topic_partition at = {row->at.topic, (int32_t)i};

            if (!group_row(group, at))
                list_add(arena, &missing)->at = at;
        }
    }
    merge_rows(group, &missing, arena);
}

bool group_has_gaps(const struct group *group)
{
    for_each (row, &group->rows)
        if (row->fault)
            return true;
    return group->fault != NULL;
}

bool group_is_rebalancing(const struct group *group)
{
    return group->state == GROUP_PREPARING_REBALANCE ||
           group->state == GROUP_COMPLETING_REBALANCE || group->state == GROUP_RECONCILING;
}

/* Java's hash of the UTF-16 units, without its sign. */
uint32_t group_hash(const char *name)
{
    uint32_t hash = 0;

    while (*name) {
        uint32_t point = text_take_code_point(&name);

        if (point > 0xffff) {
            hash = 31 * hash + 0xd7c0 + (point >> 10);
            point = 0xdc00 + (point & 0x3ff);
        }
        hash = 31 * hash + point;
    }
    return (hash >> 31 ? -hash : hash) & INT32_MAX;
}

const char *group_state_name(enum group_state state)
{
    return state_names[state];
}

const char *group_type_name(enum group_type type)
{
    return type_names[type];
}

/* 0 if the name is not there. */
static size_t index_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, names[i]) == 0)
            return i;
    return 0;
}

enum group_state group_state_parse(const char *name)
{
    if (strcasecmp(name, "Assigning") == 0 || strcasecmp(name, "Reconciling") == 0)
        return GROUP_RECONCILING;
    return (enum group_state)index_of(name, state_names, COUNT_OF(state_names));
}

enum group_type group_type_parse(const char *name)
{
    return (enum group_type)index_of(name, type_names, COUNT_OF(type_names));
}

struct number row_lag(const struct lag_row *row)
{
    if (!row->commit.known || !row->end.known)
        return (struct number){0};
    return number_of(row->end.value - row->commit.value);
}

int64_t row_position(const struct lag_row *row)
{
    return max64(row->commit.value, row->start.value);
}

int64_t row_backlog(const struct lag_row *row)
{
    if (!row->commit.known || row->fault)
        return 0;
    return max64(0, row->stable_end.value - row_position(row));
}

const char *topic_partition_text(struct arena *arena, struct topic_partition at)
{
    return at.partition == WHOLE_TOPIC ? at.topic
                                       : arena_printf(arena, "%s-%d", at.topic, at.partition);
}
