/* --create, --alter and --delete: each plans its changes, and apply() does the rest. */
#include <inttypes.h>

#include "base/text.h"
#include "cluster/topic_changes.h"
#include "cluster/topics.h"
#include "ktopics.h"

static const char *const verbs[] = {
    [TOPIC_CREATE] = "create",
    [TOPIC_ALTER] = "alter",
    [TOPIC_DELETE] = "delete",
};

/* The fault, unless the user said that it is none. */
static const struct fault *failure_of(const struct topics_args *args,
                                      const struct topic_change *change)
{
    bool excused = (args->if_not_exists && fault_is(change->fault, FAULT_EXISTS)) ||
                   (args->if_exists && fault_is(change->fault, FAULT_MISSING));

    return excused ? NULL : change->fault;
}

static void print_plan(struct buffer *text, enum topic_deed deed, const struct topic_change *change)
{
    buffer_printf(text, "Would %s topic %s.\n", verbs[deed], change->name);
    if (change->partitions.known)
        buffer_printf(text, "\tPartitionCount: %" PRId64 "\n", change->partitions.value);
    if (change->replication_factor.known)
        buffer_printf(text, "\tReplicationFactor: %" PRId64 "\n", change->replication_factor.value);
    for_each (config, &change->configs) {
        if (config->value)
            buffer_printf(text, "\tSet: %s=%s\n", config->key, config->value);
        else
            buffer_printf(text, "\tUnset: %s\n", config->key);
    }
}

/* Apache's tool says nothing after adding partitions or deleting. */
static void print_done(struct buffer *text, enum topic_deed deed, const struct topic_change *change)
{
    if (deed == TOPIC_CREATE)
        buffer_printf(text, "Created topic %s.\n", change->name);
    else if (change->configs.count > 0)
        buffer_printf(text, "Completed updating config for topic %s.\n", change->name);
}

static void json_change(struct app *app, const struct topics_args *args, enum topic_deed deed,
                        const struct topic_change *change)
{
    struct json *json = &app->json;

    json_begin_object(json, NULL);
    json_text(json, "topic", change->name);
    json_bool(json, "changed", !change->fault);
    if (deed != TOPIC_DELETE) {
        json_number(json, "partition_count", change->partitions);
        json_number(json, "replication_factor", change->replication_factor);
        json_begin_object(json, "configs");
        for_each (config, &change->configs)
            json_text(json, config->key, config->value);
        json_end_object(json);
    }
    app_json_fault(app, failure_of(args, change));
    json_end_object(json);
}

static void print_json(struct app *app, const struct topics_args *args, enum topic_deed deed,
                       const struct topic_changes *changes)
{
    json_begin_object(&app->json, NULL);
    json_bool(&app->json, "dry_run", args->dry_run);
    json_begin_array(&app->json, "topics");
    for_each (change, changes)
        json_change(app, args, deed, change);
    json_end_array(&app->json);
    json_end_object(&app->json);
}

static bool apply(struct app *app, const struct topics_args *args, enum topic_deed deed,
                  struct topic_changes *changes, struct error *err)
{
    if (!cluster_change_topics(app->cluster, &app->arena, deed, changes, args->dry_run, err))
        return false;
    if (args->common.json)
        print_json(app, args, deed, changes);
    for_each (change, changes) {
        if (failure_of(args, change))
            report_topic(app, verbs[deed], change->name, change->fault);
        else if (!change->fault && !args->common.json)
            (args->dry_run ? print_plan : print_done)(&app->out.text, deed, change);
    }
    return true;
}

static bool parse_change(struct app *app, const struct topics_args *args,
                         struct topic_change *change, struct error *err)
{
    *change = (struct topic_change){
        .name = args->topic,
        .partitions = args->partitions,
        .replication_factor = args->replication_factor,
    };
    return replica_assignment_parse(&change->assignment, args->replica_assignment, &app->arena,
                                    err) &&
           topic_configs_parse(&change->configs, &args->configs, &app->arena, err);
}

bool topics_create(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct topic_change change;

    if (args->replica_assignment && args->partitions.known)
        return error_usage(err,
                           "--replica-assignment and --partitions cannot be specified together");
    if (!parse_change(app, args, &change, err) || !app_connect(app, FOR_TOPICS, err))
        return false;
    if (change.assignment.count > 0) {
        change.partitions = number_of((int64_t)change.assignment.count);
        change.replication_factor = number_of((int64_t)change.assignment.items[0].count);
    }
    /* The broker judges all other names. These it would echo altered, which spoils its reply. */
    if (!text_is_utf8(slice_of(change.name)))
        change.fault = fault_new(&app->arena, FAULT_OTHER, "InvalidTopicException",
                                 "Topic name is invalid: it is not UTF-8");
    if (strpbrk(change.name, "._"))
        app_say(app, "WARNING: Due to limitations in metric names, topics with a period ('.') or "
                     "underscore ('_') could collide. To avoid issues it is best to use either, "
                     "but not both.");
    return apply(app, args, TOPIC_CREATE, &(struct topic_changes){&change, 1, 1}, err);
}

static bool parse_alteration(struct app *app, const struct topics_args *args,
                             struct topic_change *change, struct error *err)
{
    if (!parse_change(app, args, change, err))
        return false;
    for_each (name, &args->deleted_configs) {
        if (pairs_get(&change->configs, *name))
            return error_usage(err, "%s is given to both --config and --delete-config", *name);
        pairs_set(&app->arena, &change->configs, *name, NULL);
    }
    if (!change->partitions.known && (args->replica_assignment || change->configs.count == 0))
        return error_usage(err, "Missing required argument --partitions") ||
               error_hint(err, "--alter takes --partitions, --config or --delete-config.");
    return true;
}

/* The assignment names every partition, and the broker wants only those that are added. */
static const struct fault *keep_added(struct app *app, const struct topic *topic,
                                      struct topic_change *change)
{
    struct replica_assignment *assignment = &change->assignment;
    int64_t existing = (int64_t)topic->partitions.count;
    int64_t wanted = change->partitions.value - existing;
    int64_t given = max64((int64_t)assignment->count - existing, 0);

    if (assignment->count == 0 || wanted <= 0)
        *assignment = (struct replica_assignment){0};
    else if (given == wanted)
        *assignment = (struct replica_assignment){assignment->items + existing, (size_t)given};
    else
        return fault_new(&app->arena, FAULT_OTHER, "InvalidReplicaAssignmentException",
                         "Attempted to add %" PRId64 " additional partition(s), but only %" PRId64
                         " assignment(s) were specified.",
                         wanted, given);
    return NULL;
}

/* The broker removes a mistyped setting without complaint. */
static const struct fault *check_removals(struct app *app, const struct topic *topic,
                                          const struct topic_change *change)
{
    for_each (config, &change->configs)
        if (!config->value && !list_find(&topic->configs, &config->key, compare_names))
            return topic->configs_fault
                       ? topic->configs_fault
                       : fault_new(&app->arena, FAULT_OTHER, "InvalidConfigurationException",
                                   "Unknown topic config name: %s", config->key);
    return NULL;
}

bool topics_alter(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct topic_changes changes = {0};
    struct topic_change wanted;
    struct topics topics;

    if (!parse_alteration(app, args, &wanted, err) ||
        !select_topics(app, args, TO_CHANGE, args->deleted_configs.count ? TOPIC_CONFIGS : 0,
                       &topics, err))
        return false;
    for_each (topic, &topics) {
        struct topic_change *change = list_add(&app->arena, &changes);

        *change = wanted;
        change->name = topic->name;
        change->fault = topic->fault ? topic->fault : keep_added(app, topic, change);
        if (!change->fault)
            change->fault = check_removals(app, topic, change);
    }
    return apply(app, args, TOPIC_ALTER, &changes, err);
}

bool topics_delete(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct topic_changes changes = {0};
    struct topics topics;

    if (!select_topics(app, args, TO_CHANGE, 0, &topics, err))
        return false;
    for_each (topic, &topics)
        *list_add(&app->arena, &changes) =
            (struct topic_change){.name = topic->name, .fault = topic->fault};
    return apply(app, args, TOPIC_DELETE, &changes, err);
}
