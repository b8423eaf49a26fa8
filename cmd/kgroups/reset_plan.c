#include <inttypes.h>

#include "base/text.h"
#include "cluster/offsets.h"
#include "cluster/snapshot.h"
#include "cluster/topics.h"
#include "model/partition_choice.h"
#include "reset.h"

/* The group of --to-group is read along with the others. */
static bool read_groups(struct reset *reset, struct error *err)
{
    const struct groups_args *args = reset->args;
    struct strings names = {0};

    for_each (name, &args->groups)
        *list_add(&reset->app->arena, &names) = *name;
    if (args->to_group)
        *list_add(&reset->app->arena, &names) = args->to_group;
    if (!cluster_take_snapshot(reset->app->cluster, &names, GROUP_MEMBERS | GROUP_COMMITS,
                               &reset->before, err))
        return false;
    reset->plan.fault = reset->before.fault;
    if (!args->to_group)
        return true;

    const struct fault *fault = groups_find(&reset->before.groups, args->to_group)->fault;
    return !fault || error_fail(err, "could not copy the commits of group '%s'", args->to_group) ||
           fault_explain(fault, err);
}

static void refuse(struct reset *reset, const struct group *group, const char *exception,
                   const char *message)
{
    const struct fault *fault =
        fault_new(&reset->app->arena, FAULT_OTHER, exception, "%s", message);

    *list_add(&reset->app->arena, &reset->refused) = (struct group){group->name, .fault = fault};
}

/* The group whose commits the new offsets build on, or NULL. */
static const struct group *source_of(const struct reset *reset, const struct group *group)
{
    if (reset->args->from_file)
        return groups_find(&reset->file, group->name);
    return reset->args->to_group ? groups_find(&reset->before.groups, reset->args->to_group)
                                 : group;
}

static struct lag_rows rows_to_reset(struct reset *reset, const struct group *source,
                                     const struct lag_rows *chosen)
{
    struct lag_rows rows = {0};

    for_each (row, chosen->count ? chosen : &source->rows) {
        const struct lag_row *base = group_row(source, row->at);
        struct number commit = base ? base->commit : (struct number){0};

        if (commit.known || row->fault || reset->target.kind != RESET_TO_COPY)
            *list_add(&reset->plan.arena, &rows) =
                (struct lag_row){.at = row->at, .commit = commit, .fault = row->fault};
        else
            app_warn(reset->app, "group '%s' has no commit on %s, so that is left as it is",
                     source->name, topic_partition_text(&reset->plan.arena, row->at));
    }
    return rows;
}

/* A group that does not exist can be given its first commits, if the partitions are named. */
static void plan_group(struct reset *reset, const struct group *group,
                       const struct lag_rows *chosen)
{
    struct arena *arena = &reset->plan.arena;
    const struct group *source = source_of(reset, group);
    bool is_new = fault_is(group->fault, FAULT_MISSING);

    if (!source && reset->args->all_groups)
        return;
    if (is_new && source == group && chosen->count)
        app_warn(reset->app, "group '%s' does not exist; a reset creates it", group->name);
    if (!source)
        refuse(reset, group, "IllegalArgumentException",
               arena_printf(arena, "No reset plan for group %s found", group->name));
    else if (is_new && source == group && !chosen->count)
        refuse(reset, group, group->fault->exception, group->fault->message);
    else if (group->fault && !is_new)
        *list_add(arena, &reset->plan.groups) = *group;
    else if (!is_new && group->state != GROUP_EMPTY)
        refuse(reset, group, "GroupNotEmptyException",
               arena_printf(arena,
                            "Assignments can only be reset if the group '%s' is inactive, but the "
                            "current state is %s.",
                            group->name, group_state_name(group->state)));
    else
        *list_add(arena, &reset->plan.groups) =
            (struct group){group->name, .rows = rows_to_reset(reset, source, chosen)};
}

static bool choose_rows(struct reset *reset, struct error *err)
{
    struct snapshot *plan = &reset->plan;
    struct strings names = partition_choice_topics(&plan->arena, &reset->choice);

    if (!cluster_describe_topics(reset->app->cluster, &plan->arena, &names, TOPIC_PARTITIONS,
                                 &plan->topics, err))
        return false;

    struct lag_rows chosen = partition_choice_rows(&plan->arena, &reset->choice, &plan->topics);
    for_each (group, &reset->before.groups)
        if (!text_equal(group->name, reset->args->to_group))
            plan_group(reset, group, &chosen);
    return true;
}

/* This follows the ends, so a record that arrives between the two is not skipped. */
static bool look_up_time(struct reset *reset, struct error *err)
{
    struct snapshot *plan = &reset->plan;
    struct offset_queries queries = {0};
    size_t next = 0;

    for_each (group, &plan->groups)
        for_each (row, &group->rows)
            *list_add(&plan->arena, &queries) = (struct offset_query){
                row->at.topic, row->at.partition, OFFSET_AT_TIME, reset->target.amount};
    if (!cluster_list_offsets(reset->app->cluster, &plan->arena, &plan->topics, &queries, err))
        return false;
    for_each (group, &plan->groups) {
        for_each (row, &group->rows) {
            const struct offset_query *query = &queries.items[next++];

            row->commit = query->offset;
            row->fault = row->fault ? row->fault : query->fault;
        }
    }
    return true;
}

static void decide_row(struct reset *reset, struct lag_row *row)
{
    struct reset_step step = reset_decide(reset->target, row);

    row->commit = step.offset;
    row->fault = step.fault;
    if (step.remark == RESET_NONE_SINCE)
        app_warn(reset->app,
                 "Partition %d from topic %s is empty. Falling back to latest known offset.",
                 row->at.partition, row->at.topic);
    else if (step.remark != RESET_AS_WANTED)
        app_warn(reset->app,
                 "New offset (%" PRId64 ") is %s offset for topic partition %s. Value will be set "
                 "to %" PRId64,
                 step.wanted,
                 step.remark == RESET_RAISED ? "lower than earliest" : "higher than latest",
                 topic_partition_text(&reset->plan.arena, row->at), step.offset.value);
}

bool reset_make_plan(struct reset *reset, struct error *err)
{
    if (!groups_connect(reset->app, reset->args, FOR_GROUPS, err) || !read_groups(reset, err) ||
        !choose_rows(reset, err) ||
        !cluster_complete_snapshot(reset->app->cluster, SNAPSHOT_ENDS | SNAPSHOT_BOUNDS,
                                   &reset->plan, err) ||
        (reset->target.kind == RESET_TO_TIME && !look_up_time(reset, err)))
        return false;
    for_each (group, &reset->plan.groups)
        for_each (row, &group->rows)
            decide_row(reset, row);
    return true;
}
