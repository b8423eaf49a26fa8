/* Some groups at one moment. Every view, plan and diagnosis is a function of these. */
#pragma once

#include "model/group.h"
#include "model/topic.h"

struct snapshot {
    struct arena arena; /* holds all the rest; release it with arena_free() */
    int64_t clock_ms;   /* for rates */
    int64_t epoch_ms;   /* for the age of a record */
    struct groups groups;
    struct topics topics;      /* those that the rows name */
    const struct fault *fault; /* why some groups may be missing from a list of all */
};
