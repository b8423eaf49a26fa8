/* --describe --members: a row for each member. */
#include "base/text.h"
#include "cluster/groups.h"
#include "views.h"

enum {
    BRIEF = 1 << 0,
    VERBOSE = 1 << 1,
    STATIC = 1 << 2,
};

struct member_row {
    const char *group;
    struct member member;
    const char *instance_id; /* blank rather than absent */
    int64_t partitions;
    struct number epoch; /* librdkafka does not pass epochs on */
    const char *assignment;
    const char *target;
};

#define CELL(member) TABLE_CELL(struct member_row, member)

static const struct column columns[] = {
    {"GROUP", NULL, CELL(group), .width = 15, .grows = true},
    {"CONSUMER-ID", "consumer_id", CELL(member.id), .width = 15, .grows = true},
    {"GROUP-INSTANCE-ID", NULL, CELL(instance_id), .width = 17, .grows = true, .only = STATIC},
    {NULL, "group_instance_id", CELL(member.instance_id)},
    {"HOST", "host", CELL(member.host), .width = 15, .grows = true},
    {"CLIENT-ID", "client_id", CELL(member.client_id), .width = 15, .grows = true},
    {"#PARTITIONS", "partitions", CELL(partitions), .width = 16, .only = BRIEF},
    {"#PARTITIONS", NULL, CELL(partitions), .width = 15, .only = VERBOSE},
    {"CURRENT-EPOCH", NULL, CELL(epoch), .width = 15, .only = VERBOSE},
    {"CURRENT-ASSIGNMENT", NULL, CELL(assignment), .width = 20, .grows = true, .only = VERBOSE},
    {"TARGET-EPOCH", NULL, CELL(epoch), .width = 15, .only = VERBOSE},
    {"TARGET-ASSIGNMENT", NULL, CELL(target), .width = 20, .grows = true, .only = VERBOSE},
    {0},
};

/* "a-b:2;a:0,1", sorted with the colon as Apache does. NULL for no partitions. */
static const char *assignment_text(struct arena *arena, const struct topic_partitions *partitions)
{
    struct strings topics = {0};
    struct buffer text = {0};

    for_each (at, partitions) {
        if (!text.size)
            buffer_printf(&text, "%s:", at->topic);
        buffer_add_int(&text, at->partition);
        if (at + 1 < partitions->items + partitions->count && text_equal(at[1].topic, at->topic))
            buffer_add_char(&text, ',');
        else
            *list_add(arena, &topics) = buffer_finish(&text, arena);
    }
    list_sort(&topics, compare_names);
    return topics.count ? text_join(arena, &topics, ";") : NULL;
}

static struct member_row row_of(struct arena *arena, const struct group *group,
                                const struct member *member)
{
    return (struct member_row){
        .group = group->name,
        .member = *member,
        .instance_id = member->instance_id ? member->instance_id : "",
        .partitions = (int64_t)member->assignment.count,
        .assignment = assignment_text(arena, &member->assignment),
        .target = assignment_text(arena, &member->target),
    };
}

static void print_group(const struct scene *scene, const struct group *group)
{
    struct LIST_OF(struct member_row) rows = {0};
    unsigned views = scene->verbose ? VERBOSE : BRIEF;

    for_each (member, &group->members) {
        *list_add(scene->arena, &rows) = row_of(scene->arena, group, member);
        views |= member->instance_id ? STATIC : 0;
    }
    view_print_table(scene, &(struct table){columns, TABLE_ROWS(&rows), .views = views});
}

static void add_partitions_json(struct json *json, const char *key,
                                const struct topic_partitions *partitions)
{
    json_begin_array(json, key);
    for_each (at, partitions)
        groups_json_partition(json, *at);
    json_end_array(json);
}

static void add_json(const struct scene *scene, const struct group *group)
{
    struct json *json = &scene->app->json;

    json_begin_array(json, "members");
    for_each (member, &group->members) {
        struct member_row row = row_of(scene->arena, group, member);

        json_begin_object(json, NULL);
        table_json_members(json, columns, &row, BRIEF);
        add_partitions_json(json, "assignment", &member->assignment);
        add_partitions_json(json, "target_assignment", &member->target);
        json_end_object(json);
    }
    json_end_array(json);
}

const struct view members_view = {GROUP_MEMBERS, .print_group = print_group, .add_json = add_json};
