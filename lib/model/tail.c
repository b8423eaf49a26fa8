#include "model/tail.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    SMALLEST_WINDOW = 64, /* a fetch brings whole batches anyway */
    WINDOW_GROWTH = 8,
};

static struct tail_match *pop(struct tail_matches *stack)
{
    return stack->count ? stack->items[--stack->count] : NULL;
}

static void free_matches(struct tail_matches *stack)
{
    while (stack->count)
        free(pop(stack));
}

/* NULL if the lane has no untaken match in memory. */
static const struct tail_match *newest_of(const struct tail_lane *lane)
{
    return lane->matches.count ? lane->matches.items[lane->matches.count - 1] : NULL;
}

static bool needs_reading(const struct tail_lane *lane)
{
    return !lane->matches.count && lane->from > lane->first;
}

/* False if nothing is left, or if some lane may hold a newer match that has not been read. */
static bool take_one(struct tail *tail)
{
    struct tail_lane *best = NULL;

    for (struct tail_lane *lane = tail->lanes; lane < tail->lanes + tail->lane_count; lane++) {
        if (needs_reading(lane))
            return false;
        if (newest_of(lane) && (!best || newest_of(lane)->timestamp >= newest_of(best)->timestamp))
            best = lane;
    }
    if (best)
        *list_add(&tail->arena, &tail->taken) = pop(&best->matches);
    return best != NULL;
}

bool tail_plan(struct tail *tail)
{
    bool more = false;

    while (tail->wanted > 0 && take_one(tail))
        tail->wanted--;
    for (struct tail_lane *lane = tail->lanes; lane < tail->lanes + tail->lane_count; lane++) {
        lane->to = lane->from;
        if (tail->wanted == 0 || !needs_reading(lane))
            continue;
        int64_t share = tail->wanted / (int64_t)tail->lane_count;
        int64_t unread = lane->from - lane->first;
        lane->window =
            min64(unread, max64(min64(lane->window, unread / WINDOW_GROWTH + 1) * WINDOW_GROWTH,
                                share + share / 4 + SMALLEST_WINDOW));
        lane->from -= lane->window;
        more = true;
    }
    return more;
}

/* No lane can give more than are wanted, so older matches go once there are twice as many. */
static void crowd_out(struct tail_lane *lane, size_t keep)
{
    struct tail_match **matches = lane->matches.items;

    if (lane->matches.count < 2 * keep)
        return;
    for (size_t i = 0; i < keep; i++) {
        free(matches[i]);
        matches[i] = matches[keep + i];
    }
    lane->matches.count = keep;
}

void tail_add(struct tail *tail, struct tail_lane *lane, int64_t timestamp, struct slice text)
{
    struct tail_match *match = memory_resize(NULL, 1, sizeof *match + text.size);

    *match = (struct tail_match){timestamp, text.size};
    memcpy(match->text, text.data, text.size);
    *list_add(&tail->arena, &lane->matches) = match;
    crowd_out(lane, (size_t)tail->wanted);
}

bool tail_next(struct tail *tail, struct slice *text)
{
    free(tail->current);
    tail->current = pop(&tail->taken);
    if (tail->current)
        *text = (struct slice){tail->current->text, tail->current->size};
    return tail->current != NULL;
}

void tail_free(struct tail *tail)
{
    for (size_t i = 0; i < tail->lane_count; i++)
        free_matches(&tail->lanes[i].matches);
    free_matches(&tail->taken);
    free(tail->current);
    arena_free(&tail->arena);
}
