#include "base/pairs.h"

#include <strings.h>

#include "base/text.h"

static struct pair *find(const struct pairs *pairs, const char *key)
{
    for_each (pair, pairs)
        if (strcmp(pair->key, key) == 0)
            return pair;
    return NULL;
}

const char *pairs_get(const struct pairs *pairs, const char *key)
{
    const struct pair *pair = find(pairs, key);

    return pair ? pair->value : NULL;
}

struct slice pairs_get_slice(const struct pairs *pairs, const char *key, const char *otherwise)
{
    const char *value = pairs_get(pairs, key);

    return slice_of(value ? value : otherwise);
}

struct number pairs_get_number(const struct pairs *pairs, const char *key)
{
    return number_parse(slice_of(pairs_get(pairs, key)));
}

void pairs_set(struct arena *arena, struct pairs *pairs, const char *key, const char *value)
{
    struct pair *pair = find(pairs, key);

    if (!pair)
        pair = list_add(arena, pairs);
    *pair = (struct pair){key, value};
}

void pairs_set_all(struct arena *arena, struct pairs *pairs, const struct pairs *stronger)
{
    for_each (pair, stronger)
        pairs_set(arena, pairs, pair->key, pair->value);
}

bool pairs_get_switch(const struct pairs *pairs, const char *key, bool otherwise)
{
    const char *value = pairs_get(pairs, key);

    if (!value)
        return otherwise;
    struct slice word = text_trim(slice_of(value));
    return word.size == strlen("true") && strncasecmp(word.data, "true", word.size) == 0;
}
