/* What the user gave, sorted by who acts on it and put in that one's terms. */
#pragma once

#include "settings/setting.h"
#include "settings/settings.h"

/* The work in progress, which the files of this folder share. */
struct translation {
    struct settings *settings;
    struct arena *arena;
    bool unattended;
    struct setting_list java;     /* Java's system properties */
    struct setting_list accepted; /* merged, converted, and under each key's target name */
};

/* Fills in `accepted` and the settings from a merged list. TLS and SASL are left for later. */
bool translate(struct translation *work, const struct setting_list *given, struct error *err);

/* The accepted value of a key, or NULL. */
const char *translation_get(const struct translation *work, const char *key);

/* Gives librdkafka a setting. A NULL value does nothing. */
void translation_set(struct translation *work, const char *key, const char *value);

void translation_hide(struct translation *work, const char *secret);

__attribute__((format(printf, 3, 4))) void
translation_warn(struct translation *work, const struct setting *setting, const char *format, ...);
