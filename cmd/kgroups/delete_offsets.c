#include "cluster/group_changes.h"
#include "cluster/topics.h"
#include "kgroups.h"
#include "model/partition_choice.h"
#include "output/table.h"

struct outcome {
    const char *topic;
    struct number partition; /* absent for a topic that could not be described */
    const char *status;
    bool deleted;
    const struct fault *fault;
};

struct outcomes LIST_OF(struct outcome);

#define CELL(member) TABLE_CELL(struct outcome, member)

static const struct column columns[] = {
    {"TOPIC", "topic", CELL(topic), .width = 15, .grows = true},
    {"PARTITION", "partition", CELL(partition), .width = 10},
    {"STATUS", NULL, CELL(status), .width = 15},
    {NULL, "deleted", CELL(deleted)},
    {0},
};

static struct outcomes outcomes_of(struct arena *arena, const struct group *group)
{
    struct outcomes outcomes = {0};

    for_each (row, &group->rows) {
        const struct fault *fault = row->fault ? row->fault : group->fault;

        *list_add(arena, &outcomes) = (struct outcome){
            .topic = row->at.topic,
            .partition = {row->at.partition != WHOLE_TOPIC, row->at.partition},
            .status = fault ? arena_printf(arena, "Error: org.apache.kafka.common.errors.%s: %s",
                                           fault->exception, fault->message)
                            : "Successful",
            .deleted = !fault,
            .fault = fault,
        };
    }
    return outcomes;
}

static void print_text(struct app *app, const struct group *group, const struct outcomes *outcomes)
{
    if (!group_has_gaps(group))
        output_line(&app->out, arena_printf(&app->arena,
                                            "Request succeeded for deleting offsets from group %s.",
                                            group->name));
    buffer_add_char(&app->out.text, '\n');
    table_print(&app->out, &(struct table){columns, TABLE_ROWS(outcomes)});
}

static void print_json(struct app *app, const struct group *group, const struct outcomes *outcomes)
{
    groups_json_begin(app);
    groups_json_begin_group(app, group);
    json_begin_array(&app->json, "offsets");
    for_each (outcome, outcomes) {
        json_begin_object(&app->json, NULL);
        table_json_members(&app->json, columns, outcome, 0);
        groups_json_end_item(app, outcome->fault);
    }
    json_end_array(&app->json);
    groups_json_end_item(app, group->fault);
    groups_json_end(app, NULL);
}

static bool succeeded(const struct group *group, struct error *err)
{
    if (group->fault)
        return error_fail(err, "could not delete offsets of group '%s'", group->name) ||
               fault_explain(group->fault, err);
    for_each (row, &group->rows)
        if (row->fault)
            return error_fail(err, "Encountered some partition-level error") ||
                   fault_explain(row->fault, err);
    return true;
}

bool groups_delete_offsets(struct app *app, const void *arguments, struct error *err)
{
    const struct groups_args *args = arguments;
    struct group group = {.name = args->groups.items[0]};
    struct topic_partitions choice;
    struct topics topics;

    if (args->groups.count > 1)
        return error_usage(err, "--delete-offsets takes only one --group");
    if (!partition_choice_parse(&app->arena, &args->topics, &choice, err) ||
        !groups_connect(app, args, FOR_GROUPS, err))
        return false;

    struct strings names = partition_choice_topics(&app->arena, &choice);
    if (!cluster_describe_topics(app->cluster, &app->arena, &names, TOPIC_PARTITIONS, &topics, err))
        return false;
    group.rows = partition_choice_rows(&app->arena, &choice, &topics);
    if (!cluster_delete_commits(app->cluster, &app->arena, &(struct groups){&group, 1, 1}, err))
        return false;

    struct outcomes outcomes = outcomes_of(&app->arena, &group);
    (args->common.json ? print_json : print_text)(app, &group, &outcomes);
    return succeeded(&group, err);
}
