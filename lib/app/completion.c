#include "app/completion.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/complete.h"
#include "cluster/groups.h"
#include "cluster/topics.h"

enum {
    PATIENCE_US = 900 * 1000,
};

static void give_up(int number)
{
    (void)number;
    _exit(STATUS_DONE);
}

/* Some waits have no time-out, such as that for a name server, and the user's shell is frozen. */
static void limit_time(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, PATIENCE_US}}, NULL);
}

static struct strings topic_names(struct app *app)
{
    struct strings names = {0};
    struct topics topics;
    struct error ignored;

    if (app_connect(app, FOR_TOPICS, &ignored) &&
        cluster_list_topics(app->cluster, &app->arena, &topics, &ignored))
        for_each (topic, &topics)
            *list_add(&app->arena, &names) = topic->name;
    return names;
}

static struct strings group_names(struct app *app)
{
    struct strings names = {0};
    struct group_listing listing;
    struct error ignored;

    if (app_connect(app, FOR_TOPICS, &ignored) &&
        cluster_list_groups(app->cluster, &app->arena, &listing, &ignored))
        for_each (group, &listing.groups)
            *list_add(&app->arena, &names) = group->name;
    return names;
}

static struct strings candidates_of(struct app *app, const struct completion *completion)
{
    switch (completion->source) {
    case COMPLETE_TOPICS:
        return topic_names(app);
    case COMPLETE_GROUPS:
        return group_names(app);
    case COMPLETE_PROFILES:
        return settings_profile_names(&app->arena);
    case COMPLETE_CLIENT_PROPERTIES:
        return settings_property_names(&app->arena);
    default:
        return completion->candidates;
    }
}

/* A name with a control character could steer the terminal, or pass for two candidates. */
static void offer(struct buffer *out, const struct completion *completion, const char *candidate)
{
    struct buffer visible = {0};

    text_add_visible(&visible, slice_of(candidate));
    if (slice_equal(buffer_slice(&visible), slice_of(candidate)) && !strpbrk(candidate, "\t\n"))
        buffer_printf(out, "%s%s%s\n", completion->lead, candidate,
                      completion->is_key && !strchr(candidate, '=') ? "=" : "");
    buffer_free(&visible);
}

void completion_answer(struct app *app, char *const *words, void *args)
{
    struct completion completion = cli_complete(app->tool, words, args, &app->arena);

    app->unattended = true;
    limit_time();

    struct strings candidates = candidates_of(app, &completion);
    output_line(&app->out, completion.source == COMPLETE_FILES ? "files" : "words");
    for_each (candidate, &candidates)
        if (text_starts_with(*candidate, completion.prefix))
            offer(&app->out.text, &completion, *candidate);
}
