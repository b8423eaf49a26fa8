#include "settings/setting.h"

#include <stdio.h>
#include <strings.h>

#include "base/text.h"

#define ORIGIN "%s, line %zu"

void setting_add_weaker(struct arena *arena, struct setting_list *merged,
                        const struct setting_list *source)
{
    for (size_t i = source->count; i-- > 0;)
        *list_add(arena, merged) = source->items[i];
}

const struct setting *setting_find(const struct setting_list *merged, const char *key)
{
    for_each (setting, merged)
        if (text_equal(setting->key, key))
            return *setting->value ? setting : NULL;
    return NULL;
}

const char *setting_value(const struct setting_list *merged, const char *key)
{
    const struct setting *setting = setting_find(merged, key);

    return setting ? setting->value : NULL;
}

bool setting_is_on(const struct setting_list *merged, const char *key)
{
    const char *value = setting_value(merged, key);

    return value && strcasecmp(value, "true") == 0;
}

const struct setting *setting_stronger(const struct setting *a, const struct setting *b)
{
    return !b || (a && a < b) ? a : b;
}

static bool is_quoted(const char *value)
{
    size_t size = strlen(value);

    return size >= 2 && strchr("\"'", value[0]) && value[size - 1] == value[0];
}

bool setting_refuse(const struct setting *setting, struct error *err, const char *cause, ...)
{
    va_list args;

    if (setting->origin)
        error_fail(err, "%s: cannot use %s", setting->origin, setting->key);
    else
        error_usage(err, "cannot use %s", setting->key);
    err->exception = "ConfigException";
    va_start(args, cause);
    vsnprintf(err->cause, sizeof err->cause, cause, args);
    va_end(args);
    if (is_quoted(setting->value))
        error_hint(err, "Quotes are part of a property's value: remove them.");
    return false;
}

bool setting_refuse_line(const char *path, size_t line, struct error *err, const char *cause, ...)
{
    va_list args;

    error_fail(err, ORIGIN, path, line);
    va_start(args, cause);
    vsnprintf(err->cause, sizeof err->cause, cause, args);
    va_end(args);
    return false;
}

bool setting_blame(const struct setting *setting, struct error *err)
{
    struct error inner = *err;

    if (inner.kind == ERROR_CANCELLED)
        return false;
    setting_refuse(setting, err, "%s%s%s", inner.what, inner.cause[0] ? ": " : "", inner.cause);
    return inner.hint[0] && error_hint(err, "%s", inner.hint);
}

const char *setting_name(struct arena *arena, const struct setting *setting)
{
    return setting->origin ? arena_printf(arena, "%s: %s", setting->origin, setting->key)
                           : setting->key;
}

const char *setting_origin(struct arena *arena, const char *path, size_t line)
{
    return arena_printf(arena, ORIGIN, path, line);
}
