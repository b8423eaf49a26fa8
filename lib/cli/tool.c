#include "cli/tool.h"

const struct option_spec *tool_next_option(const struct tool *tool,
                                           const struct option_spec *previous)
{
    if (!previous)
        return tool->options;
    if (previous[1].name)
        return previous + 1;
    for (const struct option_spec *shared = tool->shared_options; shared->name; shared++)
        if (shared == previous)
            return NULL;
    return tool->shared_options;
}

const struct option_spec *tool_find_option(const struct tool *tool, struct slice name)
{
    for (const struct option_spec *option = NULL; (option = tool_next_option(tool, option));)
        if (slice_equal(name, slice_of(option->name)) ||
            slice_equal(name, slice_of(option->letter)))
            return option;
    return NULL;
}

const struct option_spec *tool_resolve_option(const struct tool *tool,
                                              const struct option_spec *option)
{
    return option->same_as ? tool_find_option(tool, slice_of(option->same_as)) : option;
}
