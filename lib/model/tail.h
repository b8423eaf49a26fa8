/*
 * The newest N matches of several partitions. Going back from the ends, it always takes the
 * partition whose last untaken match has the latest timestamp, so each partition keeps its order
 * even where its timestamps do not rise. It asks for more of a partition only when that one has
 * run out of matches, in windows that grow.
 *
 *     while (tail_plan(&tail))
 *         for each lane with `from < to`: read those offsets, and tail_add() each match;
 *     while (tail_next(&tail, &text))
 *         print it;
 */
#pragma once

#include "base/list.h"
#include "base/number.h"

struct tail_match {
    int64_t timestamp;
    size_t size;
    char text[];
};

struct tail_matches LIST_OF(struct tail_match *);

struct tail_lane {
    int64_t first;    /* the caller sets this to the oldest offset to look at... */
    int64_t from, to; /* ...and both of these to the end. Then they are the window to read */
    int64_t window;
    struct tail_matches matches; /* the untaken ones, oldest first */
};

struct tail {
    struct tail_lane *lanes; /* the caller's */
    size_t lane_count;
    int64_t wanted;            /* how many are still to be taken */
    struct tail_matches taken; /* newest first */
    struct arena arena;
    struct tail_match *current;
};

/* Takes what it can, and chooses the next windows. False if no more has to be read. */
bool tail_plan(struct tail *tail);

/* Matches of a window come in their partition's order. Copies the text. */
void tail_add(struct tail *tail, struct tail_lane *lane, int64_t timestamp, struct slice text);

/* Oldest first. The text lasts until the next call. */
bool tail_next(struct tail *tail, struct slice *text);

void tail_free(struct tail *tail);
