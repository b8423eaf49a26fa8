#include "settings/profiles.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "settings/document.h"
#include "settings/properties.h"
#include "settings/settings.h"
#include "settings/variables.h"

/* A relative folder would let the current one supply a password-command. */
static const char *usual_path(struct arena *arena)
{
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");

    if (config && *config == '/')
        return arena_printf(arena, "%s/ktools/profiles.yaml", config);
    return home && *home == '/' ? arena_printf(arena, "%s/.config/ktools/profiles.yaml", home)
                                : NULL;
}

bool profiles_load(struct arena *arena, struct profiles *profiles, struct error *err)
{
    const char *chosen = getenv("KTOOLS_CONFIG");
    const char *path = chosen && *chosen ? chosen : usual_path(arena);
    struct slice text;

    *profiles = (struct profiles){.path = path};
    if (!path || (path != chosen && access(path, F_OK) != 0 && errno == ENOENT))
        return true;
    return file_read_text(arena, path, DOCUMENT_MAX_SIZE, &text, err) &&
           profiles_parse(arena, path, text, profiles, err);
}

static struct strings names_of(const struct profiles *profiles, struct arena *arena)
{
    struct strings names = {0};

    for_each (profile, &profiles->all)
        *list_add(arena, &names) = profile->name;
    return names;
}

struct strings settings_profile_names(struct arena *arena)
{
    struct profiles profiles;
    struct error ignored;

    return profiles_load(arena, &profiles, &ignored) ? names_of(&profiles, arena)
                                                     : (struct strings){0};
}

const struct profile *profiles_find(const struct profiles *profiles, const char *name,
                                    struct arena *arena, struct error *err)
{
    const struct profile *profile = list_find(&profiles->all, &name, compare_names);

    if (profile)
        return profile;

    struct strings names = names_of(profiles, arena);
    const char *nearest = text_nearest(name, &names);

    error_usage(err, "there is no profile '%s' in %s", name,
                profiles->path ? profiles->path : "$KTOOLS_CONFIG");
    if (nearest)
        error_hint(err, "Did you mean '%s'?", nearest);
    else
        error_hint(err, "Run ktopics --list-profiles to see the profiles.");
    return NULL;
}

/* `tls` alone does not switch off a login that the profile's properties have. */
static const char *protocol_of(const struct profile *profile, const struct setting_list *weaker)
{
    const char *given = setting_value(weaker, "security.protocol");

    if (profile->sasl || (given && strncasecmp(given, "SASL", strlen("SASL")) == 0))
        return profile->tls == TLS_ON ? "SASL_SSL" : "SASL_PLAINTEXT";
    return profile->tls == TLS_ON ? "SSL" : "PLAINTEXT";
}

bool profile_settings(const struct profile *profile, struct arena *arena,
                      struct setting_list *merged, struct error *err)
{
    const struct setting *file = &profile->config_file;
    struct setting_list weaker = {0};

    setting_add_weaker(arena, &weaker, &profile->properties);
    if (file->value && !properties_merge(arena, file->value, &weaker, err))
        return setting_blame(file, err);
    if (!variables_from_providers(arena, &weaker, err))
        return false;

    *merged = (struct setting_list){0};
    if (profile->tls != TLS_UNSAID)
        *list_add(arena, merged) =
            (struct setting){"security.protocol", protocol_of(profile, &weaker), profile->origin};
    setting_add_weaker(arena, merged, &profile->own);
    for_each (setting, &weaker)
        *list_add(arena, merged) = *setting;
    return true;
}
