#pragma once

#include "app/app.h"

struct topics_args {
    struct common_args common;
    bool exclude_internal;
};

extern const struct tool topics_tool;

action_fn topics_list;
