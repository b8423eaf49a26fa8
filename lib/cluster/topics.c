#include "cluster/topics.h"

#include <endian.h>

#include "cluster/admin.h"

enum {
    TOPICS_PER_CALL = 250, /* librdkafka's merging of a reply is quadratic */
};

struct jobs LIST_OF(struct admin_job);

static int compare_partitions(const void *a, const void *b)
{
    return compare64(((const struct partition *)a)->id, ((const struct partition *)b)->id);
}

static struct broker_ids copy_ids(struct arena *arena, const int32_t *ids, int count)
{
    struct broker_ids copy = {0};

    for (int i = 0; i < count; i++)
        *list_add(arena, &copy) = ids[i];
    return copy;
}

static struct topic copy_topic(struct arena *arena, const rd_kafka_metadata_topic_t *listed)
{
    struct topic topic = {.name = arena_strdup(arena, listed->topic)};

    for (int i = 0; i < listed->partition_cnt; i++) {
        const rd_kafka_metadata_partition_t *partition = &listed->partitions[i];

        *list_add(arena, &topic.partitions) = (struct partition){
            .id = partition->id,
            .leader = partition->leader,
            .replicas = copy_ids(arena, partition->replicas, partition->replica_cnt),
            .isr = copy_ids(arena, partition->isrs, partition->isr_cnt),
        };
    }
    list_sort(&topic.partitions, compare_partitions);
    return topic;
}

bool cluster_list_topics(struct cluster *cluster, struct arena *arena, struct topics *topics,
                         struct error *err)
{
    const rd_kafka_metadata_t *metadata = client_metadata(cluster, NULL, err);

    if (!metadata)
        return false;
    *topics = (struct topics){0};
    for (int i = 0; i < metadata->topic_cnt; i++) {
        struct topic topic = copy_topic(arena, &metadata->topics[i]);

        topic.fault = client_fault(cluster, arena, metadata->topics[i].err, NULL);
        *list_add(arena, topics) = topic;
    }
    list_sort(topics, compare_names);
    rd_kafka_metadata_destroy(metadata);
    return true;
}

static const char *name_of(const struct admin_call *call, size_t index)
{
    return ((const struct topic *)call->items[index])->name;
}

static void aim(const struct admin_call *call)
{
    const int32_t *broker = call->job->context;

    if (broker)
        rd_kafka_AdminOptions_set_broker(call->options, *broker, NULL, 0);
}

static void send_describe(const struct admin_call *call)
{
    const char *names[TOPICS_PER_CALL];

    for (size_t i = 0; i < call->count; i++)
        names[i] = name_of(call, i);
    rd_kafka_TopicCollection_t *collection =
        rd_kafka_TopicCollection_of_topic_names(names, call->count);
    aim(call);
    rd_kafka_DescribeTopics(call->cluster->handle, collection, call->options, call->queue);
    rd_kafka_TopicCollection_destroy(collection);
}

typedef const rd_kafka_Node_t **nodes_fn(const rd_kafka_TopicPartitionInfo_t *, size_t *count);

static struct broker_ids ids_of(struct arena *arena, const rd_kafka_TopicPartitionInfo_t *partition,
                                nodes_fn *get)
{
    struct broker_ids ids = {0};
    size_t count = 0;
    const rd_kafka_Node_t **nodes = get(partition, &count);

    for (size_t i = 0; i < count; i++)
        *list_add(arena, &ids) = rd_kafka_Node_id(nodes[i]);
    return ids;
}

static void read_description(struct arena *arena, const rd_kafka_TopicDescription_t *description,
                             struct topic *topic)
{
    const rd_kafka_Uuid_t *id = rd_kafka_TopicDescription_topic_id(description);
    const uint64_t halves[] = {htobe64((uint64_t)rd_kafka_Uuid_most_significant_bits(id)),
                               htobe64((uint64_t)rd_kafka_Uuid_least_significant_bits(id))};
    size_t count = 0;
    const rd_kafka_TopicPartitionInfo_t **partitions =
        rd_kafka_TopicDescription_partitions(description, &count);

    if (halves[0] || halves[1])
        topic->id = topic_id_text(arena, (struct slice){(const char *)halves, sizeof halves});
    for (size_t i = 0; i < count; i++) {
        const rd_kafka_Node_t *leader = rd_kafka_TopicPartitionInfo_leader(partitions[i]);

        /* A leader without an address is not among the live brokers. */
        *list_add(arena, &topic->partitions) = (struct partition){
            .id = rd_kafka_TopicPartitionInfo_partition(partitions[i]),
            .leader = leader && rd_kafka_Node_host(leader) ? rd_kafka_Node_id(leader) : NO_LEADER,
            .replicas = ids_of(arena, partitions[i], rd_kafka_TopicPartitionInfo_replicas),
            .isr = ids_of(arena, partitions[i], rd_kafka_TopicPartitionInfo_isr),
        };
    }
    list_sort(&topic->partitions, compare_partitions);
}

static void receive_descriptions(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;
    const rd_kafka_TopicDescription_t **descriptions =
        rd_kafka_DescribeTopics_result_topics(rd_kafka_event_DescribeTopics_result(reply), &count);

    for (size_t i = 0; i < call->count; i++) {
        if (i >= count || !descriptions[i])
            admin_settle(call, i, RD_KAFKA_RESP_ERR__PARTIAL, NULL);
        else if (admin_settle_error(call, i, rd_kafka_TopicDescription_error(descriptions[i])))
            read_description(call->arena, descriptions[i], call->items[i]);
    }
}

static void send_describe_configs(const struct admin_call *call)
{
    rd_kafka_ConfigResource_t *resources[TOPICS_PER_CALL];

    for (size_t i = 0; i < call->count; i++)
        resources[i] = rd_kafka_ConfigResource_new(RD_KAFKA_RESOURCE_TOPIC, name_of(call, i));
    aim(call);
    rd_kafka_DescribeConfigs(call->cluster->handle, resources, call->count, call->options,
                             call->queue);
    rd_kafka_ConfigResource_destroy_array(resources, call->count);
}

static void read_configs(struct arena *arena, const rd_kafka_ConfigResource_t *resource,
                         struct topic *topic)
{
    size_t count = 0;
    const rd_kafka_ConfigEntry_t **entries = rd_kafka_ConfigResource_configs(resource, &count);

    for (size_t i = 0; i < count; i++)
        *list_add(arena, &topic->configs) = (struct topic_config){
            .name = arena_strdup(arena, rd_kafka_ConfigEntry_name(entries[i])),
            .value = arena_strdup(arena, rd_kafka_ConfigEntry_value(entries[i])),
            .is_default =
                rd_kafka_ConfigEntry_source(entries[i]) == RD_KAFKA_CONFIG_SOURCE_DEFAULT_CONFIG,
            .is_override = rd_kafka_ConfigEntry_source(entries[i]) ==
                           RD_KAFKA_CONFIG_SOURCE_DYNAMIC_TOPIC_CONFIG,
        };
    list_sort(&topic->configs, compare_names);
}

static void receive_configs(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;
    const rd_kafka_ConfigResource_t **resources = rd_kafka_DescribeConfigs_result_resources(
        rd_kafka_event_DescribeConfigs_result(reply), &count);

    for (size_t i = 0; i < call->count; i++) {
        if (i >= count || !resources[i])
            admin_settle(call, i, RD_KAFKA_RESP_ERR__PARTIAL, NULL);
        else if (admin_settle(call, i, rd_kafka_ConfigResource_error(resources[i]),
                              rd_kafka_ConfigResource_error_string(resources[i])))
            read_configs(call->arena, resources[i], call->items[i]);
    }
}

static struct topics name_topics(struct cluster *cluster, struct arena *arena,
                                 const struct strings *names)
{
    struct topics topics = {0};

    for_each (name, names) {
        /* librdkafka would fail the whole call for an empty name. */
        const struct fault *fault =
            client_fault(cluster, arena,
                         topic_name_is_legal(*name) ? RD_KAFKA_RESP_ERR_NO_ERROR
                                                    : RD_KAFKA_RESP_ERR_TOPIC_EXCEPTION,
                         NULL);

        *list_add(arena, &topics) = (struct topic){
            .name = arena_strdup(arena, *name), .fault = fault, .configs_fault = fault};
    }
    list_sort_unique(&topics, compare_names);
    return topics;
}

/* `broker` is the one to ask, or NULL for any. */
static void add_jobs(struct arena *arena, struct jobs *jobs, const struct topics *topics,
                     unsigned details, const int32_t *broker)
{
    *list_add(arena, jobs) = (struct admin_job){
        .op = RD_KAFKA_ADMIN_OP_DESCRIBETOPICS,
        ADMIN_ITEMS(topics->items, details & TOPIC_PARTITIONS ? topics->count : 0, fault),
        .per_call = TOPICS_PER_CALL,
        .context = broker,
        .send = send_describe,
        .receive = receive_descriptions,
    };
    *list_add(arena, jobs) = (struct admin_job){
        .op = RD_KAFKA_ADMIN_OP_DESCRIBECONFIGS,
        ADMIN_ITEMS(topics->items, details & TOPIC_CONFIGS ? topics->count : 0, configs_fault),
        .per_call = TOPICS_PER_CALL,
        .context = broker,
        .send = send_describe_configs,
        .receive = receive_configs,
    };
}

bool cluster_describe_topics(struct cluster *cluster, struct arena *arena,
                             const struct strings *names, unsigned details, struct topics *topics,
                             struct error *err)
{
    struct jobs jobs = {0};

    *topics = name_topics(cluster, arena, names);
    add_jobs(arena, &jobs, topics, details, NULL);
    return admin_run(cluster, arena, jobs.items, jobs.count, err);
}

struct roster {
    struct broker_ids brokers;
    const struct fault *fault;
};

static void send_roster(const struct admin_call *call)
{
    rd_kafka_DescribeCluster(call->cluster->handle, call->options, call->queue);
}

static void receive_roster(const struct admin_call *call, rd_kafka_event_t *reply)
{
    struct roster *roster = call->items[0];
    size_t count = 0;
    const rd_kafka_Node_t **nodes = rd_kafka_DescribeCluster_result_nodes(reply, &count);

    for (size_t i = 0; i < count; i++)
        *list_add(call->arena, &roster->brokers) = rd_kafka_Node_id(nodes[i]);
}

bool cluster_survey_topics(struct cluster *cluster, struct arena *arena,
                           const struct strings *names, unsigned details, struct topic_views *views,
                           struct error *err)
{
    struct roster roster = {0};
    struct jobs jobs = {0};
    const struct admin_job roll_call = {
        .op = RD_KAFKA_ADMIN_OP_DESCRIBECLUSTER,
        ADMIN_ITEMS(&roster, 1, fault),
        .send = send_roster,
        .receive = receive_roster,
    };

    if (!admin_run(cluster, arena, &roll_call, 1, err))
        return false;
    if (roster.fault)
        return error_fail(err, "could not list the brokers") || fault_explain(roster.fault, err);
    *views = (struct topic_views){0};
    for_each (broker, &roster.brokers) {
        struct topics *view = list_add(arena, views);

        *view = name_topics(cluster, arena, names);
        add_jobs(arena, &jobs, view, details, broker);
    }
    return admin_run(cluster, arena, jobs.items, jobs.count, err);
}
