/* Keys and values, in the order in which each key was first set. The strings are borrowed. */
#pragma once

#include "base/list.h"
#include "base/number.h"

struct pair {
    const char *key;
    const char *value;
};

struct pairs LIST_OF(struct pair);

/* NULL if the key is not set. */
const char *pairs_get(const struct pairs *pairs, const char *key);
struct slice pairs_get_slice(const struct pairs *pairs, const char *key, const char *otherwise);

/* Absent unless the key is set to a whole number. */
struct number pairs_get_number(const struct pairs *pairs, const char *key);

/* Replaces an earlier value of the key. */
void pairs_set(struct arena *arena, struct pairs *pairs, const char *key, const char *value);
void pairs_set_all(struct arena *arena, struct pairs *pairs, const struct pairs *stronger);

/* As Kafka's tools read a switch: "true" in any case and with any spaces around it, else false. */
bool pairs_get_switch(const struct pairs *pairs, const char *key, bool otherwise);
