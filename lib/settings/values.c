#include "settings/values.h"

#include <inttypes.h>
#include <strings.h>

#include "base/number.h"
#include "base/text.h"
#include "base/timestamp.h"

static struct number parse_number(const struct setting *setting, int64_t least, struct error *err)
{
    struct number number = number_parse(slice_of(setting->value));

    if (!number.known)
        setting_refuse(setting, err, "'%s' is not a whole number", setting->value);
    else if (number.value < least)
        number.known =
            setting_refuse(setting, err, "%s is less than %" PRId64, setting->value, least);
    return number;
}

static const char *clamped(const struct key *key, struct number number, int64_t unit,
                           struct arena *arena)
{
    if (!number.known)
        return NULL;
    return arena_printf(arena, "%" PRId64, max64(key->min, min64(number.value, key->max)) / unit);
}

const char *value_number(const struct key *key, const struct setting *setting, struct arena *arena,
                         struct error *err)
{
    return clamped(key, parse_number(setting, 0, err), 1, arena);
}

const char *value_number_or_default(const struct key *key, const struct setting *setting,
                                    struct arena *arena, struct error *err)
{
    return clamped(key, parse_number(setting, -1, err), 1, arena);
}

const char *value_time_limit(const struct key *key, const struct setting *setting,
                             struct arena *arena, struct error *err)
{
    struct number limit = parse_number(setting, 0, err);

    if (limit.value == 0)
        limit.value = key->max;
    return clamped(key, limit, 1, arena);
}

const char *value_kibibytes(const struct key *key, const struct setting *setting,
                            struct arena *arena, struct error *err)
{
    return clamped(key, parse_number(setting, 0, err), 1024, arena);
}

const char *value_level(const struct key *key, const struct setting *setting, struct arena *arena,
                        struct error *err)
{
    struct number level = parse_number(setting, INT32_MIN, err);

    return level.known && level.value < 0 ? "-1" : clamped(key, level, 1, arena);
}

/* What `word` stands for in a list of choices, or NULL. */
static const char *choose(struct arena *arena, const char *words, const char *word)
{
    struct strings choices = text_split(arena, words, ',');

    for_each (choice, &choices) {
        struct strings sides = text_split(arena, *choice, '=');

        if (strcasecmp(sides.items[0], word) == 0)
            return sides.items[sides.count - 1];
    }
    return NULL;
}

static const char *list_choices(struct arena *arena, const char *words)
{
    struct strings choices = text_split(arena, words, ',');
    struct strings names = {0};

    for_each (choice, &choices)
        if (**choice != '=')
            *list_add(arena, &names) = text_split(arena, *choice, '=').items[0];
    return text_join(arena, &names, ", ");
}

const char *value_choice(const struct key *key, const struct setting *setting, struct arena *arena,
                         struct error *err)
{
    const char *chosen = choose(arena, key->words, setting->value);

    if (!chosen && !*setting->value && key->use == USE_NONE)
        return "";
    if (!chosen)
        setting_refuse(setting, err, "'%s' is not one of: %s", setting->value,
                       list_choices(arena, key->words));
    return chosen;
}

const char *value_offset_reset(const struct key *key, const struct setting *setting,
                               struct arena *arena, struct error *err)
{
    const char *prefix = "by_duration:";

    if (!text_starts_with(setting->value, prefix))
        return value_choice(key, setting, arena, err);
    if (number_or(duration_parse_iso(setting->value + strlen(prefix)), -1) >= 0)
        return setting->value;
    setting_refuse(setting, err, "'%s' is not like by_duration:PT15M", setting->value);
    return NULL;
}

const char *value_short_class(const char *name)
{
    return text_starts_with(name, "org.apache.kafka.") ? strrchr(name, '.') + 1 : name;
}

static const char *refuse_class(const struct setting *setting, const char *name, struct error *err)
{
    setting_refuse(setting, err, "the Java class %s cannot run here", name);
    return NULL;
}

const char *value_class(const struct key *key, const struct setting *setting, struct arena *arena,
                        struct error *err)
{
    struct strings classes = text_split(arena, setting->value, ',');
    struct strings known = text_split(arena, key->words, ',');

    for_each (name, &classes)
        if (**name && !strings_contain(&known, value_short_class(*name)))
            return refuse_class(setting, *name, err);
    return setting->value;
}

/* Apache's tools replace it, so an application's file may name any class. */
const char *value_serializer(const struct key *key, const struct setting *setting,
                             struct arena *arena, struct error *err)
{
    (void)key;
    (void)arena;
    if (setting->origin || value_short_class(setting->value) != setting->value)
        return setting->value;
    return refuse_class(setting, setting->value, err);
}

/* A list with any eager assignor rebalances eagerly in Java, and librdkafka cannot mix the two. */
const char *value_assignors(const struct key *key, const struct setting *setting,
                            struct arena *arena, struct error *err)
{
    static const char assignors[] =
        "range,roundrobin,cooperative-sticky,RangeAssignor=range,RoundRobinAssignor=roundrobin,"
        "CooperativeStickyAssignor=cooperative-sticky";
    struct strings names = text_split(arena, setting->value, ',');
    struct strings eager = {0};

    (void)key;
    if (!*setting->value)
        return "";
    for_each (name, &names) {
        const char *assignor = choose(arena, assignors, value_short_class(*name));

        if (!assignor) {
            refuse_class(setting, *name, err);
            error_hint(err, "Use RangeAssignor, RoundRobinAssignor or CooperativeStickyAssignor.");
            return NULL;
        }
        if (!text_equal(assignor, "cooperative-sticky") && !strings_contain(&eager, assignor))
            *list_add(arena, &eager) = assignor;
    }
    return eager.count ? text_join(arena, &eager, ",") : "cooperative-sticky";
}

const char *value_unsupported(const struct key *key, const struct setting *setting,
                              struct arena *arena, struct error *err)
{
    (void)key;
    (void)arena;
    if (!*setting->value)
        return "";
    setting_refuse(setting, err, "ktools does not support it");
    return NULL;
}
