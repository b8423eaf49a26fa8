#include "settings/variables.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "settings/properties.h"
#include "settings/values.h"

struct expander {
    struct arena *arena;
    /* Leaves `value` alone if the name is not for it. */
    bool (*look_up)(const struct expander *expander, const char *name, const char **value,
                    struct error *err);
    const struct setting_list *definitions;
    int count;
};

static bool add_variable(struct expander *expander, struct slice variable, struct buffer *out,
                         struct error *err)
{
    struct slice name = {variable.data + strlen("${"), variable.size - strlen("${}")};
    const char *value = NULL;

    if (!expander->look_up(expander, arena_copy(expander->arena, name), &value, err))
        return false;
    if (value && ++expander->count > VARIABLES_MAX_COUNT)
        return error_fail(err, "there are more than %d variables", VARIABLES_MAX_COUNT);
    buffer_add(out, value ? slice_of(value) : variable);
    return true;
}

static bool expand(struct expander *expander, struct setting *setting, struct error *err)
{
    struct buffer out = {0};
    const char *rest = setting->value;
    const char *opening;
    const char *closing;

    while ((opening = strstr(rest, "${")) && (closing = strchr(opening, '}'))) {
        buffer_add(&out, slice_between(rest, opening));
        rest = closing + 1;
        if (!add_variable(expander, slice_between(opening, rest), &out, err)) {
            buffer_free(&out);
            return setting_blame(setting, err);
        }
    }
    buffer_add_text(&out, rest);
    setting->value = buffer_finish(&out, expander->arena);
    return true;
}

static bool expand_all(struct expander expander, struct setting_list *settings, struct error *err)
{
    for_each (setting, settings)
        if (!expand(&expander, setting, err))
            return false;
    return true;
}

static bool ask_provider(struct arena *arena, const char *class, const char *path, const char *key,
                         const char **value, struct error *err)
{
    struct pairs properties = {0};
    struct slice content = {0};

    if (text_equal(class, "EnvVarConfigProvider"))
        return (*value = getenv(key)) || error_fail(err, "$%s is not set", key);
    if (text_equal(class, "FileConfigProvider"))
        return properties_load(arena, path, &properties, err) &&
               ((*value = pairs_get(&properties, key)) ||
                error_fail(err, "%s has no property %s", path, key));
    if (text_equal(class, "DirectoryConfigProvider"))
        return file_read_text(arena, arena_printf(arena, "%s/%s", path, key), PROPERTIES_MAX_SIZE,
                              &content, err) &&
               (*value = content.data);
    return error_fail(err, "the Java class %s cannot run here", class);
}

/* The name is PROVIDER:KEY or PROVIDER:PATH:KEY. */
static bool look_up_provided(const struct expander *expander, const char *name, const char **value,
                             struct error *err)
{
    struct arena *arena = expander->arena;
    const char *path = strchr(name, ':');

    if (!path)
        return true;
    const char *key = strchr(path + 1, ':');
    const char *class =
        setting_value(expander->definitions,
                      arena_printf(arena, PROVIDERS ".%.*s.class", (int)(path - name), name));

    return !class || ask_provider(arena, value_short_class(class),
                                  key ? arena_copy(arena, slice_between(path + 1, key)) : "",
                                  (key ? key : path) + 1, value, err);
}

bool variables_from_providers(struct arena *arena, struct setting_list *merged, struct error *err)
{
    struct setting_list declarations = {0};
    struct setting_list others = {0};

    if (!setting_find(merged, PROVIDERS))
        return true;
    for_each (setting, merged) {
        bool declares = text_starts_with(setting->key, PROVIDERS);

        if (declares && strstr(setting->key, ".param."))
            return setting_refuse(setting, err, "ktools does not support a provider's parameters");
        *list_add(arena, declares ? &declarations : &others) = *setting;
    }
    *merged = others;
    return expand_all((struct expander){arena, look_up_provided, &declarations}, merged, err);
}

static bool look_up_java(const struct expander *expander, const char *name, const char **value,
                         struct error *err)
{
    return (*value = setting_value(expander->definitions, name)) ||
           error_fail(err, "it has a ${...} that no -D in KAFKA_OPTS sets");
}

bool variables_from_java(struct arena *arena, struct setting_list *settings,
                         const struct setting_list *java, struct error *err)
{
    return expand_all((struct expander){arena, look_up_java, java}, settings, err);
}

struct setting_list variables_of_java(struct arena *arena)
{
    struct setting_list defined = {0};
    struct setting_list merged = {0};
    char *rest = arena_strdup(arena, getenv("KAFKA_OPTS"));

    if (getenv("HOME"))
        *list_add(arena, &defined) = (struct setting){"user.home", getenv("HOME")};
    if (getenv("USER"))
        *list_add(arena, &defined) = (struct setting){"user.name", getenv("USER")};
    for (char *word; (word = strsep(&rest, " \t\r\n"));) {
        const char *name = strsep(&word, "=");

        if (word && text_starts_with(name, "-D"))
            *list_add(arena, &defined) = (struct setting){name + strlen("-D"), word, "KAFKA_OPTS"};
    }
    setting_add_weaker(arena, &merged, &defined);
    return merged;
}
