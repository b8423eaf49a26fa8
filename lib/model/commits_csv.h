/* Commits as CSV, a line for each: GROUP,TOPIC,PARTITION,OFFSET, or the same without the group. */
#pragma once

#include "base/buffer.h"
#include "model/group.h"

/* Adds one line, quoted as Apache's tool quotes it. `group` may be NULL. */
void commits_csv_add(struct buffer *out, const char *group, const struct lag_row *row);

/*
 * Gives the groups that the text names, each with a row for each commit. Lines of three fields
 * belong to `only_group`, and are refused if that is NULL. Of two lines for one partition the
 * later wins. Empty lines, a line of titles, any line ending, semicolons or tabs for all commas,
 * and spaces around a field are fine. `name` is for the error.
 */
bool commits_csv_parse(struct arena *arena, struct slice text, const char *name,
                       const char *only_group, struct groups *groups, struct error *err);
