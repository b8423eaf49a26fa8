#include "cluster/consumer/cursor.h"

#include "base/memory.h"

static int compare_cursors(const void *a, const void *b)
{
    const struct cursor *left = *(struct cursor *const *)a;
    const struct cursor *right = *(struct cursor *const *)b;
    int order = strcmp(left->topic, right->topic);

    return order ? order : compare64(left->partition, right->partition);
}

struct cursor *cursors_find(const struct cursors *cursors, const char *topic, int32_t partition)
{
    const struct cursor *key = &(struct cursor){.topic = topic, .partition = partition};
    struct cursor **found = list_find(cursors, &key, compare_cursors);

    return found ? *found : NULL;
}

struct cursor *cursors_add(struct cursors *cursors, struct cluster *cluster, struct arena *arena,
                           const struct read_range *range)
{
    struct cursor *cursor = ARENA_NEW(arena, struct cursor, 1);
    struct cursor **slot = list_add(arena, cursors);

    *cursor = (struct cursor){
        .topic = arena_strdup(arena, range->topic),
        .partition = range->partition,
        .start = range->start,
        .end = INT64_MAX,
        .handle = memory_check(rd_kafka_topic_new(cluster->handle, range->topic, NULL)),
    };
    cursor_move(cursor, range->start);
    for (; slot > cursors->items && compare_cursors(slot - 1, &cursor) > 0; slot--)
        slot[0] = slot[-1];
    *slot = cursor;
    return cursor;
}

void cursors_close(struct cursors *cursors)
{
    for_each (cursor, cursors)
        rd_kafka_topic_destroy((*cursor)->handle);
    cursors->count = 0;
}

void cursor_move(struct cursor *cursor, int64_t offset)
{
    cursor->next = cursor->written = (struct position){offset, -1};
    cursor->out_of_range = false;
}

rd_kafka_topic_partition_list_t *cursors_list(const struct cursors *cursors,
                                              bool (*wanted)(const struct cursor *))
{
    rd_kafka_topic_partition_list_t *list = rd_kafka_topic_partition_list_new((int)cursors->count);

    for_each (cursor, cursors)
        if (wanted(*cursor))
            rd_kafka_topic_partition_list_add(list, (*cursor)->topic, (*cursor)->partition)
                ->offset = (*cursor)->next.offset;
    return list;
}

bool cursor_is_active(const struct cursor *cursor)
{
    return cursor->active;
}
