#include "cluster/group_changes.h"

#include "cluster/admin.h"

static void send_delete(const struct admin_call *call)
{
    const struct group *group = call->items[0];
    rd_kafka_DeleteGroup_t *request = rd_kafka_DeleteGroup_new(group->name);

    rd_kafka_DeleteGroups(call->cluster->handle, &request, 1, call->options, call->queue);
    rd_kafka_DeleteGroup_destroy(request);
}

static void receive_deleted(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;
    const rd_kafka_group_result_t *result =
        rd_kafka_DeleteGroups_result_groups(rd_kafka_event_DeleteGroups_result(reply), &count)[0];

    admin_settle(call, 0, rd_kafka_error_code(rd_kafka_group_result_error(result)), NULL);
}

bool cluster_delete_groups(struct cluster *cluster, struct arena *arena, struct groups *groups,
                           struct error *err)
{
    const struct admin_job job = {.op = RD_KAFKA_ADMIN_OP_DELETEGROUPS,
                                  ADMIN_ITEMS(groups->items, groups->count, fault),
                                  .deed = "delete groups",
                                  .send = send_delete,
                                  .receive = receive_deleted};

    return admin_run(cluster, arena, &job, 1, err);
}

static bool has_nothing_to_send(const void *item)
{
    const struct group *group = item;

    for_each (row, &group->rows)
        if (!row->fault)
            return false;
    return true;
}

static rd_kafka_topic_partition_list_t *partitions_of(const struct group *group)
{
    rd_kafka_topic_partition_list_t *list =
        rd_kafka_topic_partition_list_new((int)group->rows.count);

    for_each (row, &group->rows)
        if (!row->fault)
            rd_kafka_topic_partition_list_add(list, row->at.topic, row->at.partition)->offset =
                number_or(row->commit, RD_KAFKA_OFFSET_INVALID);
    return list;
}

/* The broker reports trouble with the coordinator on each partition. The group is then resent. */
static void read_outcomes(const struct admin_call *call, const rd_kafka_group_result_t *result)
{
    const rd_kafka_topic_partition_list_t *list = rd_kafka_group_result_partitions(result);
    struct group *group = call->items[0];

    for (int i = 0; list && i < list->cnt; i++) {
        const rd_kafka_topic_partition_t *outcome = &list->elems[i];
        struct topic_partition at = {outcome->topic, outcome->partition};
        struct lag_row *row = list_find(&group->rows, &at, compare_topic_partitions);
        const struct fault *fault = client_fault(call->cluster, call->arena, outcome->err, NULL);

        if (fault_is(fault, FAULT_TRANSIENT))
            admin_settle(call, 0, outcome->err, NULL);
        else if (row)
            row->fault = fault;
    }
}

static void send_commits(const struct admin_call *call)
{
    const struct group *group = call->items[0];
    rd_kafka_topic_partition_list_t *list = partitions_of(group);
    rd_kafka_AlterConsumerGroupOffsets_t *request =
        rd_kafka_AlterConsumerGroupOffsets_new(group->name, list);

    rd_kafka_AlterConsumerGroupOffsets(call->cluster->handle, &request, 1, call->options,
                                       call->queue);
    rd_kafka_AlterConsumerGroupOffsets_destroy(request);
    rd_kafka_topic_partition_list_destroy(list);
}

static void receive_committed(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;

    read_outcomes(call, rd_kafka_AlterConsumerGroupOffsets_result_groups(
                            rd_kafka_event_AlterConsumerGroupOffsets_result(reply), &count)[0]);
}

bool cluster_set_commits(struct cluster *cluster, struct arena *arena, struct groups *groups,
                         struct error *err)
{
    const struct admin_job job = {.op = RD_KAFKA_ADMIN_OP_ALTERCONSUMERGROUPOFFSETS,
                                  ADMIN_ITEMS(groups->items, groups->count, fault),
                                  .deed = "reset offsets",
                                  .skips = has_nothing_to_send,
                                  .send = send_commits,
                                  .receive = receive_committed};

    return admin_run(cluster, arena, &job, 1, err);
}

static void send_delete_commits(const struct admin_call *call)
{
    const struct group *group = call->items[0];
    rd_kafka_topic_partition_list_t *list = partitions_of(group);
    rd_kafka_DeleteConsumerGroupOffsets_t *request =
        rd_kafka_DeleteConsumerGroupOffsets_new(group->name, list);

    rd_kafka_DeleteConsumerGroupOffsets(call->cluster->handle, &request, 1, call->options,
                                        call->queue);
    rd_kafka_DeleteConsumerGroupOffsets_destroy(request);
    rd_kafka_topic_partition_list_destroy(list);
}

static void receive_deleted_commits(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;

    read_outcomes(call, rd_kafka_DeleteConsumerGroupOffsets_result_groups(
                            rd_kafka_event_DeleteConsumerGroupOffsets_result(reply), &count)[0]);
}

bool cluster_delete_commits(struct cluster *cluster, struct arena *arena, struct groups *groups,
                            struct error *err)
{
    const struct admin_job job = {.op = RD_KAFKA_ADMIN_OP_DELETECONSUMERGROUPOFFSETS,
                                  ADMIN_ITEMS(groups->items, groups->count, fault),
                                  .deed = "delete offsets",
                                  .skips = has_nothing_to_send,
                                  .send = send_delete_commits,
                                  .receive = receive_deleted_commits};

    return admin_run(cluster, arena, &job, 1, err);
}
