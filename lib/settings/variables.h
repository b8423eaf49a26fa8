/* ${...} in a value, as Kafka's config providers and Java's JAAS files have it. */
#pragma once

#include "settings/setting.h"

#define PROVIDERS "config.providers"

enum {
    VARIABLES_MAX_COUNT = 200,
};

/*
 * Replaces ${PROVIDER:PATH:KEY} in a merged list for the providers that its config.providers
 * declares, and takes those declarations out. Kafka's file, directory and environment providers
 * are known.
 */
bool variables_from_providers(struct arena *arena, struct setting_list *merged, struct error *err);

/* Replaces each ${NAME} by that one of Java's system properties. */
bool variables_from_java(struct arena *arena, struct setting_list *settings,
                         const struct setting_list *java, struct error *err);

/* Java's system properties: each -DNAME=VALUE in $KAFKA_OPTS, and the user's name and home. */
struct setting_list variables_of_java(struct arena *arena);
