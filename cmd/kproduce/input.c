#include "input.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"

enum {
    READ_BYTES = 128 * 1024, /* stays in the cache until it has been copied on */
    READ_ALIGNMENT = 64,     /* a few bytes off, AMD's processors copy at half the speed */
    PIPE_BYTES = 1024 * 1024,
    TERMINAL_LINE_BYTES = 4096, /* with its newline; Linux drops what is typed beyond that */
};

static const char *name_of(const struct input_file *file)
{
    return file->path ? file->path : "stdin";
}

static const struct input_file *current_file(const struct input *input)
{
    return &input->files.items[input->opened - 1];
}

static bool check_file(const struct input_file *file, struct stat *status, struct error *err)
{
    bool found = file->path ? stat(file->path, status) == 0 && access(file->path, R_OK) == 0
                            : fstat(STDIN_FILENO, status) == 0;

    if (found && S_ISDIR(status->st_mode))
        errno = EISDIR;
    else if (found)
        return true;
    return error_system(err, "could not read %s", name_of(file));
}

bool input_start(struct input *input, const struct strings *paths, struct arena *arena,
                 struct error *err)
{
    bool sized = true;

    input->fd = -1;
    input->unread.data = buffer_reserve(&input->text, READ_BYTES);
    for_each (path, paths)
        list_add(arena, &input->files)->path = text_equal(*path, "-") ? NULL : *path;
    if (!paths->count)
        list_add(arena, &input->files)->path = NULL;
    for_each (file, &input->files) {
        struct stat status;

        if (!check_file(file, &status, err))
            return false;
        input->piped |= S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
        sized = sized && S_ISREG(status.st_mode);
        input->total_size = sized ? input->total_size + status.st_size : 0;
    }
    return true;
}

/* Forgets the lines that have been cut. Returns where a read fits, after the unread bytes. */
static char *make_room(struct input *input)
{
    struct buffer *text = &input->text;
    size_t start = (size_t)(input->unread.data - text->data);

    arena_free(&input->arena);
    if (start >= READ_ALIGNMENT) {
        start = -input->unread.size % READ_ALIGNMENT;
        memmove(text->data + start, input->unread.data, input->unread.size);
    }
    text->size = start + input->unread.size;

    char *end = buffer_reserve(text, READ_BYTES);
    input->unread.data = text->data + start;
    return end;
}

/* Without O_NONBLOCK, opening a FIFO would keep the records before it waiting. */
static bool open_next(struct input *input, struct error *err)
{
    struct input_file *file = &input->files.items[input->opened++];

    file->lines_before = input->lines;
    input->fd = file->path ? open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : STDIN_FILENO;
    if (input->fd < 0)
        return error_system(err, "could not open %s", file->path);
    fcntl(input->fd, F_SETPIPE_SZ, PIPE_BYTES); /* if it is a pipe, fewer turns with its writer */
    input->terminal = isatty(input->fd);
    input->supply = SUPPLY_FLOWING;
    input->cutting = input->splitter;
    return true;
}

static void close_file(struct input *input)
{
    if (input->fd > STDIN_FILENO)
        close(input->fd);
    input->fd = -1;
}

static const char *place_of_next(struct input *input)
{
    return input_place(input, input->lines + 1, input->lines + 1, &input->arena);
}

static bool was_cut_by_terminal(const struct input *input, ssize_t size)
{
    struct termios mode;

    return input->terminal && size == TERMINAL_LINE_BYTES && tcgetattr(input->fd, &mode) == 0 &&
           (mode.c_lflag & ICANON);
}

static bool is_idle(int fd)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) != 1;
}

bool input_read(struct input *input, struct error *err)
{
    char *end = make_room(input);
    ssize_t size = read(input->fd, end, READ_BYTES);

    if (size < 0)
        return errno == EINTR || errno == EAGAIN ||
               error_system(err, "could not read %s", name_of(current_file(input)));
    if (was_cut_by_terminal(input, size))
        return error_fail(err, "%s may have been cut short", place_of_next(input)) ||
               error_because(err, "a terminal keeps only the first %d bytes of a line",
                             TERMINAL_LINE_BYTES - 1) ||
               error_hint(err, "Send it from a file or a pipe.");
    if (size == 0 && cancel_requested()) /* Ctrl-C also ends the writer, in mid-line */
        return error_cancelled(err);

    input->unread.size += (size_t)size;
    if (size == 0)
        input->supply = SUPPLY_ENDED;
    else
        input->supply = end[size - 1] == '\r' && is_idle(input->fd) ? SUPPLY_IDLE : SUPPLY_FLOWING;
    return true;
}

static enum input_result refuse_long_line(struct input *input, struct error *err)
{
    error_fail(err, "%s is longer than %zu bytes", place_of_next(input), input->line_limit);
    err->exception = "RecordTooLargeException";
    error_because(err, "that is too long for a record within max.request.size");
    error_hint(err,
               "Raise it with --command-property, and the topic's max.message.bytes to match.");
    return INPUT_FAILED;
}

/* Only text has a byte order mark, and only at the start of a file. */
static bool drop_mark(const struct input *input, struct piece *piece, struct error *err)
{
    const struct input_file *file = current_file(input);

    if (input->lines > file->lines_before || input->splitter.rule != SPLIT_LINES)
        return true;
    if (!file_skip_bom(&piece->source, name_of(file), err))
        return false;
    piece->text = slice_between(piece->source.data, slice_end(piece->text));
    return true;
}

static enum input_result next_in_file(struct input *input, struct piece *piece, struct error *err)
{
    while (splitter_next(&input->cutting, &input->unread, input->supply, piece)) {
        input->bytes += (int64_t)piece->source.size;
        if (!drop_mark(input, piece, err))
            return INPUT_FAILED;
        if (!piece->source.size && input->splitter.rule == SPLIT_LINES) /* a mark and no more */
            break;
        if (input->lines >= input->skip && piece->text.size > input->line_limit)
            return refuse_long_line(input, err);
        if (++input->lines > input->skip)
            return INPUT_LINE;
    }
    if (input->unread.size > input->line_limit + input->splitter.delimiter.size + 1) {
        if (input->lines >= input->skip)
            return refuse_long_line(input, err);
        splitter_discard(&input->cutting, &input->unread);
    }
    return input->supply == SUPPLY_ENDED ? INPUT_ENDED : INPUT_HUNGRY;
}

enum input_result input_next(struct input *input, struct line *line, struct error *err)
{
    enum input_result result;

    while (input->fd < 0 || (result = next_in_file(input, &line->piece, err)) == INPUT_ENDED) {
        close_file(input);
        if (input->opened == input->files.count)
            return INPUT_ENDED;
        if (!open_next(input, err))
            return INPUT_FAILED;
    }
    line->number = input->lines;
    line->number_in_file = input->lines - current_file(input)->lines_before;
    line->path = current_file(input)->path;
    line->arena = &input->arena;
    return result;
}

static const struct input_file *file_of(const struct input *input, int64_t line)
{
    size_t index = input->opened ? input->opened - 1 : 0;

    while (index && input->files.items[index].lines_before >= line)
        index--;
    return &input->files.items[index];
}

const char *input_place(const struct input *input, int64_t first, int64_t last, struct arena *arena)
{
    const struct input_file *from = file_of(input, first);
    const struct input_file *to = file_of(input, last);
    bool named = input->files.count > 1 || from->path;
    struct buffer text = {0};

    buffer_printf(&text, "line%s %" PRId64, first < last && from == to ? "s" : "",
                  first - from->lines_before);
    if (from != to)
        buffer_printf(&text, " of %s", name_of(from));
    if (first < last)
        buffer_printf(&text, " to %s%" PRId64, from != to ? "line " : "", last - to->lines_before);
    if (named)
        buffer_printf(&text, " of %s", name_of(to));
    return buffer_finish(&text, arena);
}

void input_free(struct input *input)
{
    close_file(input);
    buffer_free(&input->text);
    arena_free(&input->arena);
}
