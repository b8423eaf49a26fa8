#include "app/app.h"

#include <fcntl.h>
#include <unistd.h>

#include "app/completion.h"
#include "app/report.h"
#include "base/cancel.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/parse.h"

enum {
    DEFAULT_CONNECT_TIMEOUT_MS = 60 * 1000,
    UNATTENDED_TIMEOUT_MS = 800,
};

static int64_t timeout_ms(const struct app *app)
{
    if (app->unattended)
        return UNATTENDED_TIMEOUT_MS;
    if (app->common->connect_timeout.known)
        return 1000 * app->common->connect_timeout.value;
    return number_or(pairs_get_number(&app->settings.own, "default.api.timeout.ms"),
                     DEFAULT_CONNECT_TIMEOUT_MS);
}

bool app_configure(struct app *app, struct settings_sources sources, struct error *err)
{
    const struct common_args *common = app->common;

    sources.unattended = app->unattended;
    sources.profile = common->profile;
    sources.config_file = common->config_file;
    sources.properties = common->properties;
    sources.bootstrap = common->bootstrap;
    if (!settings_load(&app->settings, &sources, &app->arena, err))
        return false;
    for_each (warning, &app->settings.warnings)
        app_warn(app, "%s", *warning);

    app->cluster = cluster_new(&(struct cluster_config){
        .settings = &app->settings,
        .timeout_ms = timeout_ms(app),
        .notice = report_notice,
        .log = common->debug ? report_log : NULL,
        .context = app,
    });
    return true;
}

bool app_connect(struct app *app, enum cluster_purpose purpose, struct error *err)
{
    return app_configure(app, (struct settings_sources){.role = ROLE_ADMIN}, err) &&
           cluster_connect(app->cluster, purpose, err);
}

/* With `>&-`, a broker's socket would become stdout. Each stand-in fails when it is used. */
static void hold_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool run_action(struct app *app, char **words, void *args, struct error *err)
{
    struct invocation invocation;

    if (!cli_parse(app->tool, words, args, &invocation, &app->arena, err))
        return false;
    for_each (warning, &invocation.warnings)
        app_warn(app, "%s", *warning);
    app->files = invocation.files;
    cancel_install();
    return invocation.run(app, args, err);
}

static bool run(struct app *app, char **words, void *args, struct error *err)
{
    if (text_equal(words[0], "__complete"))
        completion_answer(app, words + 1, args);
    else if (text_equal(words[0], "__man"))
        cli_man_page(app->tool, KTOOLS_VERSION, &app->out.text);
    else if (cli_mentions(app->tool, words, "help"))
        cli_help(app->tool, &app->out.text);
    else if (cli_mentions(app->tool, words, "version"))
        buffer_printf(&app->out.text, "%s (ktools, librdkafka %s)\n", KTOOLS_VERSION,
                      cluster_library_version());
    else if (!run_action(app, words, args, err))
        return false;
    return output_flush(&app->out, err);
}

int app_main(const struct tool *tool, char **argv, void *args)
{
    hold_standard_descriptors();

    struct app app = {
        .tool = tool,
        .common = args,
        .out = output_open(STDOUT_FILENO),
        .json = {.out = &app.out.text},
        .stderr_is_terminal = isatty(STDERR_FILENO),
    };
    struct error err = {0};

    if (!run(&app, argv + 1, args, &err))
        app_report(&app, &err);
    cancel_reraise();
    if (cluster_is_stuck(app.cluster))
        _exit((int)app.status);
    cluster_free(app.cluster);
    output_free(&app.out);
    arena_free(&app.arena);
    return (int)app.status;
}
