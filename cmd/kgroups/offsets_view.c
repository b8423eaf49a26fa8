/* --describe --offsets: a row for each partition. */
#include "cluster/snapshot.h"
#include "views.h"

enum {
    VERBOSE = 1 << 0,
};

struct offsets_row {
    const char *group;
    struct lag_row row;
    struct number lag;
    struct member owner;
};

#define CELL(member) TABLE_CELL(struct offsets_row, member)

static const struct column columns[] = {
    {"GROUP", NULL, CELL(group), .width = 15, .grows = true},
    {"TOPIC", "topic", CELL(row.at.topic), .width = 15, .grows = true},
    {"PARTITION", "partition", CELL(row.at.partition), .width = 10},
    {"LEADER-EPOCH", "leader_epoch", CELL(row.leader_epoch), .width = 15, .only = VERBOSE},
    {"CURRENT-OFFSET", "current_offset", CELL(row.commit), .width = 15},
    {"LOG-END-OFFSET", "log_end_offset", CELL(row.end), .width = 15},
    {"LAG", "lag", CELL(lag), .width = 15},
    {"CONSUMER-ID", "consumer_id", CELL(owner.id), .width = 15, .grows = true},
    {"HOST", "host", CELL(owner.host), .width = 15, .grows = true},
    {"CLIENT-ID", "client_id", CELL(owner.client_id)},
    {0},
};

static struct offsets_row row_of(const struct group *group, const struct lag_row *row)
{
    return (struct offsets_row){group->name, *row, row_lag(row),
                                row->owner ? *row->owner : (struct member){0}};
}

static void print_group(const struct scene *scene, const struct group *group)
{
    struct arena arena = {0};
    struct LIST_OF(struct offsets_row) rows = {0};

    for_each (row, &group->rows)
        *list_add(&arena, &rows) = row_of(group, row);
    if (rows.count)
        view_print_table(scene, &(struct table){columns, TABLE_ROWS(&rows),
                                                .views = scene->verbose ? VERBOSE : 0});
    arena_free(&arena);
}

static void add_json(const struct scene *scene, const struct group *group)
{
    struct json *json = &scene->app->json;
    struct group_history past = {0};

    if (scene->history)
        past = history_of_group(scene->history, group->name);
    json_begin_array(json, "offsets");
    for_each (row, &group->rows) {
        struct offsets_row cells = row_of(group, row);

        json_begin_object(json, NULL);
        table_json_members(json, columns, &cells, VERBOSE);
        if (scene->history) {
            struct course course = course_of_row(&past, row->at);

            board_add_flow_json(json, &course);
        }
        groups_json_end_item(scene->app, row->fault);
    }
    json_end_array(json);
}

const struct view offsets_view = {SNAPSHOT_LAG, print_group, board_print_partitions, add_json};
