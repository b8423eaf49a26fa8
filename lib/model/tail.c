#include "model/tail.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    SMALLEST_WINDOW = 64, /* a fetch brings whole batches anyway */
    WINDOW_GROWTH = 8,
};

static struct tail_match **matches_in(const struct buffer *stack)
{
    return (struct tail_match **)(void *)stack->data;
}

static size_t count_in(const struct buffer *stack)
{
    return stack->size / sizeof(struct tail_match *);
}

static void push(struct buffer *stack, struct tail_match *match)
{
    buffer_add(stack, (struct slice){(const char *)&match, sizeof(struct tail_match *)});
}

static struct tail_match *pop(struct buffer *stack)
{
    stack->size -= sizeof(struct tail_match *);
    return matches_in(stack)[count_in(stack)];
}

static void free_matches(struct buffer *stack)
{
    while (stack->size)
        free(pop(stack));
    buffer_free(stack);
}

/* NULL if the lane has no untaken match in memory. */
static const struct tail_match *newest_of(const struct tail_lane *lane)
{
    return lane->matches.size ? matches_in(&lane->matches)[count_in(&lane->matches) - 1] : NULL;
}

static bool needs_reading(const struct tail_lane *lane)
{
    return !lane->matches.size && lane->from > lane->first;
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
        push(&tail->taken, pop(&best->matches));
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
    struct tail_match **matches = matches_in(&lane->matches);

    if (count_in(&lane->matches) < 2 * keep)
        return;
    for (size_t i = 0; i < keep; i++) {
        free(matches[i]);
        matches[i] = matches[keep + i];
    }
    lane->matches.size /= 2;
}

void tail_add(struct tail *tail, struct tail_lane *lane, int64_t timestamp, struct slice text)
{
    struct tail_match *match = memory_resize(NULL, 1, sizeof *match + text.size);

    *match = (struct tail_match){timestamp, text.size};
    memcpy(match->text, text.data, text.size);
    push(&lane->matches, match);
    crowd_out(lane, (size_t)tail->wanted);
}

bool tail_next(struct tail *tail, struct slice *text)
{
    free(tail->current);
    tail->current = tail->taken.size ? pop(&tail->taken) : NULL;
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
}
