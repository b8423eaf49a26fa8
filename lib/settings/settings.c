#include "settings/settings.h"

#include "base/text.h"
#include "settings/properties.h"
#include "settings/translate.h"

static void add_typed(struct arena *arena, struct setting_list *given, const struct pairs *pairs)
{
    struct setting_list typed = {0};

    for_each (pair, pairs)
        *list_add(arena, &typed) = (struct setting){pair->key, pair->value};
    setting_add_weaker(arena, given, &typed);
}

static bool check_one_group(struct arena *arena, const struct setting_list *given,
                            struct error *err)
{
    struct strings groups = {0};

    for_each (setting, given)
        if (text_equal(setting->key, "group.id"))
            *list_add(arena, &groups) = setting->value;
    list_sort_unique(&groups, compare_names);
    return groups.count <= 1 ||
           error_usage(err,
                       "The group ids provided in different places (directly using '--group', via "
                       "'--consumer-property', or via '--consumer.config') do not match. "
                       "Detected group ids: '%s'",
                       text_join(arena, &groups, "', '"));
}

bool settings_load(struct settings *settings, const struct settings_sources *sources,
                   struct arena *arena, struct error *err)
{
    struct translation work = {.settings = settings, .arena = arena};
    struct setting_list given = {0};
    struct setting_list file = {0};

    *settings = (struct settings){.role = sources->role};
    if (sources->bootstrap)
        *list_add(arena, &given) = (struct setting){"bootstrap.servers", sources->bootstrap};
    if (sources->group)
        *list_add(arena, &given) = (struct setting){"group.id", sources->group};
    add_typed(arena, &given, &sources->flags);
    add_typed(arena, &given, &sources->properties);
    if (sources->config_file && !properties_read(arena, sources->config_file, &file, err))
        return false;
    setting_add_weaker(arena, &given, &file);
    for_each (setting, &given)
        setting->value = arena_copy(arena, text_trim(slice_of(setting->value)));
    if ((sources->role == ROLE_CONSUMER && !check_one_group(arena, &given, err)) ||
        !translate(&work, &given, err))
        return false;
    for_each (setting, &work.credentials)
        translation_set(&work, setting->key, setting->value);
    translation_set(&work, "security.protocol", translation_get(&work, "security.protocol"));
    translation_set(&work, "sasl.mechanism", translation_get(&work, "sasl.mechanism"));
    settings->bootstrap = translation_get(&work, "bootstrap.servers");
    return settings->bootstrap || error_usage(err, "--bootstrap-server must be specified");
}
