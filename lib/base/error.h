/*
 * A failure, filled in where it is understood and printed once, by app, as
 *
 *     TOOL: WHAT: EXCEPTION: CAUSE
 *     HINT
 *
 * Every function here returns false, so that a failure is one statement:
 *
 *     return error_fail(err, "could not read %s", path) || error_because(err, "%s", why);
 */
#pragma once

#include <stdbool.h>

enum error_kind {
    ERROR_NONE,
    ERROR_FAILED,    /* exit status 1 */
    ERROR_USAGE,     /* exit status 2 */
    ERROR_CANCELLED, /* a signal arrived: nothing is printed */
    ERROR_TOLD,      /* it stops the work, and has been printed already */
};

struct error {
    enum error_kind kind;
    const char *exception; /* Java's short name, which scripts grep for; static, or NULL */
    char what[512];        /* could not delete topic 'orders' */
    char cause[512];       /* the broker's or the system's words; never a secret */
    char hint[512];        /* Run ktopics --list to see the topics. */
};

/* Each of these five starts a new error. */
__attribute__((format(printf, 2, 3))) bool error_fail(struct error *err, const char *what, ...);
__attribute__((format(printf, 2, 3))) bool error_usage(struct error *err, const char *what, ...);
/* The cause is errno's. */
__attribute__((format(printf, 2, 3))) bool error_system(struct error *err, const char *what, ...);
bool error_cancelled(struct error *err);
bool error_told(struct error *err);

__attribute__((format(printf, 2, 3))) bool error_because(struct error *err, const char *cause, ...);
__attribute__((format(printf, 2, 3))) bool error_hint(struct error *err, const char *hint, ...);
