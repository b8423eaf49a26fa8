#include "output/screen.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"

/* A character that is wider than we count must not wrap, so wrapping is off. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[?7h\033[?25h\033[?1049l"
#define HOME "\033[H"
#define CLEAR_LINE "\033[2K"
#define CLEAR_REST "\033[J"
#define BOLD "\033[1m"
#define PLAIN "\033[m"

static atomic_bool stale;

static void on_resize(int number)
{
    (void)number;
    stale = true;
}

/* Ctrl-Z and Ctrl-\ take their usual effect, but on the screen that the user had. */
static void on_leave(int number)
{
    struct sigaction ours;
    int saved_errno = errno;

    file_write(STDOUT_FILENO, SLICE(LEAVE));
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
    file_write(STDOUT_FILENO, SLICE(ENTER));
    stale = true;
    errno = saved_errno;
}

static void handle_signals(void (*resize)(int), void (*leave)(int))
{
    const struct sigaction leaving = {.sa_handler = leave, .sa_flags = SA_NODEFER};

    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = resize}, NULL);
    sigaction(SIGTSTP, &leaving, NULL);
    sigaction(SIGQUIT, &leaving, NULL);
}

void screen_open(void)
{
    cancel_set_parting(LEAVE);
    handle_signals(on_resize, on_leave);
    file_write(STDOUT_FILENO, SLICE(ENTER));
}

void screen_close(void)
{
    handle_signals(SIG_DFL, SIG_DFL);
    file_write(STDOUT_FILENO, SLICE(LEAVE));
    cancel_set_parting(NULL);
}

bool screen_needs_redraw(void)
{
    return atomic_exchange(&stale, false);
}

/* Takes the next line off `text`, and returns as much of it as fits. */
static struct slice take_line(struct slice *text, int columns)
{
    const char *end = memchr(text->data, '\n', text->size);
    const char *start = text->data;
    const char *cut = start;

    for (; cut < end && columns > 0; columns--)
        cut += max64(1, (int64_t)text_utf8_step(slice_between(cut, end)));
    *text = slice_between(end + 1, slice_end(*text));
    return slice_between(start, cut);
}

static size_t count_lines(struct slice text)
{
    size_t count = 0;

    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

bool screen_draw(struct output *out, struct error *err)
{
    struct terminal_size size = output_size(out);
    struct buffer lines = out->text;
    struct slice rest = {lines.data, lines.size};
    size_t count = count_lines(rest);
    size_t shown = count > (size_t)size.rows ? (size_t)size.rows - 1 : count;

    out->text = (struct buffer){0};
    buffer_printf(&out->text, HOME "%s", out->color ? BOLD : "");
    for (size_t i = 0; i < shown; i++) {
        buffer_add_text(&out->text, CLEAR_LINE);
        buffer_add(&out->text, take_line(&rest, size.columns));
        buffer_printf(&out->text, "%s%s", out->color ? PLAIN : "",
                      i + 1 < (size_t)size.rows ? "\r\n" : "");
    }
    if (shown < (size_t)size.rows)
        buffer_add_text(&out->text, CLEAR_REST);
    if (shown < count)
        buffer_printf(&out->text, "(%zu more lines)", count - shown);
    buffer_free(&lines);
    return output_flush(out, err);
}
