/* What could finish the word that the user is typing. */
#pragma once

#include "cli/tool.h"

struct completion {
    const char *lead;   /* the part of the word before the value, such as "--topic=", or "" */
    const char *prefix; /* the rest of the word */
    struct strings candidates;     /* from the option table; not yet filtered by the prefix */
    enum completion_source source; /* where the caller finds them instead */
    bool is_key;                   /* the value is KEY=VALUE, so a bare key is followed by '=' */
};

/*
 * `argv` ends with the word being typed, then NULL. The options before that word are stored in
 * `args` as far as they make sense, so that the caller can reach the right cluster.
 */
struct completion cli_complete(const struct tool *tool, char *const *argv, void *args,
                               struct arena *arena);
