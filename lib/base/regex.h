/* PCRE2 patterns, whose syntax is close to Java's. The subject may be any bytes. */
#pragma once

#include "base/error.h"
#include "base/slice.h"

enum regex_scope {
    REGEX_ANYWHERE,
    REGEX_WHOLE, /* the whole subject must match */
};

enum regex_result {
    REGEX_NO_MATCH,
    REGEX_MATCH,
    REGEX_TOO_COSTLY, /* the limit on backtracking was reached, so nobody knows */
};

/* NULL, with a usage error whose cause is the fault in the pattern. Release with regex_free(). */
struct regex *regex_compile(const char *pattern, enum regex_scope scope, struct error *err);

/* `found`, unless NULL, gets the first match. */
enum regex_result regex_search(struct regex *regex, struct slice subject, struct slice *found);

/* The error to give for REGEX_TOO_COSTLY. Returns false. */
bool regex_give_up(const struct regex *regex, struct error *err);

void regex_free(struct regex *regex);
