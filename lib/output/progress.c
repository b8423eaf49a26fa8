#include "output/progress.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/timestamp.h"

enum {
    REDRAW_MS = 100,
    SHORTEST_BAR = 10,
    LONGEST_BAR = 40,
};

struct progress progress_start(int fd, const char *unit, int64_t total)
{
    struct progress progress = {
        .out = output_open(fd), .unit = unit, .total = total, .started = clock_ms()};

    progress.out.terminal = progress.out.terminal && !text_equal(getenv("TERM"), "dumb");
    return progress;
}

static const char *bar(struct arena *arena, double share, int64_t width)
{
    struct buffer text = {0};
    size_t inside = (size_t)width - 2;
    size_t filled = (size_t)(share * (double)inside);

    buffer_add_char(&text, '[');
    buffer_add_repeated(&text, '#', filled);
    buffer_add_repeated(&text, '-', inside - filled);
    buffer_add_char(&text, ']');
    return buffer_finish(&text, arena);
}

static const char *time_left(struct arena *arena, double share, int64_t elapsed_ms)
{
    int64_t seconds = (int64_t)((double)elapsed_ms * (1 - share) / share / 1000) + 1;

    return arena_printf(arena, "%s left", duration_text(arena, 1000 * seconds));
}

void progress_describe(const struct progress *progress, struct progress_state state, int64_t now,
                       int columns, struct buffer *line)
{
    struct arena arena = {0};
    struct strings shown = {0};
    int64_t elapsed_ms = max64(now - progress->started, 1);
    int64_t total = progress->total;
    double share = total ? (double)min64(state.done, total) / (double)total : 0;
    const char *const parts[] = {
        total ? arena_printf(&arena, "%3d%%", (int)(100 * share)) : NULL,
        share > 0 ? time_left(&arena, share, elapsed_ms) : NULL,
        arena_printf(&arena, "%" PRId64 " %s", state.count, progress->unit),
        arena_printf(&arena, "%" PRId64 "/s", 1000 * state.count / elapsed_ms),
    };
    int64_t room = columns - 1;

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i] && (int64_t)strlen(parts[i]) <= room) {
            *list_add(&arena, &shown) = parts[i];
            room -= (int64_t)strlen(parts[i]) + 2;
        }
    }
    if (total && room >= SHORTEST_BAR) /* in steps, so that it holds still as the numbers grow */
        buffer_printf(line, "%s  ",
                      bar(&arena, share, min64(room - room % SHORTEST_BAR, LONGEST_BAR)));
    buffer_add_text(line, text_join(&arena, &shown, "  "));
    arena_free(&arena);
}

void progress_update(struct progress *progress, struct progress_state state)
{
    struct output *out = &progress->out;
    struct error ignored;
    int64_t now = clock_ms();

    if (!out->terminal || now - max64(progress->started, progress->drawn) < REDRAW_MS)
        return;
    progress->drawn = now;
    buffer_add_text(&out->text, PROGRESS_ERASE);
    progress_describe(progress, state, now, output_size(out).columns, &out->text);
    buffer_add_char(&out->text, '\r');
    output_flush(out, &ignored);
}

void progress_end(struct progress *progress)
{
    struct error ignored;

    if (progress->drawn) {
        buffer_add_text(&progress->out.text, PROGRESS_ERASE);
        output_flush(&progress->out, &ignored);
    }
    output_free(&progress->out);
    *progress = (struct progress){0};
}
