#include "cluster/topics.h"
#include "ktopics.h"

bool topics_list(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct topics topics;

    if (!app_connect(app, FOR_TOPICS, err) ||
        !cluster_list_topics(app->cluster, &app->arena, &topics, err))
        return false;
    for_each (topic, &topics)
        if (!(args->exclude_internal && topic_is_internal(topic->name)))
            output_line(&app->out, topic->name);
    return true;
}
