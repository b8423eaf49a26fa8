/* Results on their way to a file, a pipe or a terminal. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

struct output {
    struct buffer text; /* add to it directly; output_flush() writes it */
    int fd;
    bool terminal;
    bool color;  /* a terminal, and the user has not turned colour off */
    bool closed; /* the reader went away, which is no failure: the rest is dropped */
};

struct terminal_size {
    int columns;
    int rows;
};

struct output output_open(int fd);

/* Adds text from the cluster. On a terminal its control characters are escaped. */
void output_name(struct output *out, const char *name);

/* Adds a name and a newline. */
void output_line(struct output *out, const char *name);

bool output_flush(struct output *out, struct error *err);

/* The size now, or 80 by 24 if the terminal does not say. */
struct terminal_size output_size(const struct output *out);

void output_free(struct output *out);
