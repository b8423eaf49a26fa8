/* --check-connection: each step on the way to the cluster, and the one that fails. */
#include "base/text.h"
#include "cluster/check.h"
#include "ktopics.h"
#include "output/table.h"

struct step_row {
    const char *step;
    const char *result;
    const char *detail;
};

#define CELL(member) TABLE_CELL(struct step_row, member)

static const struct column columns[] = {
    {.title = "STEP", .key = "step", CELL(step), .width = 11},
    {.title = "RESULT", .key = "result", CELL(result), .width = 8},
    {.title = "DETAIL", .key = "detail", CELL(detail)},
    {0},
};

static const char *tls_detail(const struct settings *settings)
{
    if (!settings->tls)
        return NULL;
    if (!pairs_get_switch(&settings->client, "enable.ssl.certificate.verification", true))
        return "certificate not checked";
    if (text_equal(pairs_get(&settings->client, "ssl.endpoint.identification.algorithm"), "none"))
        return "certificate checked, but not its host name";
    return "certificate and host name checked";
}

static const char *login_detail(struct app *app)
{
    const char *mechanism = app->settings.mechanism;
    const char *user = pairs_get(&app->settings.client, "sasl.username");

    return user ? arena_printf(&app->arena, "%s as %s", mechanism, user) : mechanism;
}

static const char *brokers_detail(struct app *app, const struct connection_check *check)
{
    struct strings brokers = {0};

    for_each (broker, &check->brokers)
        *list_add(&app->arena, &brokers) =
            arena_printf(&app->arena, "broker %d at %s", broker->id, broker->address);
    return text_join(&app->arena, &brokers, ", ");
}

static void print_json(struct app *app, const struct connection_check *check,
                       const struct table *steps)
{
    struct json *json = &app->json;

    json_begin_object(json, NULL);
    json_bool(json, "ok", check->failed == STEP_COUNT);
    json_text(json, "profile", app->settings.profile);
    table_json(json, "steps", steps);
    json_begin_array(json, "brokers");
    for_each (broker, &check->brokers) {
        json_begin_object(json, NULL);
        json_int(json, "id", broker->id);
        json_text(json, "address", broker->address);
        json_bool(json, "reached", broker->reached);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void print_check(struct app *app, const struct connection_check *check, const char *cause)
{
    struct step_row rows[STEP_COUNT] = {
        [STEP_RESOLVE] = {"resolve", .detail = app->settings.bootstrap},
        [STEP_CONNECT] = {"connect", .detail = "a server accepts connections"},
        [STEP_TLS] = {"tls", .detail = tls_detail(&app->settings)},
        [STEP_LOGIN] = {"login", .detail = login_detail(app)},
        [STEP_ADVERTISED] = {"advertised", .detail = brokers_detail(app, check)},
    };
    const struct table table = {columns, rows, STEP_COUNT, sizeof rows[0]};

    for (enum connection_step step = 0; step < STEP_COUNT; step++) {
        struct step_row *row = &rows[step];

        if (step < check->first || step > check->failed)
            *row = (struct step_row){row->step, "skipped"};
        else if (step == check->failed)
            *row = (struct step_row){row->step, "failed", app_public_text(app, cause)};
        else
            row->result = row->detail ? "ok" : "unused";
    }
    if (app->common->json)
        print_json(app, check, &table);
    else
        table_print(&app->out, &table);
}

bool topics_check_connection(struct app *app, const void *arguments, struct error *err)
{
    struct connection_check check;

    (void)arguments;
    if (!app_configure(app, (struct settings_sources){.role = ROLE_ADMIN}, err))
        return false;

    bool ok = cluster_check_connection(app->cluster, &app->arena, &check, err);
    if (ok || (err->kind != ERROR_CANCELLED && check.first < STEP_COUNT))
        print_check(app, &check, err->cause);
    return ok;
}
