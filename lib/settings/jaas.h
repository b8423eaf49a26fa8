/*
 * Java's login configuration. A module is `CLASS FLAG NAME=VALUE...;` and a file holds sections of
 * them: `NAME { MODULE... };`. No error quotes the text, any word of which may be a password.
 */
#pragma once

#include "settings/setting.h"

struct jaas_module {
    const char *class;
    struct setting_list options; /* merged */
};

struct jaas_modules LIST_OF(struct jaas_module);

/* The one module in the value of sasl.jaas.config. */
bool jaas_parse_property(struct arena *arena, const struct setting *setting,
                         struct jaas_modules *modules, struct error *err);

/* The modules of the section KafkaClient: one at least. `path` is only a name for the text. */
bool jaas_parse_file(struct arena *arena, const char *path, const char *text,
                     struct jaas_modules *modules, struct error *err);
