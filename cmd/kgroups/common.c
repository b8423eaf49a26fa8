/* What the actions share: the connection, the choice of groups and the frame of their JSON. */
#include "base/timestamp.h"
#include "kgroups.h"

enum {
    DAY_MS = 24 * 60 * 60 * 1000,
};

bool groups_connect(struct app *app, const struct groups_args *args, enum cluster_purpose purpose,
                    struct error *err)
{
    if (!app_configure(app, (struct settings_sources){.role = ROLE_ADMIN}, err))
        return false;
    if (args->timeout.known && !args->common.connect_timeout.known)
        cluster_set_timeout(app->cluster, args->timeout.value);
    if (!cluster_connect(app->cluster, purpose, err))
        return false;
    if (args->timeout.known)
        cluster_set_timeout(app->cluster, args->timeout.value);
    return true;
}

bool groups_require_choice(const struct groups_args *args, const char *action, struct error *err)
{
    return args->groups.count || args->all_groups ||
           error_usage(err, "Option [%s] takes one of these options: [group], [all-groups]",
                       action);
}

bool groups_parse_seconds(const char *flag, const char *text, int64_t *ms, struct error *err)
{
    struct arena arena = {0};

    *ms = number_or(duration_parse_iso(arena_printf(&arena, "PT0%sS", text)), 0);
    arena_free(&arena);
    return (*ms > 0 && *ms <= DAY_MS && !text[strspn(text, "0123456789.")]) ||
           error_usage(err, "%s needs seconds from 0.001 to 86400, not '%s'", flag, text);
}

void groups_json_begin(struct app *app)
{
    json_begin_object(&app->json, NULL);
    json_begin_array(&app->json, "groups");
}

void groups_json_begin_group(struct app *app, const struct group *group)
{
    json_begin_object(&app->json, NULL);
    json_text(&app->json, "group", group->name);
}

void groups_json_end_item(struct app *app, const struct fault *fault)
{
    app_json_fault(app, fault);
    json_end_object(&app->json);
}

void groups_json_end(struct app *app, const struct fault *fault)
{
    json_end_array(&app->json);
    groups_json_end_item(app, fault);
}

void groups_json_partition(struct json *json, struct topic_partition at)
{
    json_begin_object(json, NULL);
    json_text(json, "topic", at.topic);
    json_int(json, "partition", at.partition);
    json_end_object(json);
}
