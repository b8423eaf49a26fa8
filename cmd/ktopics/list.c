#include "ktopics.h"

static void print_json(struct json *json, const struct strings *names)
{
    json_begin_object(json, NULL);
    json_begin_array(json, "topics");
    for_each (name, names) {
        json_begin_object(json, NULL);
        json_text(json, "topic", *name);
        json_bool(json, "internal", topic_is_internal(*name));
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

bool topics_list(struct app *app, const void *arguments, struct error *err)
{
    const struct topics_args *args = arguments;
    struct strings names;

    if (!select_names(app, args, &names, err))
        return false;
    if (args->common.json)
        print_json(&app->json, &names);
    else if (names.count == 0) /* as Apache does */
        output_line(&app->out, "");
    else
        for_each (name, &names)
            output_line(&app->out, *name);
    return true;
}
