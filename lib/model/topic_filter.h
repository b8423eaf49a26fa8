/*
 * Which topics a user means: a comma list, in which a legal topic name stands for itself and
 * anything else is a regular expression for the whole name. As in Apache's tools, spaces and the
 * quotes around the list are dropped, and a comma inside parentheses means "or".
 */
#pragma once

#include "base/error.h"
#include "base/list.h"

struct topic_filter {
    struct strings names; /* sorted */
    struct regex *regex;  /* NULL if there are only names */
};

/* Fails with a usage error. Release with topic_filter_free(). */
bool topic_filter_parse(struct topic_filter *filter, const char *text, struct arena *arena,
                        struct error *err);

/* Whether the topic is spelled out, rather than matched by a regular expression. */
bool topic_filter_names(const struct topic_filter *filter, const char *topic);

/* Fails only if the regular expression is too costly. */
bool topic_filter_match(const struct topic_filter *filter, const char *topic, bool *matches,
                        struct error *err);

void topic_filter_free(struct topic_filter *filter);
