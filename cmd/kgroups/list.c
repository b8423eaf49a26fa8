#include "base/text.h"
#include "cluster/groups.h"
#include "kgroups.h"
#include "output/table.h"

enum {
    WITH_TYPE = 1 << 0,
    WITH_STATE = 1 << 1,
};

struct list_row {
    const char *group;
    const char *type;
    const char *state;
};

#define CELL(member) TABLE_CELL(struct list_row, member)

static const struct column columns[] = {
    {.title = "GROUP", .key = "group", CELL(group), .width = 15, .grows = true, .margin = 10},
    {.title = "TYPE", .key = "type", CELL(type), .width = 20, .only = WITH_TYPE},
    {.title = "STATE", .key = "state", CELL(state), .width = 20, .only = WITH_STATE},
    {0},
};

/* A bit for each state and each type that is wanted. */
struct filter {
    unsigned states;
    unsigned types;
};

static unsigned state_bit(const char *name)
{
    return 1U << group_state_parse(name);
}

static unsigned type_bit(const char *name)
{
    return 1U << group_type_parse(name);
}

/* No list wants everything. Bit 0, "unknown", comes only from a name that is not valid. */
static bool parse_names(struct arena *arena, const char *list, unsigned (*bit_of)(const char *),
                        unsigned *bits)
{
    *bits = ~0U;
    if (!list || !*list)
        return true;

    struct strings names = text_split(arena, list, ',');
    *bits = 0;
    for_each (name, &names)
        *bits |= **name ? bit_of(*name) : 0;
    return *bits && !(*bits & 1);
}

static bool parse_filter(struct arena *arena, const struct groups_args *args, struct filter *filter,
                         struct error *err)
{
    if (!parse_names(arena, args->state, state_bit, &filter->states))
        return error_usage(err, "Invalid state list '%s'", args->state) ||
               error_hint(err, "Valid states are: Stable, Empty, PreparingRebalance, "
                               "CompletingRebalance, Assigning, Reconciling, Dead");
    return parse_names(arena, args->type, type_bit, &filter->types) ||
           error_usage(err, "Invalid types list '%s'", args->type) ||
           error_hint(err, "Valid types are: Classic, Consumer");
}

bool groups_list(struct app *app, const void *arguments, struct error *err)
{
    const struct groups_args *args = arguments;
    unsigned views = (args->type ? WITH_TYPE : 0) | (args->state ? WITH_STATE : 0);
    struct LIST_OF(struct list_row) rows = {0};
    struct group_listing listing;
    struct filter filter = {0};

    if (!parse_filter(&app->arena, args, &filter, err) ||
        !groups_connect(app, args, FOR_TOPICS, err) ||
        !cluster_list_groups(app->cluster, &app->arena, &listing, err))
        return false;
    for_each (group, &listing.groups)
        if ((filter.states >> group->state & 1) && (filter.types >> group->type & 1))
            *list_add(&app->arena, &rows) = (struct list_row){
                group->name, group_type_name(group->type), group_state_name(group->state)};

    if (args->common.json) {
        json_begin_object(&app->json, NULL);
        table_json(&app->json, "groups", &(struct table){columns, TABLE_ROWS(&rows), .views = ~0U});
        groups_json_end_item(app, listing.fault);
    } else if (views) {
        table_print(&app->out, &(struct table){columns, TABLE_ROWS(&rows), .views = views});
    } else {
        for_each (row, &rows)
            output_line(&app->out, row->group);
    }
    groups_report_gaps(app, &(struct snapshot){.fault = listing.fault});
    return true;
}
