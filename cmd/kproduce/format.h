/* What the flags say about the input: where records end, and how each is read. */
#pragma once

#include "codec/json_reader.h"
#include "codec/line_reader.h"
#include "input.h"
#include "kproduce.h"

struct format {
    struct splitter splitter;
    const char *topic; /* to Apache's tool it is a reader property, which wins over the flag */
    bool json;
    struct json_reader json_reader;
    struct line_reader line_reader;
};

/* Whatever the result, end with format_free(). */
bool format_choose(struct format *format, struct app *app, const struct produce_args *args,
                   struct error *err);

/* The record lasts as long as the line. */
enum reading format_read(struct format *format, const struct line *line, struct record *record,
                         struct error *err);

/* The longest line that is worth reading, if a record may have `record_bytes`. */
size_t format_line_limit(const struct format *format, size_t record_bytes);

void format_free(struct format *format);
