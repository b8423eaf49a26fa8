/*
 * Java's .properties files: Latin-1 with backslash escapes, continuation lines, and "=", ":" or a
 * space after the key. Keys and values come out as UTF-8 in the arena. As in Java, a value keeps
 * its trailing spaces.
 */
#pragma once

#include "base/pairs.h"
#include "settings/setting.h"

enum {
    PROPERTIES_MAX_SIZE = 1024 * 1024,
    PROPERTIES_MAX_COUNT = 5000,
};

/* Sets each of the file's keys in `into`. */
bool properties_load(struct arena *arena, const char *path, struct pairs *into, struct error *err);

/* Adds the file as the weakest source of a merged list, trimmed as Kafka's clients trim. */
bool properties_merge(struct arena *arena, const char *path, struct setting_list *merged,
                      struct error *err);

/* Adds the entries in the order of their lines. `path` is only a name for the text. */
bool properties_parse(struct arena *arena, const char *path, struct slice text,
                      struct setting_list *into, struct error *err);
