/* The files, or stdin, as one run of numbered lines. A line is whatever the splitter cuts. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"
#include "codec/splitter.h"

struct input_file {
    const char *path; /* NULL for stdin */
    int64_t lines_before;
};

struct input {
    /* For the caller to set: */
    struct splitter splitter; /* as it starts for each file */
    int64_t skip;             /* lines to pass over */
    size_t line_limit;

    struct LIST_OF(struct input_file) files;
    size_t opened; /* how many of them have been */
    int fd;        /* -1 between files */
    bool terminal;
    bool piped; /* any of the files is a pipe or socket, which may not give the same lines twice */
    enum supply supply;
    struct splitter cutting;
    struct buffer text;  /* where reads land */
    struct slice unread; /* the part of that which is yet to be cut */
    struct arena arena;
    int64_t lines;      /* cut so far, across the files */
    int64_t bytes;      /* in those lines */
    int64_t total_size; /* 0 unless all files are regular ones */
};

/* It lasts until the next input_read(). */
struct line {
    struct piece piece;
    int64_t number; /* across the files, from 1 */
    int64_t number_in_file;
    const char *path;
    struct arena *arena; /* for what is made of it */
};

enum input_result {
    INPUT_LINE,
    INPUT_HUNGRY, /* wait until `fd` can be read, then call input_read() */
    INPUT_ENDED,
    INPUT_FAILED,
};

/* Checks that every file can be read. No paths, or "-", mean stdin. */
bool input_start(struct input *input, const struct strings *paths, struct arena *arena,
                 struct error *err);

enum input_result input_next(struct input *input, struct line *line, struct error *err);
bool input_read(struct input *input, struct error *err);

/* Known before the end has been read only of regular files. */
static inline bool input_is_all_cut(const struct input *input)
{
    return input->total_size && input->bytes == input->total_size;
}

/* "line 7 of orders.txt", or "lines 7 to 9" for stdin. */
const char *input_place(const struct input *input, int64_t first, int64_t last,
                        struct arena *arena);

void input_free(struct input *input);
