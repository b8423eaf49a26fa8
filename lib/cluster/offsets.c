#include "cluster/offsets.h"

#include "cluster/admin.h"
#include "cluster/topics.h"

enum {
    PARTITIONS_PER_CALL = 200, /* librdkafka's merging of a reply is quadratic */
};

static const struct fault no_leader = {FAULT_OTHER, "LeaderNotAvailableException",
                                       "The partition has no leader."};

static int compare_partitions(const struct offset_query *a, const struct offset_query *b)
{
    int order = strcmp(a->topic, b->topic);

    return order ? order : compare64(a->partition, b->partition);
}

static int compare_questions(const struct offset_query *a, const struct offset_query *b)
{
    return a->kind != b->kind ? compare64(a->kind, b->kind) : compare64(a->time, b->time);
}

static int compare_queries(const void *a, const void *b)
{
    int order = compare_questions(a, b);

    return order ? order : compare_partitions(a, b);
}

/* A call has one isolation level, and names a partition only once. */
static bool fits(const void *previous, const void *next)
{
    return compare_questions(previous, next) == 0;
}

static int64_t spec_of(const struct offset_query *query)
{
    if (query->kind == OFFSET_AT_TIME)
        return max64(query->time, 0);
    return query->kind == OFFSET_START ? RD_KAFKA_OFFSET_SPEC_EARLIEST
                                       : RD_KAFKA_OFFSET_SPEC_LATEST;
}

static void send_queries(const struct admin_call *call)
{
    rd_kafka_topic_partition_list_t *list = rd_kafka_topic_partition_list_new((int)call->count);
    const struct offset_query *query = call->items[0];

    if (query->kind == OFFSET_STABLE_END)
        rd_kafka_AdminOptions_set_isolation_level(call->options,
                                                  RD_KAFKA_ISOLATION_LEVEL_READ_COMMITTED);
    for (size_t i = 0; i < call->count; i++) {
        query = call->items[i];
        rd_kafka_topic_partition_list_add(list, query->topic, query->partition)->offset =
            spec_of(query);
    }
    rd_kafka_ListOffsets(call->cluster->handle, list, call->options, call->queue);
    rd_kafka_topic_partition_list_destroy(list);
}

static void receive_offsets(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;
    const rd_kafka_ListOffsetsResultInfo_t **results =
        rd_kafka_ListOffsets_result_infos(rd_kafka_event_ListOffsets_result(reply), &count);

    for (size_t i = 0; i < call->count; i++) {
        const rd_kafka_topic_partition_t *result =
            i < count ? rd_kafka_ListOffsetsResultInfo_topic_partition(results[i]) : NULL;
        struct offset_query *query = call->items[i];

        /* For a leader that did not answer, librdkafka gives no offset and no error. */
        if (!result || (!result->err && result->offset == RD_KAFKA_OFFSET_INVALID))
            admin_settle(call, i, RD_KAFKA_RESP_ERR__TRANSPORT,
                         "The partition's leader did not answer.");
        else if (!result->err && result->offset < 0 && query->kind != OFFSET_AT_TIME)
            admin_settle(call, i, RD_KAFKA_RESP_ERR_OFFSET_NOT_AVAILABLE, NULL);
        else if (result->err ==
                 RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART) /* a new leader may not know yet */
            admin_settle(call, i, RD_KAFKA_RESP_ERR_NOT_LEADER_FOR_PARTITION, NULL);
        else if (admin_settle(call, i, result->err, NULL))
            query->offset = (struct number){result->offset >= 0, result->offset};
    }
}

/* The reason not to ask, or NULL. */
static const struct fault *obstacle(struct cluster *cluster, struct arena *arena,
                                    const struct topics *topics, const struct offset_query *query)
{
    const struct topic *topic = topics_find(topics, query->topic);
    const struct partition *partition = topic_partition(topic, query->partition);

    if (topic && topic->fault)
        return topic->fault;
    if (!partition)
        return client_fault(cluster, arena, RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART, NULL);
    return partition->leader == NO_LEADER ? &no_leader : NULL;
}

/* Describing the topics again also gives librdkafka their new leaders. */
static bool refresh_leaders(const struct admin_job *job, struct cluster *cluster,
                            struct arena *arena, struct error *err)
{
    const struct offset_queries queries = {job->items, job->count, job->count};
    struct strings names = {0};
    struct topics topics;

    for_each (query, &queries)
        if (fault_is(query->fault, FAULT_TRANSIENT))
            *list_add(arena, &names) = query->topic;
    if (!cluster_describe_topics(cluster, arena, &names, TOPIC_PARTITIONS, &topics, err))
        return false;
    for_each (query, &queries) {
        const struct fault *fault = fault_is(query->fault, FAULT_TRANSIENT)
                                        ? obstacle(cluster, arena, &topics, query)
                                        : NULL;

        if (fault)
            query->fault = fault;
    }
    return true;
}

bool cluster_list_offsets(struct cluster *cluster, struct arena *arena, const struct topics *topics,
                          struct offset_queries *queries, struct error *err)
{
    struct offset_queries distinct = {0};

    for_each (query, queries)
        *list_add(arena, &distinct) = *query;
    list_sort_unique(&distinct, compare_queries);
    for_each (query, &distinct) {
        query->offset = (struct number){0};
        query->fault = obstacle(cluster, arena, topics, query);
    }

    const struct admin_job job = {
        .op = RD_KAFKA_ADMIN_OP_LISTOFFSETS,
        ADMIN_ITEMS(distinct.items, distinct.count, fault),
        .per_call = PARTITIONS_PER_CALL,
        .send = send_queries,
        .receive = receive_offsets,
        .fits = fits,
        .refresh = refresh_leaders,
    };
    if (!admin_run(cluster, arena, &job, 1, err))
        return false;
    for_each (query, queries)
        *query = *list_find(&distinct, query, compare_queries);
    return true;
}
