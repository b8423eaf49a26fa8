/* --describe, and its filters for partitions in poor health. */
#include "cluster/topics.h"
#include "ktopics.h"

static bool filters_health(const struct topics_args *args)
{
    return args->under_replicated || args->unavailable || args->under_min_isr || args->at_min_isr;
}

static struct number min_isr_of(const struct topic *topic)
{
    return topic_config_number(topic, "min.insync.replicas");
}

static bool shows_partition(const struct topics_args *args, const struct topic *topic,
                            const struct partition *partition)
{
    struct number min_isr = min_isr_of(topic);
    int64_t isr = (int64_t)partition->isr.count;
    bool leaderless = partition->leader == NO_LEADER;

    if (!filters_health(args))
        return true;
    return (args->under_replicated && partition->isr.count < partition->replicas.count) ||
           (args->unavailable && leaderless) ||
           (args->under_min_isr && (leaderless || isr < number_or(min_isr, 0))) ||
           (args->at_min_isr && min_isr.known && isr == min_isr.value);
}

static bool has_overrides(const struct topic *topic)
{
    for_each (config, &topic->configs)
        if (!config->is_default)
            return true;
    return false;
}

/* A topic with a fault might have passed any filter, so it is kept. */
static bool shows_topic(const struct topics_args *args, const struct topic *topic)
{
    if (topic->fault || topic->configs_fault)
        return true;
    if (args->with_overrides)
        return has_overrides(topic);
    for_each (partition, &topic->partitions)
        if (shows_partition(args, topic, partition))
            return true;
    return false;
}

static size_t replication_factor_of(const struct topic *topic)
{
    return topic->partitions.count > 0 ? topic->partitions.items[0].replicas.count : 0;
}

/* librdkafka cannot ask for the eligible leader replicas, but the controller keeps none while the
 * ISR is large enough. Apache's tool does not ask for them by id either. */
static const char *eligible_leaders(bool by_id, const struct topic *topic,
                                    const struct partition *partition)
{
    int64_t enough =
        min64(number_or(min_isr_of(topic), INT64_MAX), (int64_t)partition->replicas.count);

    return !by_id && (int64_t)partition->isr.count >= enough ? "" : "N/A";
}

static void print_heading(struct output *out, const struct topic *topic)
{
    const char *separator = "";

    buffer_add_text(&out->text, "Topic: ");
    output_name(out, topic->name);
    if (topic->id)
        buffer_printf(&out->text, "\tTopicId: %s", topic->id);
    buffer_printf(&out->text, "\tPartitionCount: %zu\tReplicationFactor: %zu\tConfigs: %s",
                  topic->partitions.count, replication_factor_of(topic),
                  topic->configs_fault ? "-" : "");
    for_each (config, &topic->configs) {
        if (config->is_default)
            continue;
        buffer_add_text(&out->text, separator);
        output_name(out, config->name);
        buffer_add_char(&out->text, '=');
        output_name(out, config->value ? config->value : "null");
        separator = ",";
    }
    buffer_add_char(&out->text, '\n');
}

static void print_ids(struct buffer *text, const char *label, const struct broker_ids *ids)
{
    buffer_add_text(text, label);
    for_each (id, ids) {
        if (id != ids->items)
            buffer_add_char(text, ',');
        buffer_add_int(text, *id);
    }
}

static void print_partition(struct output *out, bool by_id, const struct topic *topic,
                            const struct partition *partition)
{
    const char *eligible = eligible_leaders(by_id, topic, partition);

    buffer_add_text(&out->text, "\tTopic: ");
    output_name(out, topic->name);
    buffer_printf(&out->text, "\tPartition: %d\tLeader: ", partition->id);
    if (partition->leader == NO_LEADER)
        buffer_add_text(&out->text, "none");
    else
        buffer_add_int(&out->text, partition->leader);
    print_ids(&out->text, "\tReplicas: ", &partition->replicas);
    print_ids(&out->text, "\tIsr: ", &partition->isr);
    buffer_printf(&out->text, "\tElr: %s\tLastKnownElr: %s\n", eligible, eligible);
}

static void print_text(struct output *out, const struct topics_args *args,
                       const struct topic *topic)
{
    if (!filters_health(args))
        print_heading(out, topic);
    if (!args->with_overrides)
        for_each (partition, &topic->partitions)
            if (shows_partition(args, topic, partition))
                print_partition(out, selects_by_id(args), topic, partition);
}

static void json_ids(struct json *json, const char *key, const struct broker_ids *ids)
{
    json_begin_array(json, key);
    for_each (id, ids)
        json_int(json, NULL, *id);
    json_end_array(json);
}

static void json_partition(struct json *json, const struct partition *partition)
{
    json_begin_object(json, NULL);
    json_int(json, "partition", partition->id);
    json_number(json, "leader", (struct number){partition->leader != NO_LEADER, partition->leader});
    json_ids(json, "replicas", &partition->replicas);
    json_ids(json, "isr", &partition->isr);
    json_end_object(json);
}

static void json_configs(struct json *json, const struct topic *topic)
{
    if (topic->fault || topic->configs_fault) {
        json_absent(json, "configs");
        return;
    }
    json_begin_object(json, "configs");
    for_each (config, &topic->configs)
        if (!config->is_default)
            json_text(json, config->name, config->value);
    json_end_object(json);
}

static void json_topic(struct app *app, const struct topics_args *args, const struct topic *topic)
{
    struct json *json = &app->json;

    json_begin_object(json, NULL);
    json_text(json, "topic", topic->name);
    json_text(json, "topic_id", topic->id);
    json_bool(json, "internal", topic_is_internal(topic->name));
    json_number(json, "partition_count",
                (struct number){!topic->fault, (int64_t)topic->partitions.count});
    json_number(json, "replication_factor",
                (struct number){!topic->fault, (int64_t)replication_factor_of(topic)});
    json_configs(json, topic);
    json_begin_array(json, "partitions");
    for_each (partition, &topic->partitions)
        if (shows_partition(args, topic, partition))
            json_partition(json, partition);
    json_end_array(json);
    app_json_fault(app, topic->fault ? topic->fault : topic->configs_fault);
    json_end_object(json);
}

static void print_topics(struct app *app, const struct topics_args *args,
                         const struct topics *topics)
{
    if (!args->common.json) {
        for_each (topic, topics)
            if (!topic->fault && shows_topic(args, topic))
                print_text(&app->out, args, topic);
        return;
    }
    json_begin_object(&app->json, NULL);
    json_begin_array(&app->json, "topics");
    for_each (topic, topics)
        if (shows_topic(args, topic))
            json_topic(app, args, topic);
    json_end_array(&app->json);
    json_end_object(&app->json);
}

bool topics_describe(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct topics topics;

    if (args->if_exists && !args->topic && !args->topic_id)
        return error_usage(err, "--topic or --topic-id is required to describe a topic") ||
               error_hint(err, "Leave out --if-exists to describe them all.");
    if (!select_topics_or_id(app, args, args->offsets ? 0 : TOPIC_CONFIGS, &topics, err))
        return false;
    if (args->offsets)
        return print_offsets(app, &topics, err);

    print_topics(app, args, &topics);
    for_each (topic, &topics) {
        if (topic->fault)
            report_topic(app, "describe", topic->name, topic->fault);
        else if (topic->configs_fault)
            report_topic(app, "read the settings of", topic->name, topic->configs_fault);
    }
    return true;
}
