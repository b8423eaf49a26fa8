/* --describe --state: the coordinator, the assignor and the state. */
#include "cluster/groups.h"
#include "views.h"

enum {
    VERBOSE = 1 << 0,
};

struct state_row {
    const char *group;
    const char *type;
    const char *coordinator; /* the address and the id */
    const char *address;
    struct number coordinator_id;
    const char *assignor;
    const char *state;
    struct number epoch; /* librdkafka does not pass epochs on */
    struct number members;
};

#define CELL(member) TABLE_CELL(struct state_row, member)

static const struct column columns[] = {
    {"GROUP", NULL, CELL(group), .width = 15, .grows = true},
    {NULL, "type", CELL(type)},
    {"COORDINATOR (ID)", NULL, CELL(coordinator), .width = 25, .grows = true},
    {NULL, "coordinator", CELL(address)},
    {NULL, "coordinator_id", CELL(coordinator_id)},
    {"ASSIGNMENT-STRATEGY", "assignment_strategy", CELL(assignor), .width = 20},
    {"STATE", NULL, CELL(state), .width = 20},
    {"GROUP-EPOCH", NULL, CELL(epoch), .width = 15, .only = VERBOSE},
    {"TARGET-ASSIGNMENT-EPOCH", NULL, CELL(epoch), .width = 25, .only = VERBOSE},
    {"#MEMBERS", "members", CELL(members)},
    {0},
};

static struct state_row row_of(struct arena *arena, const struct group *group)
{
    const struct coordinator *node = &group->coordinator;

    if (group->fault)
        return (struct state_row){group->name};

    const char *address = arena_printf(arena, "%s:%d", node->host, node->port);
    return (struct state_row){
        .group = group->name,
        .type = group_type_name(group->type),
        .coordinator = arena_printf(arena, "%s  (%d)", address, node->id),
        .address = address,
        .coordinator_id = number_of(node->id),
        .assignor = group->assignor,
        .state = group_state_name(group->state),
        .members = number_of((int64_t)group->members.count),
    };
}

static void print_group(const struct scene *scene, const struct group *group)
{
    struct state_row row = row_of(scene->arena, group);

    view_print_table(scene,
                     &(struct table){columns, &row, 1, sizeof row, scene->verbose ? VERBOSE : 0});
}

static void add_json(const struct scene *scene, const struct group *group)
{
    struct state_row row = row_of(scene->arena, group);

    table_json_members(&scene->app->json, columns, &row, 0);
}

const struct view state_view = {GROUP_COORDINATOR, .print_group = print_group,
                                .add_json = add_json};
