/* One --reset-offsets, in three steps: read the request, make the plan, apply and print it. */
#pragma once

#include "kgroups.h"
#include "model/reset.h"

struct reset {
    struct app *app;
    const struct groups_args *args;
    struct reset_target target;
    struct topic_partitions choice; /* from --topic; empty for every commit */
    struct groups file;             /* from --from-file */

    struct snapshot before; /* the groups as they are */
    struct snapshot plan;   /* the groups that can be reset, with the new offsets as commits */
    struct groups refused;  /* the others, each with the reason as its fault */
};

/* Fills in the target, the choice and the file. It does not need the cluster. */
bool reset_read_request(struct reset *reset, struct error *err);

/* Connects, and fills in the last three. What it could not find out is a fault in the plan. */
bool reset_make_plan(struct reset *reset, struct error *err);
