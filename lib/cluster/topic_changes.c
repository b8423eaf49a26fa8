#include "cluster/topic_changes.h"

#include "base/cancel.h"
#include "base/clock.h"
#include "base/memory.h"
#include "cluster/admin.h"
#include "cluster/topics.h"

enum {
    TOPICS_PER_CALL = 100,
    SPREAD_LIMIT_MS = 5000,
};

static struct topic_change *change_of(const struct admin_call *call, size_t index)
{
    return call->items[index];
}

/* A job without a deed only checks. */
static rd_kafka_AdminOptions_t *options_of(const struct admin_call *call)
{
    rd_kafka_AdminOptions_set_validate_only(call->options, !call->job->deed, NULL, 0);
    return call->options;
}

static rd_kafka_NewTopic_t *new_topic(const struct topic_change *change)
{
    const struct replica_assignment *assignment = &change->assignment;
    rd_kafka_NewTopic_t *topic = memory_check(rd_kafka_NewTopic_new(
        change->name, (int)number_or(change->partitions, -1),
        assignment->count ? -1 : (int)number_or(change->replication_factor, -1), NULL, 0));

    for_each (ids, assignment)
        rd_kafka_NewTopic_set_replica_assignment(topic, (int32_t)(ids - assignment->items),
                                                 ids->items, ids->count, NULL, 0);
    for_each (config, &change->configs)
        rd_kafka_NewTopic_set_config(topic, config->key, config->value);
    return topic;
}

static void send_create(const struct admin_call *call)
{
    rd_kafka_NewTopic_t *topics[TOPICS_PER_CALL];

    for (size_t i = 0; i < call->count; i++)
        topics[i] = new_topic(change_of(call, i));
    rd_kafka_CreateTopics(call->cluster->handle, topics, call->count, options_of(call),
                          call->queue);
    rd_kafka_NewTopic_destroy_array(topics, call->count);
}

static rd_kafka_NewPartitions_t *new_partitions(const struct topic_change *change)
{
    const struct replica_assignment *assignment = &change->assignment;
    rd_kafka_NewPartitions_t *partitions = memory_check(
        rd_kafka_NewPartitions_new(change->name, (size_t)change->partitions.value, NULL, 0));

    for_each (ids, assignment)
        rd_kafka_NewPartitions_set_replica_assignment(
            partitions, (int32_t)(ids - assignment->items), ids->items, ids->count, NULL, 0);
    return partitions;
}

static void send_grow(const struct admin_call *call)
{
    rd_kafka_NewPartitions_t *topics[TOPICS_PER_CALL];

    for (size_t i = 0; i < call->count; i++)
        topics[i] = new_partitions(change_of(call, i));
    rd_kafka_CreatePartitions(call->cluster->handle, topics, call->count, options_of(call),
                              call->queue);
    rd_kafka_NewPartitions_destroy_array(topics, call->count);
}

static rd_kafka_ConfigResource_t *new_configs(const struct topic_change *change)
{
    rd_kafka_ConfigResource_t *resource =
        rd_kafka_ConfigResource_new(RD_KAFKA_RESOURCE_TOPIC, change->name);

    for_each (config, &change->configs)
        rd_kafka_error_destroy(rd_kafka_ConfigResource_add_incremental_config(
            resource, config->key,
            config->value ? RD_KAFKA_ALTER_CONFIG_OP_TYPE_SET
                          : RD_KAFKA_ALTER_CONFIG_OP_TYPE_DELETE,
            config->value));
    return resource;
}

static void send_configure(const struct admin_call *call)
{
    rd_kafka_ConfigResource_t *topics[TOPICS_PER_CALL];

    for (size_t i = 0; i < call->count; i++)
        topics[i] = new_configs(change_of(call, i));
    rd_kafka_IncrementalAlterConfigs(call->cluster->handle, topics, call->count, options_of(call),
                                     call->queue);
    rd_kafka_ConfigResource_destroy_array(topics, call->count);
}

static void send_delete(const struct admin_call *call)
{
    rd_kafka_DeleteTopic_t *topics[TOPICS_PER_CALL];

    for (size_t i = 0; i < call->count; i++)
        topics[i] = rd_kafka_DeleteTopic_new(change_of(call, i)->name);
    rd_kafka_DeleteTopics(call->cluster->handle, topics, call->count, call->options, call->queue);
    rd_kafka_DeleteTopic_destroy_array(topics, call->count);
}

static const rd_kafka_topic_result_t **results_of(const struct admin_call *call,
                                                  rd_kafka_event_t *reply, size_t *count)
{
    if (call->job->op == RD_KAFKA_ADMIN_OP_CREATETOPICS)
        return rd_kafka_CreateTopics_result_topics(reply, count);
    if (call->job->op == RD_KAFKA_ADMIN_OP_CREATEPARTITIONS)
        return rd_kafka_CreatePartitions_result_topics(reply, count);
    return rd_kafka_DeleteTopics_result_topics(reply, count);
}

static void receive_results(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;
    const rd_kafka_topic_result_t **results = results_of(call, reply, &count);

    for (size_t i = 0; i < call->count; i++) {
        if (i >= count || !results[i])
            admin_settle(call, i, RD_KAFKA_RESP_ERR__PARTIAL, NULL);
        else
            admin_settle(call, i, rd_kafka_topic_result_error(results[i]),
                         rd_kafka_topic_result_error_string(results[i]));
    }
}

/* librdkafka has checked that the reply names each topic once. */
static void receive_configured(const struct admin_call *call, rd_kafka_event_t *reply)
{
    size_t count = 0;
    const rd_kafka_ConfigResource_t **results =
        rd_kafka_IncrementalAlterConfigs_result_resources(reply, &count);

    for (size_t i = 0; i < count; i++)
        admin_settle(call, i, rd_kafka_ConfigResource_error(results[i]),
                     rd_kafka_ConfigResource_error_string(results[i]));
}

struct step {
    rd_kafka_admin_op_t op;
    const char *deed;
    void (*send)(const struct admin_call *call);
    void (*receive)(const struct admin_call *call, rd_kafka_event_t *reply);
};

static const struct step creating = {RD_KAFKA_ADMIN_OP_CREATETOPICS, "create topics", send_create,
                                     receive_results};
static const struct step growing = {RD_KAFKA_ADMIN_OP_CREATEPARTITIONS, "alter topics", send_grow,
                                    receive_results};
static const struct step configuring = {RD_KAFKA_ADMIN_OP_INCREMENTALALTERCONFIGS, "alter topics",
                                        send_configure, receive_configured};
static const struct step deleting = {RD_KAFKA_ADMIN_OP_DELETETOPICS, "delete topics", send_delete,
                                     receive_results};

struct work {
    struct cluster *cluster;
    struct arena *arena;
    enum topic_deed deed;
    struct topic_changes *changes;
};

static bool run_step(const struct work *work, const struct step *step, bool dry_run,
                     struct error *err)
{
    const struct admin_job job = {
        .op = step->op,
        ADMIN_ITEMS(work->changes->items, work->changes->count, fault),
        .per_call = TOPICS_PER_CALL,
        .deed = dry_run ? NULL : step->deed,
        .send = step->send,
        .receive = step->receive,
    };

    return admin_run(work->cluster, work->arena, &job, 1, err);
}

/* Added partitions cannot be taken back, so they come last, and are checked before anything
 * changes. */
static bool alter(const struct work *work, bool dry_run, struct error *err)
{
    bool grows = work->changes->items[0].partitions.known;

    if (work->changes->items[0].configs.count == 0)
        return run_step(work, &growing, dry_run, err);
    if (grows && !run_step(work, &growing, true, err))
        return false;
    return run_step(work, &configuring, dry_run, err) &&
           (!grows || dry_run || run_step(work, &growing, false, err));
}

static bool is_pending(const struct work *work, struct arena *arena)
{
    bool reconfigured = work->deed == TOPIC_ALTER && work->changes->items[0].configs.count > 0;
    struct strings names = {0};
    struct topic_views views;
    struct error ignored; /* the change itself was made */

    for_each (change, work->changes)
        if (!change->fault)
            *list_add(arena, &names) = change->name;
    if (names.count == 0 ||
        !cluster_survey_topics(work->cluster, arena, &names,
                               TOPIC_PARTITIONS | (reconfigured ? TOPIC_CONFIGS : 0), &views,
                               &ignored))
        return false;
    for_each (view, &views)
        for_each (change, work->changes)
            if (!change->fault &&
                topic_change_is_pending(work->deed, change, topics_find(view, change->name)))
                return true;
    return false;
}

/*
 * The controller answers before the brokers have heard of a change. The next command of a script
 * starts within milliseconds, and would otherwise see the topic as it was.
 */
static void await_spread(const struct work *work)
{
    int64_t usual_timeout_ms = work->cluster->config.timeout_ms;
    int64_t deadline = clock_ms() + SPREAD_LIMIT_MS;
    struct arena arena = {0};

    cluster_set_timeout(work->cluster, SPREAD_LIMIT_MS);
    for (int64_t pause_ms = 1; is_pending(work, &arena); pause_ms *= 2)
        if (clock_ms() >= deadline || !cancel_sleep(clock_left_ms(deadline, (int)pause_ms)))
            break;
    cluster_set_timeout(work->cluster, usual_timeout_ms);
    arena_free(&arena);
}

static bool apply(const struct work *work, bool dry_run, struct error *err)
{
    if (work->deed == TOPIC_CREATE)
        return run_step(work, &creating, dry_run, err);
    if (work->deed == TOPIC_ALTER)
        return alter(work, dry_run, err);
    return dry_run || run_step(work, &deleting, false, err); /* Kafka cannot check a deletion */
}

bool cluster_change_topics(struct cluster *cluster, struct arena *arena, enum topic_deed deed,
                           struct topic_changes *changes, bool dry_run, struct error *err)
{
    const struct work work = {cluster, arena, deed, changes};

    if (changes->count == 0)
        return true;
    if (!apply(&work, dry_run, err))
        return false;
    if (!dry_run)
        await_spread(&work);
    return true;
}
