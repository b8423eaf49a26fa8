#include "base/text.h"
#include "cluster/group_changes.h"
#include "cluster/groups.h"
#include "kgroups.h"

static void print_text(struct app *app, const struct groups *groups)
{
    struct strings deleted = {0};

    for_each (group, groups)
        if (!group->fault)
            *list_add(&app->arena, &deleted) = arena_printf(&app->arena, "'%s'", group->name);

    const char *names = text_join(&app->arena, &deleted, ", ");
    if (deleted.count == groups->count) {
        buffer_add_text(&app->out.text, "Deletion of requested consumer groups (");
        output_name(&app->out, names);
        buffer_add_text(&app->out.text, ") was successful.\n");
    } else if (deleted.count) {
        buffer_add_text(&app->out.text, "\nThese consumer groups were deleted successfully: ");
        output_line(&app->out, names);
    }
}

static void print_json(struct app *app, const struct group_listing *listing)
{
    groups_json_begin(app);
    for_each (group, &listing->groups) {
        groups_json_begin_group(app, group);
        json_bool(&app->json, "deleted", !group->fault);
        groups_json_end_item(app, group->fault);
    }
    groups_json_end(app, listing->fault);
}

static void report_failures(struct app *app, const struct group_listing *listing)
{
    bool first = true;

    for_each (group, &listing->groups) {
        if (!group->fault)
            continue;
        if (first)
            app_warn(app, "Deletion of some consumer groups failed:");
        app_report_fault(app, group->fault, "Group '%s' could not be deleted due to", group->name);
        first = false;
    }
    groups_report_gaps(app, &(struct snapshot){.fault = listing->fault});
}

bool groups_delete(struct app *app, const void *arguments, struct error *err)
{
    const struct groups_args *args = arguments;
    struct group_listing listing;

    if (!groups_require_choice(args, "delete", err) ||
        !groups_connect(app, args, FOR_GROUPS, err) ||
        !cluster_choose_groups(app->cluster, &app->arena, &args->groups, &listing, err) ||
        !cluster_delete_groups(app->cluster, &app->arena, &listing.groups, err))
        return false;
    if (args->common.json)
        print_json(app, &listing);
    else if (listing.groups.count || !listing.fault)
        print_text(app, &listing.groups);
    report_failures(app, &listing);
    return true;
}
