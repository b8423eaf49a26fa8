/* Every client property that Java or librdkafka knows, and what becomes of it here. */
#pragma once

#include <stdint.h>

#include "settings/setting.h"
#include "settings/settings.h"

enum key_use {
    USE_CLIENT,   /* librdkafka gets it */
    USE_OWN,      /* the tool acts on it */
    USE_SECURITY, /* the files behind security.h read it */
    USE_NONE,     /* it cannot matter here, once its value has been accepted */
};

struct key;

/* The value to use, or NULL with an error. */
typedef const char *convert_fn(const struct key *key, const struct setting *setting,
                               struct arena *arena, struct error *err);

struct key {
    const char *name;
    unsigned roles;      /* a bit for each enum client_role */
    convert_fn *convert; /* NULL takes any text */
    enum key_use use;
    const char *target; /* another row's name, if it goes on under that */
    int64_t min, max;   /* a number is clamped to these */
    const char *words;  /* the choices, with commas between them */
    bool secret;
    bool credential; /* a store or a login: whoever sets it expects TLS or SASL to be on */
};

/* Where librdkafka has two names for a setting, the one that is used here. */
const char *key_canonical_name(const char *name);

/* The key's row for this role, else for another, else NULL. */
const struct key *key_find(const char *name, enum client_role role);

static inline bool key_serves(const struct key *key, enum client_role role)
{
    return key->roles & 1U << role;
}

static inline const char *key_target(const struct key *key)
{
    return key->target ? key->target : key->name;
}
