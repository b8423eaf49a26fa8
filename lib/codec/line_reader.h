/* Kafka's LineMessageReader: a line is [HEADERS DELIMITER] [KEY SEPARATOR] VALUE. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/pairs.h"
#include "codec/reader.h"
#include "model/record.h"

/* Its properties as completion offers them, ended by NULL. */
extern const char *const line_reader_properties[];

struct line_reader {
    bool parse_key;
    bool parse_headers;
    bool ignore_error;
    struct slice key_separator;
    struct slice headers_delimiter;
    struct slice headers_separator;
    struct slice headers_key_separator;
    struct slice null_marker;
    struct regex *headers_pattern; /* NULL if the separator is plain text */
    struct buffer headers;         /* of the line being read */
};

/* The properties must outlive the reader. Whatever the result, end with line_reader_free(). */
bool line_reader_init(struct line_reader *reader, const struct pairs *properties,
                      struct error *err);

/*
 * Sets the record's key, value and headers, which point into `line` and into the arena, and leaves
 * its other members alone. `number` is for the error.
 */
enum reading line_reader_read(struct line_reader *reader, struct slice line, int64_t number,
                              struct arena *arena, struct record *record, struct error *err);

void line_reader_free(struct line_reader *reader);
