/* The ways in which --describe shows groups. */
#pragma once

#include "kgroups.h"
#include "model/trend.h"
#include "output/table.h"

/* What a view draws on. */
struct scene {
    struct app *app;
    const struct snapshot *snapshot;
    const struct history *history; /* only with --watch; it ends with the snapshot */
    bool verbose;
    struct arena *arena; /* lasts until the scene is printed */
};

struct view {
    unsigned details; /* what the snapshot needs */

    /* Apache's table for one group, and ours for all. With both, ours is for --watch. */
    void (*print_group)(const struct scene *scene, const struct group *group);
    void (*print_board)(const struct scene *scene);

    /* Adds to the group's open object. For a group with a fault, the same keys are empty. */
    void (*add_json)(const struct scene *scene, const struct group *group);
};

extern const struct view offsets_view, members_view, state_view, summary_view;

/* Apache puts an empty line before each table. */
void view_print_table(const struct scene *scene, const struct table *table);

void view_print(const struct view *view, const struct scene *scene);
void view_print_json(const struct view *view, const struct scene *scene);

/* A row for each partition, with its rates and trend. */
void board_print_partitions(const struct scene *scene);

/* Adds the rates, the trend and the time to catch up to the open object. */
void board_add_flow_json(struct json *json, const struct course *course);

/* Shows the view again and again, until a signal or until the reader goes away. */
bool watch_groups(struct app *app, const struct groups_args *args, const struct view *view,
                  struct error *err);
