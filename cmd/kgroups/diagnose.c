/* --diagnose: samples the groups over the window. */
#include "advice.h"
#include "base/cancel.h"
#include "base/clock.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "cluster/snapshot.h"
#include "settings/keys.h"

enum {
    SAMPLE = SNAPSHOT_LAG | SNAPSHOT_BOUNDS,
    LAST_SAMPLE = SAMPLE | SNAPSHOT_UNREAD | SNAPSHOT_CONFIGS | SNAPSHOT_WHOLE_TOPICS,
};

static bool take_sample(struct app *app, const struct groups_args *args, unsigned details,
                        struct history *history, struct error *err)
{
    struct snapshot snapshot;
    bool ok = cluster_take_snapshot(app->cluster, &args->groups, details, &snapshot, err);

    history_add(history, &snapshot, 0);
    return ok;
}

static bool has_a_group(const struct snapshot *snapshot)
{
    for_each (group, &snapshot->groups)
        if (!group->fault)
            return true;
    return false;
}

/* After each sample the brokers get a pause as long as it took, if enough samples remain. */
static bool sample_window(struct app *app, const struct groups_args *args, int64_t window_ms,
                          struct history *history, struct error *err)
{
    if (!take_sample(app, args, SAMPLE, history, err))
        return false;
    if (!has_a_group(history_latest(history)))
        return true;
    if (app->stderr_is_terminal)
        app_warn(app, "watching for %s", duration_text(&app->arena, window_ms));

    int64_t steps = (int64_t)history_length_for(history_latest(history)) - 1;
    int64_t start = clock_ms();
    int64_t took = 0;
    for (bool last = false; !last;) {
        int64_t step = (int64_t)history->count;
        int64_t due = max64(window_ms * step / steps, clock_ms() - start + took);

        last = due + took >= window_ms && step + 1 >= HISTORY_SHORTEST;
        if (!cancel_sleep(start + (last ? window_ms : min64(due, window_ms)) - clock_ms()))
            return error_cancelled(err);

        int64_t began = clock_ms();
        if (!take_sample(app, args, last ? LAST_SAMPLE : SAMPLE, history, err))
            return false;
        took = clock_ms() - began;
    }
    return true;
}

static void add_flag(struct app *app, struct buffer *flags, const char *flag, const char *value)
{
    if (value)
        buffer_printf(flags, " %s %s", flag, text_shell_word(&app->arena, value));
}

/* How this run reached the cluster. Returns false if a secret had to be left out. */
static bool add_connection_flags(struct app *app, struct buffer *flags)
{
    bool complete = true;

    add_flag(app, flags, "--profile", app->settings.profile);
    add_flag(app, flags, "-b", app->common->bootstrap);
    add_flag(app, flags, "--command-config", app->common->config_file);
    for_each (pair, &app->common->properties) {
        const struct key *key = key_find(pair->key, ROLE_ADMIN);

        if (!key || key->secret) /* an unknown key may be a mistyped password's */
            complete = false;
        else
            add_flag(app, flags, "--command-property",
                     arena_printf(&app->arena, "%s=%s", pair->key, pair->value));
    }
    return complete;
}

/* Records that could not be read are no failure: the verdict says what it left unchecked. */
static void print_result(struct app *app, const struct history *history)
{
    struct errors gaps = groups_gaps(history_latest(history), false, &app->arena);
    struct buffer flags = {0};
    bool complete = add_connection_flags(app, &flags);

    if (verdict_print(app, history, buffer_finish(&flags, &app->arena))) {
        app->status = STATUS_PROBLEM_FOUND;
        if (!complete)
            app_warn(app,
                     "the suggested commands lack each --command-property that may hold a secret");
    }
    for_each (gap, &gaps)
        app_report(app, gap);
}

bool groups_diagnose(struct app *app, const void *arguments, struct error *err)
{
    const struct groups_args *args = arguments;
    struct history history = {0};
    int64_t window_ms;

    bool ok =
        groups_require_choice(args, "diagnose", err) &&
        groups_parse_seconds("--window", args->window ? args->window : "10", &window_ms, err) &&
        groups_connect(app, args, FOR_GROUPS, err) &&
        sample_window(app, args, window_ms, &history, err);
    if (ok)
        print_result(app, &history);
    history_free(&history);
    return ok;
}
