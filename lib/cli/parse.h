/* argv to a tool's arguments, checked against the rules in its option table. */
#pragma once

#include "cli/tool.h"

struct invocation {
    action_fn *run;
    struct strings files;    /* if the tool takes files */
    struct strings warnings; /* about words that were ignored */
};

/* `argv` follows the program's name and ends with NULL. Every error is a usage error. */
bool cli_parse(const struct tool *tool, char *const *argv, void *args,
               struct invocation *invocation, struct arena *arena, struct error *err);

/* Whether the option is among the words, whatever else is wrong with them. */
bool cli_mentions(const struct tool *tool, char *const *argv, const char *name);
