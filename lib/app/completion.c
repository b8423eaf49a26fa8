#include "app/completion.h"

#include "base/text.h"
#include "cli/complete.h"
#include "cluster/topics.h"

static void offer_topics(struct app *app, struct strings *candidates)
{
    struct topics topics;
    struct error ignored;

    if (app_connect(app, FOR_TOPICS, &ignored) &&
        cluster_list_topics(app->cluster, &app->arena, &topics, &ignored))
        for_each (topic, &topics)
            *list_add(&app->arena, candidates) = topic->name;
}

void completion_answer(struct app *app, char *const *words, void *args)
{
    struct completion completion = cli_complete(app->tool, words, args, &app->arena);

    app->unattended = true;
    if (completion.source == COMPLETE_TOPICS)
        offer_topics(app, &completion.candidates);

    output_line(&app->out, completion.source == COMPLETE_FILES ? "files" : "words");
    for_each (candidate, &completion.candidates) {
        if (text_starts_with(*candidate, completion.prefix) && !strchr(*candidate, '\n')) {
            output_name(&app->out, completion.lead);
            output_line(&app->out, *candidate);
        }
    }
}
