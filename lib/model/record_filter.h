/* Which records the user is looking for. Every part that is set must match; null matches no
 * pattern. */
#pragma once

#include "base/list.h"
#include "base/regex.h"
#include "model/record.h"

struct header_pattern {
    struct slice name;
    struct regex *value; /* one header of that name must match */
};

/* A zeroed filter takes everything. It owns its patterns. */
struct record_filter {
    struct number since; /* inclusive */
    struct number until; /* exclusive */
    struct slice key;
    struct regex *key_pattern;
    struct regex *value_pattern;
    struct LIST_OF(struct header_pattern) headers;
};

bool record_filter_is_set(const struct record_filter *filter);

/* With REGEX_TOO_COSTLY comes an error. */
enum regex_result record_filter_match(const struct record_filter *filter,
                                      const struct record *record, struct error *err);

void record_filter_free(struct record_filter *filter);
