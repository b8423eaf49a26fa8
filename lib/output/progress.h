/*
 * A line on a terminal that says how far a long job has come. The cursor rests at its start, so
 * whoever else writes there first writes PROGRESS_ERASE, and a resize leaves nothing behind.
 */
#pragma once

#include "output/output.h"

#define PROGRESS_ERASE "\r\033[J"

struct progress {
    struct output out;
    const char *unit; /* what is counted: "records" */
    int64_t total;    /* the size of the job, or 0 if that is not known */
    int64_t started;
    int64_t drawn; /* when; 0 if it never was */
};

struct progress_state {
    int64_t done; /* of the total */
    int64_t count;
};

/* Unless `fd` is a terminal that can redraw a line, nothing is ever written. */
struct progress progress_start(int fd, const char *unit, int64_t total);

/* Redraws, at most ten times a second. A job that ends sooner shows nothing. */
void progress_update(struct progress *progress, struct progress_state state);

/* Adds the line's text: as many of its parts as fit in fewer than `columns`. */
void progress_describe(const struct progress *progress, struct progress_state state, int64_t now,
                       int columns, struct buffer *line);

/* Erases the line. */
void progress_end(struct progress *progress);
