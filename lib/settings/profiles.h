/* The user's profiles.yaml, which docs/profiles.md describes. Everything lives in the arena. */
#pragma once

#include "settings/setting.h"

enum profile_tls {
    TLS_UNSAID,
    TLS_OFF,
    TLS_ON,
};

struct profile {
    const char *name;
    const char *origin;
    bool read_only;
    enum profile_tls tls;
    bool sasl;
    struct setting config_file;     /* zeroed if there is none */
    struct setting_list properties; /* which outrank that file */
    struct setting_list own;        /* what the other keys stand for, which outranks both */
    /* For password_fetch(), or zeroed. Its very `value` stands in `own` for sasl.password. */
    struct setting password_source;
};

struct profiles {
    const char *path; /* NULL if there is no home to look in */
    const char *default_name;
    struct LIST_OF(struct profile) all; /* by name */
};

/* Checks the whole file. It may be missing, unless $KTOOLS_CONFIG names it. */
bool profiles_load(struct arena *arena, struct profiles *profiles, struct error *err);
bool profiles_parse(struct arena *arena, const char *path, struct slice text,
                    struct profiles *profiles, struct error *err);

/* NULL, with a usage error. */
const struct profile *profiles_find(const struct profiles *profiles, const char *name,
                                    struct arena *arena, struct error *err);

/* All that the profile sets, as a merged list. This reads its command-config. */
bool profile_settings(const struct profile *profile, struct arena *arena,
                      struct setting_list *merged, struct error *err);
