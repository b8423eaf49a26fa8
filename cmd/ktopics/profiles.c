/* --list-profiles. It fetches no password and connects to nothing. */
#include "settings/profiles.h"

#include "base/text.h"
#include "ktopics.h"
#include "output/table.h"
#include "settings/address.h"
#include "settings/keys.h"

struct profile_row {
    const char *name;
    bool is_default;
    bool read_only;
    const char *protocol;
    const char *mechanism;
    const char *servers;
};

struct profile_rows LIST_OF(struct profile_row);

#define CELL(member) TABLE_CELL(struct profile_row, member)

static const struct column columns[] = {
    {.title = "PROFILE", .key = "name", CELL(name), .width = 7, .grows = true, .margin = 1},
    {.title = "DEFAULT", .key = "default", CELL(is_default), .width = 8},
    {.title = "READ-ONLY", .key = "read_only", CELL(read_only), .width = 10},
    {.title = "PROTOCOL", .key = "protocol", CELL(protocol), .width = 15},
    {.title = "MECHANISM", .key = "mechanism", CELL(mechanism), .width = 14},
    {.title = "BOOTSTRAP-SERVERS", .key = "bootstrap_servers", CELL(servers)},
    {0},
};

static bool describe(const struct profile *profile, struct arena *arena, struct profile_row *row,
                     struct error *err)
{
    struct setting_list settings;
    struct strings servers;

    if (!profile_settings(profile, arena, &settings, err))
        return false;
    for_each (setting, &settings)
        setting->key = key_canonical_name(setting->key);

    const char *protocol = setting_value(&settings, "security.protocol");
    const struct setting *address = address_find(&settings);

    row->protocol = protocol ? protocol : "PLAINTEXT";
    row->mechanism = setting_value(&settings, "sasl.mechanism");
    if (address && !address_parse_list(arena, address, &servers, err))
        return false;
    row->servers = address ? text_join(arena, &servers, ",") : NULL;
    return true;
}

static void print_rows(struct app *app, const char *path, const struct profile_rows *rows)
{
    const struct table table = {columns, TABLE_ROWS(rows)};

    if (app->common->json) {
        json_begin_object(&app->json, NULL);
        json_text(&app->json, "file", path);
        table_json(&app->json, "profiles", &table);
        json_end_object(&app->json);
    } else if (rows->count) {
        table_print(&app->out, &table);
    } else {
        app_warn(app, "there are no profiles in %s", path ? path : "$KTOOLS_CONFIG");
    }
}

bool topics_list_profiles(struct app *app, const void *arguments, struct error *err)
{
    struct profiles profiles;
    struct profile_rows rows = {0};

    (void)arguments;
    if (!profiles_load(&app->arena, &profiles, err))
        return false;
    for_each (profile, &profiles.all) {
        struct profile_row *row = list_add(&app->arena, &rows);
        struct error problem;

        row->name = profile->name;
        row->is_default = text_equal(profile->name, profiles.default_name);
        row->read_only = profile->read_only;
        if (!describe(profile, &app->arena, row, &problem)) {
            problem.kind = ERROR_FAILED;
            app_report(app, &problem);
        }
    }
    print_rows(app, profiles.path, &rows);
    return true;
}
