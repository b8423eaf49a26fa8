/* Where to connect and how: the profile, files, properties and flags, merged and translated. */
#pragma once

#include "base/error.h"
#include "base/pairs.h"

enum client_role {
    ROLE_ADMIN,
    ROLE_PRODUCER,
    ROLE_CONSUMER,
};

/* Weakest first. Keys are Java's or librdkafka's. */
struct settings_sources {
    enum client_role role;
    bool unattended;         /* completion: nothing may prompt or keep the user waiting */
    const char *profile;     /* --profile */
    const char *config_file; /* --command-config */
    struct pairs properties; /* --command-property */
    struct pairs flags;      /* what dedicated flags stand for, but for these two: */
    const char *bootstrap;   /* --bootstrap-server */
    const char *group;       /* --group of a consumer; every source must agree on it */
};

struct settings {
    enum client_role role;
    const char *profile; /* the one in use, or NULL */
    const char *bootstrap;
    struct strings servers; /* the parts of `bootstrap`, each "host:port" */
    bool read_only;
    bool tls;
    const char *mechanism; /* of the SASL login, or NULL */

    /* What the user set, checked and in one spelling: "true", "-1" for acks=all, plain numbers. */
    struct pairs client; /* for librdkafka, under its names; keys.c has them */
    struct pairs own;    /* for the tool to act on, under Java's names */

    struct strings secrets;  /* to hide, should a library or a server ever repeat one */
    struct strings warnings; /* for the caller to print */
};

/* Everything in `settings` lives in the arena or is borrowed from `sources`. */
bool settings_load(struct settings *settings, const struct settings_sources *sources,
                   struct arena *arena, struct error *err);

/* Every client property that may be given, sorted. */
struct strings settings_property_names(struct arena *arena);

/* Sorted. There are none if the file of profiles cannot be read. */
struct strings settings_profile_names(struct arena *arena);
