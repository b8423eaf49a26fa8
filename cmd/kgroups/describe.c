#include "cluster/snapshot.h"
#include "views.h"

void view_print_table(const struct scene *scene, const struct table *table)
{
    buffer_add_char(&scene->app->out.text, '\n');
    table_print(&scene->app->out, table);
}

static void remark_on_state(struct app *app, const struct group *group)
{
    if (group->state == GROUP_EMPTY || group_is_rebalancing(group))
        app_say(app, "%s", "");
    if (group->state == GROUP_EMPTY)
        app_say(app, "Consumer group '%s' has no active members.", group->name);
    else if (group_is_rebalancing(group))
        app_say(app, "Warning: Consumer group '%s' is rebalancing.", group->name);
}

void view_print(const struct view *view, const struct scene *scene)
{
    if (view->print_board && (scene->history || !view->print_group)) {
        view->print_board(scene);
        return;
    }
    for_each (group, &scene->snapshot->groups) {
        if (!scene->history)
            remark_on_state(scene->app, group);
        if (!group->fault)
            view->print_group(scene, group);
    }
}

void view_print_json(const struct view *view, const struct scene *scene)
{
    struct app *app = scene->app;

    json_begin_object(&app->json, NULL);
    if (scene->history)
        json_int(&app->json, "timestamp", scene->snapshot->epoch_ms);
    json_begin_array(&app->json, "groups");
    for_each (group, &scene->snapshot->groups) {
        groups_json_begin_group(app, group);
        json_text(&app->json, "state", group->fault ? NULL : group_state_name(group->state));
        if (scene->history && view->print_board) {
            struct group_history past = history_of_group(scene->history, group->name);
            struct course course = course_of_group(&past);

            board_add_flow_json(&app->json, &course);
        }
        view->add_json(scene, group);
        groups_json_end_item(app, group->fault);
    }
    groups_json_end(app, scene->snapshot->fault);
}

static const struct view *choose_view(const struct groups_args *args)
{
    if (args->summary)
        return &summary_view;
    if (args->members)
        return &members_view;
    return args->state ? &state_view : &offsets_view;
}

static bool describe_once(struct app *app, const struct groups_args *args, const struct view *view,
                          struct error *err)
{
    struct snapshot snapshot = {0};
    struct scene scene = {app, &snapshot, .verbose = args->verbose, .arena = &snapshot.arena};
    bool ok = groups_connect(app, args, FOR_GROUPS, err) &&
              cluster_take_snapshot(app->cluster, &args->groups, view->details, &snapshot, err);

    if (ok) {
        (args->common.json ? view_print_json : view_print)(view, &scene);
        groups_report_gaps(app, &snapshot);
    }
    arena_free(&snapshot.arena);
    return ok;
}

bool groups_describe(struct app *app, const void *arguments, struct error *err)
{
    const struct groups_args *args = arguments;

    if (args->state && *args->state)
        return error_usage(err, "Option [describe] does not take a value for [state]");
    return groups_require_choice(args, "describe", err) &&
           (args->watch ? watch_groups : describe_once)(app, args, choose_view(args), err);
}
