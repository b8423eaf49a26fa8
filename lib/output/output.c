#include "output/output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

struct output output_open(int fd)
{
    const char *no_color = getenv("NO_COLOR");
    bool terminal = isatty(fd);

    return (struct output){
        .fd = fd,
        .terminal = terminal,
        .color = terminal && !(no_color && *no_color) && !text_equal(getenv("TERM"), "dumb"),
    };
}

void output_name(struct output *out, const char *name)
{
    if (out->terminal)
        text_add_visible(&out->text, slice_of(name));
    else
        buffer_add_text(&out->text, name);
}

void output_line(struct output *out, const char *name)
{
    output_name(out, name);
    buffer_add_char(&out->text, '\n');
}

bool output_flush(struct output *out, struct error *err)
{
    bool written = out->closed || file_write(out->fd, buffer_slice(&out->text));

    out->text.size = 0;
    if (!written && errno == EPIPE)
        out->closed = true;
    return written || out->closed || error_system(err, "could not write the output");
}

struct terminal_size output_size(const struct output *out)
{
    struct winsize size = {0};

    ioctl(out->fd, TIOCGWINSZ, &size);
    return (struct terminal_size){size.ws_col ? size.ws_col : 80, size.ws_row ? size.ws_row : 24};
}

void output_free(struct output *out)
{
    buffer_free(&out->text);
}
