#include "reset.h"

#include "base/memory.h"
#include "base/text.h"
#include "cluster/group_changes.h"
#include "model/commits_csv.h"
#include "output/table.h"

enum {
    NARROWEST_NAME = 15,
};

struct reset_row {
    const char *group;
    struct topic_partition at;
    struct number old_offset;
    struct number new_offset;
};

#define CELL(member) TABLE_CELL(struct reset_row, member)

static const struct column columns[] = {
    {"GROUP", NULL, CELL(group), .width = NARROWEST_NAME},
    {"TOPIC", "topic", CELL(at.topic), .width = NARROWEST_NAME, .grows = true},
    {"PARTITION", "partition", CELL(at.partition), .width = 10},
    {NULL, "old_offset", CELL(old_offset)},
    {"NEW-OFFSET", "new_offset", CELL(new_offset)},
    {0},
};

static struct reset_row row_of(const struct reset *reset, const struct group *group,
                               const struct lag_row *row)
{
    const struct lag_row *old = group_row(groups_find(&reset->before.groups, group->name), row->at);

    return (struct reset_row){group->name, row->at, old ? old->commit : (struct number){0},
                              row->commit};
}

static bool went_well(const struct group *group, const struct lag_row *row)
{
    return !group->fault && !row->fault;
}

/* A group without rows widens its column too, as in Apache's table. */
static void print_table(const struct reset *reset)
{
    struct app *app = reset->app;
    struct LIST_OF(struct reset_row) rows = {0};
    struct column sized[COUNT_OF(columns)];

    memcpy(sized, columns, sizeof sized);
    for_each (group, &reset->plan.groups) {
        size_t length = text_length(slice_of(group->name));

        sized[0].width = length > sized[0].width ? length : sized[0].width;
        for_each (row, &group->rows)
            if (went_well(group, row))
                *list_add(&app->arena, &rows) = row_of(reset, group, row);
    }
    if (!rows.count && app->status != STATUS_DONE)
        return;
    buffer_add_char(&app->out.text, '\n');
    if (reset->plan.groups.count)
        table_print(&app->out, &(struct table){sized, TABLE_ROWS(&rows)});
}

static void print_csv(const struct reset *reset)
{
    struct output *out = &reset->app->out;
    struct buffer line = {0};
    bool any = false;

    for_each (group, &reset->plan.groups) {
        for_each (row, &group->rows) {
            if (!went_well(group, row))
                continue;
            commits_csv_add(&line, reset->args->groups.count == 1 ? NULL : group->name, row);
            line.size--;
            output_line(out, buffer_finish(&line, &reset->app->arena));
            any = true;
        }
    }
    if (any || reset->app->status == STATUS_DONE)
        buffer_add_char(&out->text, '\n');
}

static void add_group_json(const struct reset *reset, const struct group *group, bool sent)
{
    struct app *app = reset->app;

    groups_json_begin_group(app, group);
    json_begin_array(&app->json, "offsets");
    for_each (row, &group->rows) {
        struct reset_row cells = row_of(reset, group, row);

        json_begin_object(&app->json, NULL);
        table_json_members(&app->json, columns, &cells, 0);
        json_bool(&app->json, "committed", sent && went_well(group, row));
        groups_json_end_item(app, row->fault);
    }
    json_end_array(&app->json);
    groups_json_end_item(app, group->fault);
}

static void print_json(const struct reset *reset, bool sent)
{
    groups_json_begin(reset->app);
    for_each (name, &reset->before.groups) {
        const struct group *group = groups_find(&reset->plan.groups, name->name);

        group = group ? group : groups_find(&reset->refused, name->name);
        if (group)
            add_group_json(reset, group, sent);
    }
    groups_json_end(reset->app, reset->plan.fault);
}

static void report_refusals(struct app *app, const struct groups *groups)
{
    for_each (group, groups) {
        if (group->fault)
            app_report_fault(app, group->fault, "could not reset group '%s'", group->name);
        for_each (row, &group->rows)
            if (row->fault)
                app_report_fault(app, row->fault, "could not reset group '%s' on %s", group->name,
                                 topic_partition_text(&app->arena, row->at));
    }
}

static bool is_known(const struct snapshot *plan)
{
    for_each (group, &plan->groups)
        if (group_has_gaps(group))
            return false;
    return !plan->fault;
}

static bool apply_plan(struct reset *reset, struct error *err)
{
    struct app *app = reset->app;
    bool known = is_known(&reset->plan);
    bool send = known && reset->args->execute;

    if (send && !cluster_set_commits(app->cluster, &reset->plan.arena, &reset->plan.groups, err))
        return false;
    report_refusals(app, &reset->refused);
    if (known) {
        report_refusals(app, &reset->plan.groups);
    } else {
        groups_report_gaps(app, &reset->plan);
        app_warn(app, "nothing was reset, because a part of the plan is unknown");
    }

    if (reset->args->common.json)
        print_json(reset, send);
    else if (known)
        (reset->args->export ? print_csv : print_table)(reset);
    return true;
}

bool groups_reset(struct app *app, const void *arguments, struct error *err)
{
    struct reset reset = {.app = app, .args = arguments};

    if (!reset_read_request(&reset, err))
        return false;
    if (!reset.args->execute && !reset.args->dry_run)
        app_say(app, "WARN: No action will be performed as the --execute option is missing.");

    bool ok = reset_make_plan(&reset, err) && apply_plan(&reset, err);
    arena_free(&reset.before.arena);
    arena_free(&reset.plan.arena);
    return ok;
}
