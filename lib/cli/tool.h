/* A tool's command line as data. The parser, --help, the man page and completion all walk it. */
#pragma once

#include "base/error.h"
#include "base/number.h"
#include "base/pairs.h"

struct app;

/* `args` is the tool's own struct, which the options have filled in. */
typedef bool action_fn(struct app *app, const void *args, struct error *err);

/* Follows from the type of the member that OPTION_FIELD names. */
enum option_type {
    OPTION_BARE,   /* no member: an action, or another spelling */
    OPTION_SWITCH, /* bool */
    OPTION_NUMBER, /* struct number */
    OPTION_TEXT,   /* const char * */
    OPTION_LIST,   /* struct strings; may be repeated */
    OPTION_PAIRS,  /* struct pairs; KEY=VALUE, may be repeated */
};

#define OPTION_FIELD(args, member)                                          \
    .offset = offsetof(args, member), .type = _Generic(((args *)0)->member, \
                                          bool: OPTION_SWITCH,              \
                                          struct number: OPTION_NUMBER,     \
                                          const char *: OPTION_TEXT,        \
                                          struct strings: OPTION_LIST,      \
                                          struct pairs: OPTION_PAIRS)

/* The NULL-terminated array for `choices` or `suggestions`. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Values that lib/cli cannot know. */
enum completion_source {
    COMPLETE_NOTHING,
    COMPLETE_FILES,
    COMPLETE_TOPICS,
    COMPLETE_GROUPS,
    COMPLETE_PROFILES,
    COMPLETE_CLIENT_PROPERTIES,
};

struct option_spec {
    const char *section; /* this row starts a part of the help, under this heading */
    const char *name;    /* NULL ends the table */
    const char *letter;
    const char *help;

    size_t offset;
    enum option_type type;
    enum completion_source complete;
    const char *metavar;
    const char *implied;            /* the value is optional, and this stands in for it */
    int64_t min, max;               /* for a number; unlimited if `max` is 0 */
    const char *const *choices;     /* the only values; any case is accepted */
    const char *const *suggestions; /* values for completion */

    action_fn *run;         /* makes this row an action; exactly one must be given */
    unsigned action;        /* the action's bit, for the next three */
    unsigned allowed_with;  /* actions; 0 is all */
    unsigned required_with; /* actions */
    unsigned ignored_with;  /* actions with which Apache accepts it to no effect; we warn */
    unsigned exclusive;     /* options that share a bit cannot be given together */
    const char *needs;      /* the name of an option that must be given too */

    /* A slip here costs data. A stray word is an error beside this action, or if it looks like this
     * option. */
    bool strict;

    const char *same_as; /* this row is only another spelling of that option */
    const char *refusal; /* this option is gone; what to use instead */
};

struct example {
    const char *purpose;
    const char *command;
};

struct tool {
    const char *name;
    const char *summary;  /* a few words, in lower case */
    const char *replaces; /* Apache's script */
    const char *usage;    /* what follows the name */
    const struct option_spec *options;
    const struct option_spec *shared_options; /* the ones that every tool has */
    const struct example *examples;           /* ends with a zeroed one */
    action_fn *run;                           /* for a tool without actions */
    bool takes_files;                         /* words that are not options are files */
};

/* Walks both tables: the option after `previous`, the first after NULL, NULL after the last. */
const struct option_spec *tool_next_option(const struct tool *tool,
                                           const struct option_spec *previous);

/* By name or letter, without dashes. NULL if there is none. */
const struct option_spec *tool_find_option(const struct tool *tool, struct slice name);

/* The row that holds the option's meaning: itself, unless it is another spelling. */
const struct option_spec *tool_resolve_option(const struct tool *tool,
                                              const struct option_spec *option);

static inline bool option_takes_value(const struct option_spec *option)
{
    return option->type > OPTION_SWITCH;
}
