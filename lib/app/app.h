/* One run of a tool, from argv to the exit status. */
#pragma once

#include "cli/tool.h"
#include "cluster/cluster.h"
#include "model/fault.h"
#include "output/json.h"
#include "output/output.h"

enum exit_status {
    STATUS_DONE,
    STATUS_FAILED,
    STATUS_USAGE,
    STATUS_PROBLEM_FOUND,
};

/* What app_options fills in. It must be the first member of each tool's arguments. */
struct common_args {
    const char *bootstrap;
    const char *profile;
    const char *config_file;
    struct pairs properties;
    struct number connect_timeout;
    bool json;
    bool debug;
};

extern const struct option_spec app_options[];

struct app {
    const struct tool *tool;
    const struct common_args *common;
    struct strings files; /* for a tool that takes files */
    struct arena arena;   /* lasts for the run */
    struct output out;    /* stdout; flushed before each message and at the end */
    struct json json;     /* writes to `out` */
    struct settings settings;
    struct cluster *cluster;
    enum exit_status status; /* a failure sticks */
    bool unattended;         /* completing a word: no prompts, no messages */
    bool stderr_is_terminal;
    _Atomic bool progress_shown; /* on stderr; a message erases it */
};

/* All of main(). `args` is the tool's zeroed arguments. After a signal it does not return. */
int app_main(const struct tool *tool, char **argv, void *args);

/* Loads the settings and makes `app->cluster`. Of `sources`, the caller gives `role`, `flags` and
 * `group`. */
bool app_configure(struct app *app, struct settings_sources sources, struct error *err);

/* app_configure() and cluster_connect(), for admin calls. */
bool app_connect(struct app *app, enum cluster_purpose purpose, struct error *err);

/* Text from a server or a library, with any secret hidden, for stdout. */
const char *app_public_text(struct app *app, const char *text);

/* These write to stderr, with secrets hidden and, on a terminal, control characters escaped. */

/* A line as it stands, for the sentences that scripts know from Apache's tools. */
__attribute__((format(printf, 2, 3))) void app_say(struct app *app, const char *format, ...);

/* A line after the tool's name. */
__attribute__((format(printf, 2, 3))) void app_warn(struct app *app, const char *format, ...);

/*
 * Warns of properties that the "reader" or "formatter" does not have. `known` is as for completion:
 * "NAME=...", ending with NULL. A name also covers the names under it.
 */
void app_warn_of_unknown(struct app *app, const char *owner, const struct pairs *properties,
                         const char *const *known);

/* Prints a failure that the action goes on after, and makes the exit status say so. */
void app_report(struct app *app, const struct error *err);
__attribute__((format(printf, 3, 4))) void
app_report_fault(struct app *app, const struct fault *fault, const char *what, ...);

/* Adds "error": null, or "error": {"exception", "message"}, to the open JSON object. */
void app_json_fault(struct app *app, const struct fault *fault);
