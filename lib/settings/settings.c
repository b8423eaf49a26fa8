#include "settings/settings.h"

bool settings_load(struct settings *settings, const struct settings_sources *sources,
                   struct arena *arena, struct error *err)
{
    *settings = (struct settings){.role = sources->role};
    pairs_set_all(arena, &settings->client, &sources->properties);
    pairs_set_all(arena, &settings->client, &sources->flags);
    if (sources->bootstrap)
        pairs_set(arena, &settings->client, "bootstrap.servers", sources->bootstrap);
    if (sources->group)
        pairs_set(arena, &settings->client, "group.id", sources->group);

    settings->bootstrap = pairs_get(&settings->client, "bootstrap.servers");
    if (!settings->bootstrap || !*settings->bootstrap)
        return error_usage(err, "--bootstrap-server must be specified");
    return true;
}
