/* From --topic and --topic-id to the topics that they mean. */
#include "base/text.h"
#include "cluster/topics.h"
#include "ktopics.h"
#include "model/topic_filter.h"

#define NO_TOPIC_ID "AAAAAAAAAAAAAAAAAAAAAA"

struct selection {
    struct app *app;
    const struct topics_args *args;
    enum intent intent;
    struct topic_filter filter;
};

static bool is_spared(const struct selection *selection, const char *name)
{
    return topic_is_internal(name) &&
           (selection->args->exclude_internal ||
            (selection->intent == TO_CHANGE && !topic_filter_names(&selection->filter, name)));
}

/* Every topic of the cluster that the filter matches, or without --topic every one. */
static bool list_matches(const struct selection *selection, struct strings *names,
                         struct error *err)
{
    struct app *app = selection->app;
    struct topics topics;

    if (!cluster_list_topics(app->cluster, &app->arena, &topics, err))
        return false;
    for_each (topic, &topics) {
        bool matches = true;

        if (selection->args->topic &&
            !topic_filter_match(&selection->filter, topic->name, &matches, err))
            return false;
        if (matches && !is_spared(selection, topic->name))
            *list_add(&app->arena, names) = topic->name;
    }
    return true;
}

/* Names that were spelled out may not exist: finding that out here would cost a round trip. */
static bool list_candidates(const struct selection *selection, struct strings *names,
                            struct error *err)
{
    for_each (name, &selection->filter.names)
        if (!is_spared(selection, *name))
            *list_add(&selection->app->arena, names) = *name;
    return (selection->args->topic && !selection->filter.regex) ||
           list_matches(selection, names, err);
}

static bool find_names(struct selection *selection, bool must_exist, struct strings *names,
                       struct error *err)
{
    struct app *app = selection->app;
    const char *topic = selection->args->topic;

    *names = (struct strings){0};
    bool ok = (!topic || topic_filter_parse(&selection->filter, topic, &app->arena, err)) &&
              app_connect(app, FOR_TOPICS, err) &&
              (must_exist ? list_matches : list_candidates)(selection, names, err);

    topic_filter_free(&selection->filter);
    return ok;
}

bool select_names(struct app *app, const struct topics_args *args, struct strings *names,
                  struct error *err)
{
    return find_names(&(struct selection){app, args, TO_READ}, true, names, err);
}

/* `noun` is Apache's word for what was asked for. */
static void require_one(struct app *app, const struct topics_args *args, const char *noun,
                        const char *wanted, struct topics *topics)
{
    if (topics->count > 0 || args->if_exists || !wanted || !*wanted)
        return;

    const struct fault *fault = fault_new(&app->arena, FAULT_MISSING, "IllegalArgumentException",
                                          "%s '%s' does not exist as expected", noun, wanted);
    *list_add(&app->arena, topics) = (struct topic){.name = wanted, .fault = fault};
}

bool select_topics(struct app *app, const struct topics_args *args, enum intent intent,
                   unsigned details, struct topics *topics, struct error *err)
{
    struct selection selection = {app, args, intent};
    struct strings names;
    struct topics described;

    if (!find_names(&selection, false, &names, err) ||
        !cluster_describe_topics(app->cluster, &app->arena, &names, TOPIC_PARTITIONS | details,
                                 &described, err))
        return false;
    *topics = (struct topics){0};
    for_each (topic, &described)
        if (!fault_is(topic->fault, FAULT_MISSING) &&
            !fault_is(topic->configs_fault, FAULT_MISSING))
            *list_add(&app->arena, topics) = *topic;

    /* As in Apache, a list fails only if none of its topics exists. */
    if (topics->count > 0 && !args->if_exists)
        for_each (name, &selection.filter.names)
            if (!topics_find(topics, *name) && !is_spared(&selection, *name))
                app_warn(app, "there is no topic '%s'", *name);
    require_one(app, args, "Topic", args->topic, topics);
    return true;
}

/* librdkafka cannot ask by id, so this looks through all topics. */
static bool select_by_id(struct app *app, const struct topics_args *args, const char *id,
                         unsigned details, struct topics *topics, struct error *err)
{
    const struct topics_args everything = {.exclude_internal = args->exclude_internal};
    struct strings names = {0};

    if (!select_topics(app, &everything, TO_READ, 0, topics, err))
        return false;
    for_each (topic, topics)
        if (text_equal(topic->id, id))
            *list_add(&app->arena, &names) = topic->name;
    if (!cluster_describe_topics(app->cluster, &app->arena, &names, TOPIC_PARTITIONS | details,
                                 topics, err))
        return false;
    require_one(app, args, "TopicId", id, topics);
    return true;
}

bool selects_by_id(const struct topics_args *args)
{
    return args->topic_id && !text_starts_with(args->topic_id, NO_TOPIC_ID);
}

bool select_topics_or_id(struct app *app, const struct topics_args *args, unsigned details,
                         struct topics *topics, struct error *err)
{
    if (!selects_by_id(args))
        return select_topics(app, args, TO_READ, details, topics, err);

    /* Java reads an id with or without base64's padding. */
    const char *id = text_split(&app->arena, args->topic_id, '=').items[0];
    if (!*id)
        return error_usage(err, "--topic-id is empty");
    if (args->topic)
        app_warn(app, "--topic has no effect with --topic-id");
    return select_by_id(app, args, id, details, topics, err);
}
