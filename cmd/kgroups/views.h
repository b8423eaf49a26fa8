/* The ways in which --describe shows a group. */
#pragma once

#include "kgroups.h"
#include "output/table.h"

/* What a view draws on. */
struct scene {
    struct app *app;
    const struct snapshot *snapshot;
    bool verbose;
    struct arena *arena; /* lasts until the scene is printed */
};

struct view {
    unsigned details; /* what the snapshot needs */

    /* Text comes from one of these: Apache's table for each group, or one table for all. */
    void (*print_group)(const struct scene *scene, const struct group *group);
    void (*print_all)(const struct scene *scene);

    /* Adds to the group's open object. For a group with a fault, the same keys are empty. */
    void (*add_json)(const struct scene *scene, const struct group *group);
};

extern const struct view offsets_view, members_view, state_view, summary_view;

/* Apache puts an empty line before each table. */
void view_print_table(const struct scene *scene, const struct table *table);

void view_print(const struct view *view, const struct scene *scene);
void view_print_json(const struct view *view, const struct scene *scene);
