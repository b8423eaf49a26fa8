/* Puts what a snapshot could not find out into words. */
#include "base/text.h"
#include "kgroups.h"

enum {
    MOST_NAMED = 8, /* partitions in one message */
};

/* The partitions that lack one thing for one reason. */
struct gap {
    const char *thing;
    const struct fault *fault;
    struct topic_partitions partitions;
};

struct gaps LIST_OF(struct gap);

static void add_gap(struct gaps *gaps, const char *thing, const struct fault *fault,
                    struct topic_partition at, struct arena *arena)
{
    struct gap *same = NULL;

    for_each (gap, gaps)
        if (text_equal(gap->thing, thing) && text_equal(gap->fault->message, fault->message))
            same = gap;
    if (!same) {
        same = list_add(arena, gaps);
        *same = (struct gap){thing, fault};
    }
    *list_add(arena, &same->partitions) = at;
}

static void explain_gap(struct gap *gap, struct arena *arena, struct error *err)
{
    struct strings names = {0};

    list_sort_unique(&gap->partitions, compare_topic_partitions);
    for (size_t i = 0; i < gap->partitions.count && i < MOST_NAMED; i++)
        *list_add(arena, &names) = topic_partition_text(arena, gap->partitions.items[i]);

    const char *named = arena_printf(arena, "\"%s\"", text_join(arena, &names, ","));
    if (gap->partitions.count > MOST_NAMED)
        named = arena_printf(arena, "%s and %zu more", named, gap->partitions.count - MOST_NAMED);

    if (fault_is(gap->fault, FAULT_MISSING))
        error_fail(err, "The partitions %s do not exist", named);
    else if (text_equal(gap->fault->exception, "LeaderNotAvailableException"))
        error_fail(err, "The partitions %s have no leader", named);
    else
        error_fail(err, "could not determine the %s of %s", gap->thing, named);
    fault_explain(gap->fault, err);
}

static void explain_group(const struct group *group, struct error *err)
{
    if (fault_is(group->fault, FAULT_MISSING)) {
        error_fail(err, "Consumer group '%s' does not exist", group->name);
        error_hint(err, "Run kgroups --list to see the groups.");
    } else {
        error_fail(err, "could not describe group '%s'", group->name);
    }
    fault_explain(group->fault, err);
}

struct errors groups_gaps(const struct snapshot *snapshot, bool with_records, struct arena *arena)
{
    struct errors errors = {0};
    struct gaps gaps = {0};

    if (snapshot->fault) {
        struct error *err = list_add(arena, &errors);

        error_fail(err, snapshot->groups.count ? "could not list every group"
                                               : "could not read the groups");
        fault_explain(snapshot->fault, err);
    }
    for_each (group, &snapshot->groups) {
        if (group->fault)
            explain_group(group, list_add(arena, &errors));
        for_each (row, &group->rows) {
            if (row->fault)
                add_gap(&gaps, "offsets", row->fault, row->at, arena);
            else if (with_records && row->unread && row->unread->fault)
                add_gap(&gaps, "oldest unread record", row->unread->fault, row->at, arena);
        }
    }
    for_each (gap, &gaps)
        explain_gap(gap, arena, list_add(arena, &errors));
    return errors;
}

void groups_report_gaps(struct app *app, const struct snapshot *snapshot)
{
    struct arena arena = {0};
    struct errors errors = groups_gaps(snapshot, true, &arena);

    for_each (error, &errors)
        app_report(app, error);
    arena_free(&arena);
}
