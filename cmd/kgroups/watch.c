/* --watch: full screen on a terminal, one table after another in a pipe, or a line of JSON each. */
#include "base/cancel.h"
#include "base/clock.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "cluster/snapshot.h"
#include "output/screen.h"
#include "views.h"

enum {
    SPACING_MS = 700,   /* between kept samples, so that they span two usual commit intervals */
    PATIENCE_MS = 5000, /* then a refresh shows what it has */
};

struct watch {
    struct app *app;
    const struct groups_args *args;
    const struct view *view;
    int64_t interval_ms;
    bool full_screen;
    struct history history;
};

static void print_title(const struct watch *watch, const struct scene *scene)
{
    struct buffer *text = &watch->app->out.text;

    buffer_add_text(text, timestamp_text(scene->arena, scene->snapshot->epoch_ms));
    if (watch->full_screen)
        buffer_printf(text, "  every %s  Ctrl-C ends",
                      duration_text(scene->arena, watch->interval_ms));
    buffer_add_char(text, '\n');
}

static void print_gaps(const struct scene *scene)
{
    struct errors gaps = groups_gaps(scene->snapshot, true, scene->arena);

    for_each (gap, &gaps)
        output_line(&scene->app->out, arena_printf(scene->arena, "%s: %s", gap->what, gap->cause));
}

static bool show(const struct watch *watch, struct error *err)
{
    struct app *app = watch->app;
    struct arena arena = {0};
    struct scene scene = {app, history_latest(&watch->history), &watch->history,
                          watch->args->verbose, &arena};

    if (watch->args->common.json) {
        view_print_json(watch->view, &scene);
    } else {
        print_title(watch, &scene);
        if (watch->full_screen)
            print_gaps(&scene);
        view_print(watch->view, &scene);
        if (!watch->full_screen)
            buffer_add_char(&app->out.text, '\n');
    }
    arena_free(&arena);
    if (watch->full_screen)
        return screen_draw(&app->out, err);
    if (!output_flush(&app->out, err))
        return false;
    groups_report_gaps(app, scene.snapshot);
    return true;
}

/* A cluster that cannot be reached may come back, so that is one more sample, an empty one. */
static bool take_sample(struct watch *watch, struct error *err)
{
    struct snapshot snapshot;
    bool ok = cluster_take_snapshot(watch->app->cluster, &watch->args->groups, watch->view->details,
                                    &snapshot, err);

    if (!ok && err->kind == ERROR_FAILED && text_equal(err->exception, "TimeoutException")) {
        snapshot.groups.count = 0;
        snapshot.fault =
            fault_new(&snapshot.arena, FAULT_TRANSIENT, err->exception, "%s", err->cause);
        snapshot_stamp(&snapshot);
        ok = true;
    }
    history_add(&watch->history, &snapshot, SPACING_MS);
    return ok;
}

static bool wait_until(const struct watch *watch, int64_t deadline, struct error *err)
{
    while (!cancel_requested() && clock_ms() < deadline) {
        cancel_poll(NULL, 0, deadline);
        if (screen_needs_redraw() && !show(watch, err))
            return false;
    }
    return !cancel_requested() || error_cancelled(err);
}

static bool keep_refreshing(struct watch *watch, struct error *err)
{
    for (;;) {
        int64_t next = clock_ms() + watch->interval_ms;

        if (!take_sample(watch, err) || !show(watch, err))
            return false;
        if (watch->app->out.closed)
            return true;
        if (!wait_until(watch, next, err))
            return false;
    }
}

bool watch_groups(struct app *app, const struct groups_args *args, const struct view *view,
                  struct error *err)
{
    struct watch watch = {app, args, view, .full_screen = app->out.terminal && !args->common.json};

    if (!groups_parse_seconds("--watch", args->watch, &watch.interval_ms, err) ||
        !groups_connect(app, args, FOR_GROUPS, err))
        return false;
    cluster_set_timeout(app->cluster, number_or(args->timeout, PATIENCE_MS));
    if (watch.full_screen)
        screen_open();

    bool ok = keep_refreshing(&watch, err);
    if (watch.full_screen)
        screen_close();
    history_free(&watch.history);
    return ok;
}
