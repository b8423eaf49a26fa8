/* One key and value as the user gave it, with its place, so that an error can point there. */
#pragma once

#include "base/error.h"
#include "base/list.h"

struct setting {
    const char *key;
    const char *value;
    const char *origin; /* "client.properties, line 3", or NULL for the command line */
};

struct setting_list LIST_OF(struct setting);

/* Merged lists hold the strongest setting first. This adds a source, in which the last one wins. */
void setting_add_weaker(struct arena *arena, struct setting_list *merged,
                        const struct setting_list *source);

/* These three take a merged list. An empty value undoes the weaker ones, and counts as unset. */
const struct setting *setting_find(const struct setting_list *merged, const char *key);
const char *setting_value(const struct setting_list *merged, const char *key);
bool setting_is_on(const struct setting_list *merged, const char *key);

/* The stronger of two settings of one merged list. Either may be NULL. */
const struct setting *setting_stronger(const struct setting *a, const struct setting *b);

/* Fails with the setting's place and key. The cause must not quote a value that may be secret. */
__attribute__((format(printf, 3, 4))) bool
setting_refuse(const struct setting *setting, struct error *err, const char *cause, ...);

/* Fails for a line that does not make a setting. */
__attribute__((format(printf, 4, 5))) bool
setting_refuse_line(const char *path, size_t line, struct error *err, const char *cause, ...);

/* Makes an error from further down the cause of the setting's refusal. Returns false. */
bool setting_blame(const struct setting *setting, struct error *err);

/* "client.properties, line 3: acks", or just the key. */
const char *setting_name(struct arena *arena, const struct setting *setting);

const char *setting_origin(struct arena *arena, const char *path, size_t line);
