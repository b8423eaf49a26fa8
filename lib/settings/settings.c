/* Gathers the sources in order of strength, and decides which profile is among them. */
#include "settings/settings.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "settings/address.h"
#include "settings/keys.h"
#include "settings/password.h"
#include "settings/profiles.h"
#include "settings/properties.h"
#include "settings/security.h"
#include "settings/variables.h"

enum {
    SHORTEST_MIXED_SECRET = 8,
    SHORTEST_PLAIN_SECRET = 16,
};

static void add_typed(struct arena *arena, struct setting_list *given, const struct pairs *pairs)
{
    struct setting_list typed = {0};

    for_each (pair, pairs)
        *list_add(arena, &typed) =
            (struct setting){pair->key, arena_copy(arena, text_trim(slice_of(pair->value)))};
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

/* Everything that the command line gives or names. */
static bool gather(const struct settings_sources *sources, struct arena *arena,
                   struct setting_list *given, struct error *err)
{
    struct pairs strongest = {0};

    if (sources->bootstrap)
        pairs_set(arena, &strongest, "bootstrap.servers", sources->bootstrap);
    if (sources->group)
        pairs_set(arena, &strongest, "group.id", sources->group);
    add_typed(arena, given, &strongest);
    add_typed(arena, given, &sources->flags);
    add_typed(arena, given, &sources->properties);
    return (!sources->config_file || properties_merge(arena, sources->config_file, given, err)) &&
           variables_from_providers(arena, given, err) &&
           (sources->role != ROLE_CONSUMER || check_one_group(arena, given, err));
}

/* $KTOOLS_PROFILE is easily forgotten, and its login must not go to another cluster. */
static bool check_address_is_own(const char *profile, const struct setting *address,
                                 const struct setting *own_address, struct arena *arena,
                                 struct error *err)
{
    struct strings servers;
    struct strings own = {0};

    if (!address_parse_list(arena, address, &servers, err) ||
        (own_address && !address_parse_list(arena, own_address, &own, err)))
        return false;
    for_each (server, &servers)
        if (!strings_contain(&own, *server))
            return error_usage(err,
                               "%s is not an address of profile '%s', which KTOOLS_PROFILE names",
                               *server, profile) ||
                   error_hint(err,
                              "Unset KTOOLS_PROFILE, or add --profile %s to use its login there.",
                              text_shell_word(arena, profile));
    return true;
}

/* Adds the profile that applies, if one does, as the weakest source. */
static bool add_profile(const char *name, struct arena *arena, struct setting_list *given,
                        const struct profile **profile, struct error *err)
{
    const char *variable = getenv("KTOOLS_PROFILE");
    bool from_variable = !name && variable && *variable;
    const struct setting *address = address_find(given);
    struct profiles profiles;
    struct setting_list own;

    if (from_variable)
        name = variable;
    if (!name && address)
        return true;
    if (!profiles_load(arena, &profiles, err))
        return false;
    if (!name && !(name = profiles.default_name))
        return true;
    if (!(*profile = profiles_find(&profiles, name, arena, err)) ||
        !profile_settings(*profile, arena, &own, err))
        return false;
    if (from_variable && address &&
        !check_address_is_own(name, address, address_find(&own), arena, err))
        return false;
    for_each (setting, &own)
        *list_add(arena, given) = *setting;
    return true;
}

static bool settle_address(struct translation *work, struct error *err)
{
    struct settings *settings = work->settings;
    const struct setting *address = address_find(&work->accepted);

    if (!address && settings->profile)
        return error_usage(err, "profile '%s' has no bootstrap-servers", settings->profile);
    if (!address)
        return error_usage(err, "--bootstrap-server must be specified") ||
               error_hint(err, "Give -b HOST:PORT, or --profile NAME; ktopics --list-profiles "
                               "shows the profiles.");
    if (!address_parse_list(work->arena, address, &settings->servers, err))
        return false;
    settings->bootstrap = text_join(work->arena, &settings->servers, ",");
    translation_set(work, address->key, settings->bootstrap);
    return true;
}

/* Getting it may prompt, so this is left until it is sure to be used. */
static bool fetch_password(struct translation *work, const struct profile *profile,
                           struct error *err)
{
    const char *protocol = translation_get(work, "security.protocol");
    const struct setting *login = setting_find(&work->accepted, "sasl.jaas.config");

    if (!profile || !protocol || !text_starts_with(protocol, "SASL"))
        return true;
    for_each (setting, &work->accepted) {
        if (setting->value != profile->password_source.value)
            continue;
        setting->value = "";
        if (setting_stronger(setting, login) == setting &&
            !password_fetch(work->arena, &profile->password_source, work->unattended,
                            &setting->value, err))
            return false;
        translation_hide(work, setting->value);
    }
    return true;
}

/*
 * No message of ours quotes a secret, so hiding is only a second line of defence. It must not touch
 * a secret such as "kafka", which turns up by chance: the gap would give it away.
 */
static bool is_distinctive(const struct translation *work, const char *secret)
{
    size_t size = strlen(secret);
    size_t letters = 0;

    for (size_t i = 0; i < size; i++)
        letters += isalpha((unsigned char)secret[i]) != 0;
    if (size < (letters && letters < size ? SHORTEST_MIXED_SECRET : SHORTEST_PLAIN_SECRET))
        return false;
    for_each (setting, &work->accepted)
        if (!key_find(setting->key, work->settings->role)->secret && strstr(setting->value, secret))
            return false;
    return !text_equal(secret, pairs_get(&work->settings->client, "sasl.username"));
}

static void keep_distinctive_secrets(struct translation *work, const struct profile *profile)
{
    struct strings kept = {0};

    for_each (secret, &work->settings->secrets)
        if (!(profile && *secret == profile->password_source.value) &&
            is_distinctive(work, *secret))
            *list_add(work->arena, &kept) = *secret;
    work->settings->secrets = kept;
}

bool settings_load(struct settings *settings, const struct settings_sources *sources,
                   struct arena *arena, struct error *err)
{
    struct translation work = {.settings = settings,
                               .arena = arena,
                               .unattended = sources->unattended,
                               .java = variables_of_java(arena)};
    struct setting_list given = {0};
    const struct profile *profile = NULL;

    *settings = (struct settings){.role = sources->role};
    if (!gather(sources, arena, &given, err) ||
        !add_profile(sources->profile, arena, &given, &profile, err))
        return false;
    settings->profile = profile ? profile->name : NULL;
    settings->read_only = profile && profile->read_only;

    bool ok = translate(&work, &given, err) && settle_address(&work, err) &&
              fetch_password(&work, profile, err) && security_translate(&work, err);
    keep_distinctive_secrets(&work, profile);
    return ok;
}
