/* Everything that goes to stderr. */
#include "app/report.h"

#include <unistd.h>

#include "app/app.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "output/progress.h"

static size_t secret_size_at(const struct app *app, const char *text)
{
    size_t longest = 0;

    for_each (secret, &app->settings.secrets)
        if (strlen(*secret) > longest && text_starts_with(text, *secret))
            longest = strlen(*secret);
    return longest;
}

static void add_without_secrets(const struct app *app, struct buffer *line, const char *text)
{
    while (*text) {
        size_t hidden = secret_size_at(app, text);

        buffer_add(line, hidden ? SLICE("[hidden]") : (struct slice){text, 1});
        text += hidden ? hidden : 1;
    }
}

const char *app_public_text(struct app *app, const char *text)
{
    struct buffer public = {0};

    add_without_secrets(app, &public, text);
    return buffer_finish(&public, &app->arena);
}

/* One write a line, so that lines from threads and from other processes do not mix. */
static void write_line(const struct app *app, const char *text)
{
    struct buffer public = {0};
    struct buffer line = {0};

    if (app->unattended)
        return;
    add_without_secrets(app, &public, text);
    if (app->progress_shown)
        buffer_add_text(&line, PROGRESS_ERASE);
    if (app->stderr_is_terminal)
        text_add_visible(&line, buffer_slice(&public));
    else
        buffer_add(&line, buffer_slice(&public));
    buffer_add_char(&line, '\n');
    file_write(STDERR_FILENO, buffer_slice(&line));
    buffer_free(&public);
    buffer_free(&line);
}

static void write_error(struct app *app, const struct error *err)
{
    struct arena arena = {0};
    struct strings parts = {0};
    const char *const texts[] = {app->tool->name, err->what, err->exception, err->cause};

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i] && *texts[i])
            *list_add(&arena, &parts) = texts[i];
    write_line(app, text_join(&arena, &parts, ": "));
    if (err->hint[0])
        write_line(app, err->hint);
    else if (err->kind == ERROR_USAGE)
        write_line(app, arena_printf(&arena, "Run %s --help to see the options.", app->tool->name));
    app->status = err->kind == ERROR_USAGE ? STATUS_USAGE : STATUS_FAILED;
    arena_free(&arena);
}

/* Keeps the order of results and messages where both go to one place. */
static void flush_results(struct app *app)
{
    struct error err;

    if (app->json.depth == 0 && !output_flush(&app->out, &err))
        write_error(app, &err);
}

__attribute__((format(printf, 3, 0))) static void
write_message(struct app *app, const char *speaker, const char *format, va_list args)
{
    struct arena arena = {0};
    const char *text = arena_vprintf(&arena, format, args);

    flush_results(app);
    write_line(app, speaker ? arena_printf(&arena, "%s: %s", speaker, text) : text);
    arena_free(&arena);
}

void app_say(struct app *app, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    write_message(app, NULL, format, args);
    va_end(args);
}

void app_warn(struct app *app, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    write_message(app, app->tool->name, format, args);
    va_end(args);
}

static bool is_covered(const char *key, const struct strings *names)
{
    for_each (name, names)
        if (text_starts_with(key, *name) && (!key[strlen(*name)] || key[strlen(*name)] == '.'))
            return true;
    return false;
}

void app_warn_of_unknown(struct app *app, const char *owner, const struct pairs *properties,
                         const char *const *known)
{
    struct strings names = {0};

    for (; *known; known++)
        *list_add(&app->arena, &names) =
            arena_copy(&app->arena, (struct slice){*known, strcspn(*known, "=")});
    for_each (property, properties) {
        if (is_covered(property->key, &names))
            continue;

        const char *nearest = text_nearest(property->key, &names);
        app_warn(app, "ignoring %s, which is not a %s property; %s", property->key, owner,
                 nearest ? arena_printf(&app->arena, "did you mean %s?", nearest)
                         : "a client's goes in --command-property");
    }
}

void app_report(struct app *app, const struct error *err)
{
    flush_results(app);
    if (err->kind != ERROR_CANCELLED && err->kind != ERROR_TOLD)
        write_error(app, err);
}

void app_report_fault(struct app *app, const struct fault *fault, const char *what, ...)
{
    struct arena arena = {0};
    struct error err;
    va_list args;

    va_start(args, what);
    error_fail(&err, "%s", arena_vprintf(&arena, what, args));
    va_end(args);
    fault_explain(fault, &err);
    app_report(app, &err);
    arena_free(&arena);
}

void app_json_fault(struct app *app, const struct fault *fault)
{
    if (!fault) {
        json_absent(&app->json, "error");
        return;
    }
    json_begin_object(&app->json, "error");
    json_text(&app->json, "exception", fault->exception);
    json_text(&app->json, "message", fault->message);
    json_end_object(&app->json);
}

void report_notice(void *app, const char *text)
{
    app_warn(app, "%s", text);
}

void report_log(void *app, const char *text)
{
    write_line(app, text);
}
