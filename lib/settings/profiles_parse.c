/* What the keys in profiles.yaml mean. */
#include <stdlib.h>
#include <strings.h>

#include "base/text.h"
#include "settings/document.h"
#include "settings/keys.h"
#include "settings/profiles.h"
#include "settings/variables.h"

struct reader {
    struct arena *arena;
    const char *path;
    struct profiles *profiles;
    struct profile *profile; /* the one being read */
    const char *property;    /* of the field being read */
    struct error *err;
};

struct field {
    const char *key; /* NULL ends the table */
    bool (*read)(struct reader *reader, const struct node *node);
    const char *property; /* the client property that it stands for */
};

static const char *origin_of(const struct reader *reader, const struct node *node)
{
    return setting_origin(reader->arena, reader->path, node->line);
}

#define REFUSE(reader, node, ...) \
    setting_refuse_line((reader)->path, (node)->line, (reader)->err, __VA_ARGS__)

static bool refuse_unknown(const struct reader *reader, const struct node *node,
                           const struct strings *keys)
{
    const char *nearest = text_nearest(node->key, keys);

    /* {password:secret} and {password: sec,ret} both make a key, without a value, of a secret. */
    if (text_equal(node->text, ""))
        REFUSE(reader, node, "unknown key without a value");
    else
        REFUSE(reader, node, "unknown key '%.*s'", (int)strcspn(node->key, ":= "), node->key);
    return nearest && error_hint(reader->err, "Did you mean '%s'?", nearest);
}

static bool refuse_unknown_field(const struct reader *reader, const struct node *node,
                                 const struct field *fields)
{
    struct strings keys = {0};

    for (; fields->key; fields++)
        *list_add(reader->arena, &keys) = fields->key;
    refuse_unknown(reader, node, &keys);
    return !reader->err->hint[0] &&
           error_hint(reader->err, "The keys here are: %s.", text_join(reader->arena, &keys, ", "));
}

static bool expect_map(const struct reader *reader, const struct node *node)
{
    return node->kind == NODE_MAP || text_equal(node->text, "") ||
           REFUSE(reader, node, "expected KEY: VALUE entries, with a space after each colon");
}

static bool expect_text(const struct reader *reader, const struct node *node)
{
    if (node->text && *node->text)
        return true;
    REFUSE(reader, node, "%s %s", node->key, node->text ? "is empty" : "takes one value");
    error_hint(reader->err, "A value that begins with #, &, [ or { must be in quotes.");
    return false;
}

static bool read_fields(struct reader *reader, const struct node *map, const struct field *fields)
{
    if (!expect_map(reader, map))
        return false;
    for_each (node, &map->children) {
        const struct field *field = fields;

        while (field->key && !text_equal(field->key, node->key))
            field++;
        reader->property = field->property;
        if (!(field->key ? field->read(reader, node) : refuse_unknown_field(reader, node, fields)))
            return false;
    }
    return true;
}

static bool read_switch(const struct reader *reader, const struct node *node, bool *on)
{
    const char *text = node->text ? node->text : "";

    *on = !strcasecmp(text, "true") || !strcasecmp(text, "yes") || !strcasecmp(text, "on");
    return *on || !strcasecmp(text, "false") || !strcasecmp(text, "no") ||
           !strcasecmp(text, "off") || REFUSE(reader, node, "%s must be true or false", node->key);
}

/* Relative to the profiles' own folder, so that the current folder never matters. */
static const char *resolve_path(const struct reader *reader, const char *path)
{
    const char *slash = strrchr(reader->path, '/');
    const char *home = getenv("HOME");

    if (home && text_starts_with(path, "~/"))
        return arena_printf(reader->arena, "%s%s", home, path + 1);
    if (!slash || !*path || *path == '/')
        return path;
    return arena_printf(reader->arena, "%.*s/%s", (int)(slash - reader->path), reader->path, path);
}

static struct setting setting_of(const struct reader *reader, const struct node *node,
                                 const char *key, const char *value)
{
    bool is_path = strstr(key, ".location") || text_equal(key, "sasl.kerberos.keytab") ||
                   text_equal(key, "password-file") || text_equal(key, "command-config");

    return (struct setting){key, is_path ? resolve_path(reader, value) : value,
                            origin_of(reader, node)};
}

static bool set_own(struct reader *reader, const struct node *node, const char *value)
{
    *list_add(reader->arena, &reader->profile->own) =
        setting_of(reader, node, reader->property, value);
    return true;
}

static bool read_text(struct reader *reader, const struct node *node)
{
    return expect_text(reader, node) && set_own(reader, node, node->text);
}

/* One value, or a list of them to join with commas. NULL with an error for anything else. */
static const char *joined_text(const struct reader *reader, const struct node *node)
{
    struct strings items = {0};

    for_each (item, &node->children)
        if (item->text && node->kind == NODE_LIST)
            *list_add(reader->arena, &items) = item->text;
    if (node->kind != NODE_MAP && items.count == node->children.count)
        return node->text ? node->text : text_join(reader->arena, &items, ",");
    REFUSE(reader, node, "%s takes a value, or a list of values", node->key);
    return NULL;
}

static bool read_list(struct reader *reader, const struct node *node)
{
    const char *value = joined_text(reader, node);

    return value && set_own(reader, node, value);
}

static bool read_password(struct reader *reader, const struct node *node)
{
    struct profile *profile = reader->profile;

    if (setting_find(&profile->own, reader->property))
        return REFUSE(reader, node, "%s is the second source of a password", node->key);
    if (text_equal(node->key, "password"))
        return read_text(reader, node);
    if (!expect_text(reader, node))
        return false;
    profile->password_source = setting_of(reader, node, node->key, node->text);
    return set_own(reader, node, profile->password_source.value);
}

static bool read_sasl(struct reader *reader, const struct node *node)
{
    static const struct field fields[] = {
        {"mechanism", read_text, "sasl.mechanism"},
        {"username", read_text, "sasl.username"},
        {"password", read_password, "sasl.password"},
        {"password-env", read_password, "sasl.password"},
        {"password-file", read_password, "sasl.password"},
        {"password-command", read_password, "sasl.password"},
        {0},
    };

    reader->profile->sasl = true;
    return read_fields(reader, node, fields) &&
           (node_get(node, "mechanism") ||
            REFUSE(reader, node, "sasl needs a mechanism, such as SCRAM-SHA-512"));
}

static bool read_tls(struct reader *reader, const struct node *node)
{
    static const struct field fields[] = {
        {"ca", read_text, "ssl.ca.location"},
        {"cert", read_text, "ssl.certificate.location"},
        {"key", read_text, "ssl.key.location"},
        {0},
    };
    bool on = true;
    bool ok = node->text ? read_switch(reader, node, &on) : read_fields(reader, node, fields);

    reader->profile->tls = on ? TLS_ON : TLS_OFF;
    return ok;
}

static bool read_read_only(struct reader *reader, const struct node *node)
{
    return read_switch(reader, node, &reader->profile->read_only);
}

static bool read_config_file(struct reader *reader, const struct node *node)
{
    if (!expect_text(reader, node))
        return false;
    reader->profile->config_file = setting_of(reader, node, node->key, node->text);
    return true;
}

static bool read_properties(struct reader *reader, const struct node *map)
{
    if (!expect_map(reader, map))
        return false;
    for_each (node, &map->children) {
        const char *value = joined_text(reader, node);

        if (!value)
            return false;
        if (!key_find(node->key, ROLE_ADMIN) && !text_starts_with(node->key, PROVIDERS)) {
            struct strings keys = settings_property_names(reader->arena);

            return refuse_unknown(reader, node, &keys);
        }
        *list_add(reader->arena, &reader->profile->properties) =
            setting_of(reader, node, node->key, value);
    }
    return true;
}

static bool read_profile(struct reader *reader, const struct node *node)
{
    static const struct field fields[] = {
        {"bootstrap-servers", read_list, "bootstrap.servers"},
        {"read-only", read_read_only},
        {"tls", read_tls},
        {"sasl", read_sasl},
        {"command-config", read_config_file},
        {"properties", read_properties},
        {0},
    };
    struct profile *profile = list_add(reader->arena, &reader->profiles->all);

    *profile = (struct profile){.name = node->key, .origin = origin_of(reader, node)};
    reader->profile = profile;
    if (!read_fields(reader, node, fields))
        return false;
    return !profile->sasl || profile->tls != TLS_UNSAID ||
           REFUSE(reader, node_get(node, "sasl"), "sasl without tls would log in unencrypted") ||
           error_hint(reader->err, "Add tls: true, or tls: false if that is what you want.");
}

static bool read_profiles(struct reader *reader, const struct node *map)
{
    if (!expect_map(reader, map))
        return false;
    for_each (node, &map->children)
        if (!read_profile(reader, node))
            return false;
    list_sort(&reader->profiles->all, compare_names);
    return true;
}

static bool read_default(struct reader *reader, const struct node *node)
{
    reader->profiles->default_name = node->text;
    return expect_text(reader, node);
}

bool profiles_parse(struct arena *arena, const char *path, struct slice text,
                    struct profiles *profiles, struct error *err)
{
    static const struct field fields[] = {
        {"default", read_default},
        {"profiles", read_profiles},
        {0},
    };
    struct reader reader = {.arena = arena, .path = path, .profiles = profiles, .err = err};
    struct node root;

    *profiles = (struct profiles){.path = path};
    if (!document_parse(arena, path, text, &root, err) || !read_fields(&reader, &root, fields))
        return false;
    return !profiles->default_name ||
           list_find(&profiles->all, &profiles->default_name, compare_names) ||
           REFUSE(&reader, node_get(&root, "default"), "there is no profile '%s'",
                  profiles->default_name);
}
