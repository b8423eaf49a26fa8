#include "cluster/groups.h"

#include "base/memory.h"
#include "base/text.h"
#include "cluster/admin.h"
#include "cluster/topics.h"

enum {
    MANY_GROUPS = 10, /* librdkafka remembers about so many coordinators */
};

static enum group_type type_of(rd_kafka_consumer_group_type_t type)
{
    return group_type_parse(rd_kafka_consumer_group_type_name(type));
}

/* The only states that librdkafka has no name for are two of KIP-848's. */
static enum group_state state_of(rd_kafka_consumer_group_state_t state, enum group_type type)
{
    if (state == RD_KAFKA_CONSUMER_GROUP_STATE_UNKNOWN && type == GROUP_CONSUMER)
        return GROUP_RECONCILING;
    return group_state_parse(rd_kafka_consumer_group_state_name(state));
}

static void send_list(const struct admin_call *call)
{
    rd_kafka_ListConsumerGroups(call->cluster->handle, call->options, call->queue);
}

static void receive_list(const struct admin_call *call, rd_kafka_event_t *reply)
{
    const rd_kafka_ListConsumerGroups_result_t *result =
        rd_kafka_event_ListConsumerGroups_result(reply);
    struct group_listing *listing = call->items[0];
    size_t count = 0;
    const rd_kafka_ConsumerGroupListing_t **listed =
        rd_kafka_ListConsumerGroups_result_valid(result, &count);

    listing->groups = (struct groups){ARENA_NEW(call->arena, struct group, count), count, count};
    for (size_t i = 0; i < count; i++) {
        struct group *group = &listing->groups.items[i];

        group->name = arena_strdup(call->arena, rd_kafka_ConsumerGroupListing_group_id(listed[i]));
        group->type = type_of(rd_kafka_ConsumerGroupListing_type(listed[i]));
        group->state = state_of(rd_kafka_ConsumerGroupListing_state(listed[i]), group->type);
    }
    /* While a coordinator moves, two brokers may list the same group. */
    list_sort_unique(&listing->groups, compare_names);

    const rd_kafka_error_t **errors = rd_kafka_ListConsumerGroups_result_errors(result, &count);
    if (count)
        admin_settle_error(call, 0, errors[0]);
}

bool cluster_list_groups(struct cluster *cluster, struct arena *arena,
                         struct group_listing *listing, struct error *err)
{
    const struct admin_job job = {.op = RD_KAFKA_ADMIN_OP_LISTCONSUMERGROUPS,
                                  ADMIN_ITEMS(listing, 1, fault),
                                  .send = send_list,
                                  .receive = receive_list};

    *listing = (struct group_listing){0};
    return admin_run(cluster, arena, &job, 1, err);
}

bool cluster_choose_groups(struct cluster *cluster, struct arena *arena,
                           const struct strings *names, struct group_listing *listing,
                           struct error *err)
{
    if (!names->count)
        return cluster_list_groups(cluster, arena, listing, err);
    *listing = (struct group_listing){0};
    for_each (name, names)
        list_add(arena, &listing->groups)->name = *name;
    list_sort_unique(&listing->groups, compare_names);
    return true;
}

static bool is_listed_as_empty(const void *group)
{
    return ((const struct group *)group)->state == GROUP_EMPTY;
}

/*
 * librdkafka asks who a group's coordinator is before each request. It is the leader of the group's
 * partition of the offsets topic, which is the job's context if known. A retry does ask.
 */
static void aim_at_coordinator(const struct admin_call *call, const struct fault *earlier)
{
    const struct topic *offsets = call->job->context;
    const struct group *group = call->items[0];

    if (earlier || !offsets || !offsets->partitions.count)
        return;

    int32_t leader =
        offsets->partitions.items[group_hash(group->name) % offsets->partitions.count].leader;
    if (leader != NO_LEADER)
        rd_kafka_AdminOptions_set_broker(call->options, leader, NULL, 0);
}

/* librdkafka sends a request for each group anyway, and merges the replies in quadratic time. */
static void send_describe(const struct admin_call *call)
{
    struct group *group = call->items[0];

    aim_at_coordinator(call, group->fault);
    rd_kafka_DescribeConsumerGroups(call->cluster->handle, &group->name, 1, call->options,
                                    call->queue);
}

/* Neighbours share one copy of their topic's name. */
static struct topic_partition
copy_partition(struct arena *arena, const rd_kafka_topic_partition_t *from, const char **last_topic)
{
    if (!text_equal(*last_topic, from->topic))
        *last_topic = arena_strdup(arena, from->topic);
    return (struct topic_partition){*last_topic, from->partition};
}

static struct topic_partitions copy_assignment(struct arena *arena,
                                               const rd_kafka_MemberAssignment_t *assignment)
{
    const rd_kafka_topic_partition_list_t *list =
        assignment ? rd_kafka_MemberAssignment_partitions(assignment) : NULL;
    struct topic_partitions copy = {0};
    const char *topic = NULL;

    for (int i = 0; list && i < list->cnt; i++)
        *list_add(arena, &copy) = copy_partition(arena, &list->elems[i], &topic);
    list_sort_unique(&copy, compare_topic_partitions);
    return copy;
}

static struct member copy_member(struct arena *arena, const rd_kafka_MemberDescription_t *member)
{
    return (struct member){
        .id = arena_strdup(arena, rd_kafka_MemberDescription_consumer_id(member)),
        .instance_id = arena_strdup(arena, rd_kafka_MemberDescription_group_instance_id(member)),
        .client_id = arena_strdup(arena, rd_kafka_MemberDescription_client_id(member)),
        .host = arena_strdup(arena, rd_kafka_MemberDescription_host(member)),
        .assignment = copy_assignment(arena, rd_kafka_MemberDescription_assignment(member)),
        .target = copy_assignment(arena, rd_kafka_MemberDescription_target_assignment(member)),
    };
}

static void read_description(struct arena *arena, const rd_kafka_ConsumerGroupDescription_t *from,
                             struct group *group)
{
    const rd_kafka_Node_t *node = rd_kafka_ConsumerGroupDescription_coordinator(from);
    const char *assignor = rd_kafka_ConsumerGroupDescription_partition_assignor(from);

    group->type = type_of(rd_kafka_ConsumerGroupDescription_type(from));
    group->state = state_of(rd_kafka_ConsumerGroupDescription_state(from), group->type);
    group->assignor = assignor && *assignor ? arena_strdup(arena, assignor) : NULL;
    group->coordinator = (struct coordinator){.id = rd_kafka_Node_id(node),
                                              .host = arena_strdup(arena, rd_kafka_Node_host(node)),
                                              .port = rd_kafka_Node_port(node)};
    for (size_t i = 0; i < rd_kafka_ConsumerGroupDescription_member_count(from); i++)
        *list_add(arena, &group->members) =
            copy_member(arena, rd_kafka_ConsumerGroupDescription_member(from, i));
    list_sort(&group->members, compare_names);
}

static void receive_description(const struct admin_call *call, rd_kafka_event_t *reply)
{
    struct group *group = call->items[0];
    size_t count = 0;
    const rd_kafka_ConsumerGroupDescription_t *description =
        rd_kafka_DescribeConsumerGroups_result_groups(
            rd_kafka_event_DescribeConsumerGroups_result(reply), &count)[0];
    const rd_kafka_error_t *error = rd_kafka_ConsumerGroupDescription_error(description);

    /* Only for a group of another kind, such as Connect's, does librdkafka's text say more. */
    if (rd_kafka_error_code(error) == RD_KAFKA_RESP_ERR__INVALID_ARG)
        admin_settle_error(call, 0, error);
    else if (admin_settle(call, 0, rd_kafka_error_code(error), NULL))
        read_description(call->arena, description, group);
    if (group->state == GROUP_DEAD)
        admin_settle(call, 0, RD_KAFKA_RESP_ERR_GROUP_ID_NOT_FOUND,
                     arena_printf(call->arena, "Group %s not found.", group->name));
}

static void send_list_commits(const struct admin_call *call)
{
    const struct group *group = call->items[0];
    rd_kafka_ListConsumerGroupOffsets_t *request =
        rd_kafka_ListConsumerGroupOffsets_new(group->name, NULL);

    aim_at_coordinator(call, group->commits_fault);
    rd_kafka_ListConsumerGroupOffsets(call->cluster->handle, &request, 1, call->options,
                                      call->queue);
    rd_kafka_ListConsumerGroupOffsets_destroy(request);
}

static struct number unless_negative(int64_t value)
{
    return (struct number){value >= 0, value};
}

static void receive_commits(const struct admin_call *call, rd_kafka_event_t *reply)
{
    struct group *group = call->items[0];
    size_t count = 0;
    const rd_kafka_topic_partition_list_t *commits =
        rd_kafka_group_result_partitions(rd_kafka_ListConsumerGroupOffsets_result_groups(
            rd_kafka_event_ListConsumerGroupOffsets_result(reply), &count)[0]);
    const char *topic = NULL;

    count = commits ? (size_t)commits->cnt : 0;
    group->rows = (struct lag_rows){ARENA_NEW(call->arena, struct lag_row, count), 0, count};
    for (size_t i = 0; i < count && admin_settle(call, 0, commits->elems[i].err, NULL); i++) {
        const rd_kafka_topic_partition_t *commit = &commits->elems[i];

        *list_add(call->arena, &group->rows) = (struct lag_row){
            .at = copy_partition(call->arena, commit, &topic),
            .commit = unless_negative(commit->offset),
            .leader_epoch = unless_negative(rd_kafka_topic_partition_get_leader_epoch(commit)),
        };
    }
    list_sort(&group->rows, compare_topic_partitions);
}

bool cluster_describe_groups(struct cluster *cluster, struct arena *arena, struct groups *groups,
                             unsigned details, struct error *err)
{
    const char *name = "__consumer_offsets";
    struct topics offsets = {0};

    if (groups->count > MANY_GROUPS &&
        !cluster_describe_topics(cluster, arena, &(struct strings){&name, 1, 1}, TOPIC_PARTITIONS,
                                 &offsets, err))
        return false;

    const struct admin_job jobs[] = {
        {.op = RD_KAFKA_ADMIN_OP_DESCRIBECONSUMERGROUPS,
         ADMIN_ITEMS(groups->items, groups->count, fault),
         .skips = details & GROUP_COORDINATOR ? NULL : is_listed_as_empty,
         .context = offsets.items,
         .send = send_describe,
         .receive = receive_description},
        {.op = RD_KAFKA_ADMIN_OP_LISTCONSUMERGROUPOFFSETS,
         ADMIN_ITEMS(groups->items, details & GROUP_COMMITS ? groups->count : 0, commits_fault),
         .context = offsets.items,
         .send = send_list_commits,
         .receive = receive_commits},
    };

    if (!admin_run(cluster, arena, jobs, COUNT_OF(jobs), err))
        return false;
    for_each (group, groups) {
        if (group->fault || group->commits_fault)
            *group = (struct group){.name = group->name,
                                    .fault = group->fault ? group->fault : group->commits_fault};
        else if (details & GROUP_COMMITS)
            group_join_members(group, arena);
    }
    return true;
}
