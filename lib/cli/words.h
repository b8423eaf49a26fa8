/*
 * Reads argv as Apache's tools do: --name VALUE, --name=VALUE or -name VALUE, with no
 * abbreviations. An optional value takes the next word unless that starts with a dash.
 */
#pragma once

#include "cli/tool.h"

struct words {
    const struct tool *tool;
    char *const *next;  /* ends with NULL */
    bool options_ended; /* by "--" */
};

struct word {
    const char *text;                  /* as typed, without a value in the next word */
    struct slice name;                 /* null if this is no option */
    const struct option_spec *spelled; /* NULL if there is no such option */
    const struct option_spec *option;  /* what `spelled` stands for */
    const char *value;                 /* NULL if none was given */
};

/* False after the last one. */
bool words_next(struct words *words, struct word *word);

/* Puts a known option's value into its member of `args`. */
bool word_store(const struct word *word, void *args, struct arena *arena, struct error *err);
