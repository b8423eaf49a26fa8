#include "codec/line_reader.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/regex.h"
#include "base/text.h"

enum {
    EXCERPT_BYTES = 80,
};

const char *const line_reader_properties[] = {
    "parse.key=true",
    "key.separator=",
    "parse.headers=true",
    "headers.delimiter=",
    "headers.separator=",
    "headers.key.separator=",
    "ignore.error=true",
    "null.marker=",
    "topic=",
    NULL,
};

/* One line on its way to a record. */
struct parse {
    struct line_reader *reader;
    struct slice line;
    struct slice rest;
    int64_t number;
    struct arena *arena;
    struct error *err;
};

static bool check_distinct(const struct line_reader *reader, struct error *err)
{
    const struct {
        const char *names;
        struct slice a, b;
    } rules[] = {
        {"headers.delimiter and headers.separator", reader->headers_delimiter,
         reader->headers_separator},
        {"headers.delimiter and headers.key.separator", reader->headers_delimiter,
         reader->headers_key_separator},
        {"headers.separator and headers.key.separator", reader->headers_separator,
         reader->headers_key_separator},
        {"null.marker and key.separator", reader->null_marker, reader->key_separator},
        {"null.marker and headers.separator", reader->null_marker, reader->headers_separator},
        {"null.marker and headers.delimiter", reader->null_marker, reader->headers_delimiter},
        {"null.marker and headers.key.separator", reader->null_marker,
         reader->headers_key_separator},
    };

    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (slice_equal(rules[i].a, rules[i].b))
            return error_usage(err, "%s may not be equal", rules[i].names);
    return true;
}

bool line_reader_init(struct line_reader *reader, const struct pairs *properties, struct error *err)
{
    *reader = (struct line_reader){
        .parse_key = pairs_get_switch(properties, "parse.key", false),
        .parse_headers = pairs_get_switch(properties, "parse.headers", false),
        .ignore_error = pairs_get_switch(properties, "ignore.error", false),
        .key_separator = pairs_get_slice(properties, "key.separator", "\t"),
        .headers_delimiter = pairs_get_slice(properties, "headers.delimiter", "\t"),
        .headers_separator = pairs_get_slice(properties, "headers.separator", ","),
        .headers_key_separator = pairs_get_slice(properties, "headers.key.separator", ":"),
        .null_marker = pairs_get_slice(properties, "null.marker", NULL),
    };

    /* This one separator is a regular expression to Kafka. */
    const char *separator = reader->headers_separator.data;
    if ((!*separator || strpbrk(separator, "\\^$.|?*+()[]{}")) &&
        !(reader->headers_pattern = regex_compile(separator, REGEX_ANYWHERE, err)))
        return false;
    return check_distinct(reader, err);
}

void line_reader_free(struct line_reader *reader)
{
    regex_free(reader->headers_pattern);
    buffer_free(&reader->headers);
}

static const char *excerpt(struct arena *arena, struct slice text)
{
    struct buffer shown = {0};

    for (size_t i = 0; i < text.size && i < EXCERPT_BYTES; i++)
        buffer_add(&shown, text.data[i] ? (struct slice){&text.data[i], 1} : SLICE("\\x00"));
    buffer_add_text(&shown, text.size > EXCERPT_BYTES ? "..." : "");
    return buffer_finish(&shown, arena);
}

static bool suggest_separator(const struct parse *parse, const char *name, struct slice separator)
{
    if (slice_equal(separator, SLICE("\\t")))
        return error_hint(
            parse->err, "%s is a backslash and a t, not a tab. Leave it out: a tab is the default.",
            name);

    const char *now = slice_equal(separator, SLICE("\t"))
                          ? "a tab"
                          : arena_printf(parse->arena, "'%s'", separator.data);
    for (size_t i = 0; i < parse->rest.size; i++) {
        char byte = parse->rest.data[i];

        if (byte && strchr(",;:|=\t", byte))
            return error_hint(
                parse->err, "%s is %s. For this line, try --reader-property %s", name, now,
                text_shell_word(parse->arena, arena_printf(parse->arena, "%s=%c", name, byte)));
    }
    return error_hint(
        parse->err, "%s is %s. With ignore.error=true, such a line is sent without it.", name, now);
}

static bool refuse_line(const struct parse *parse, const char *what, const char *name,
                        struct slice separator)
{
    return error_fail(parse->err, "No %s found on line number %" PRId64 ": '%s'", what,
                      parse->number, excerpt(parse->arena, parse->line)) ||
           suggest_separator(parse, name, separator);
}

/* As slice_cut(). A match of no length cuts only between two characters, as in Java. */
static bool cut_at_pattern(const struct parse *parse, struct slice *rest, struct slice *before)
{
    struct regex *pattern = parse->reader->headers_pattern;
    struct slice found;
    enum regex_result result = regex_search(pattern, *rest, &found);

    if (result == REGEX_MATCH && slice_end(found) == rest->data) {
        size_t step = (size_t)max64(1, (int64_t)text_utf8_step(*rest));

        result =
            step < rest->size
                ? regex_search(pattern, slice_between(rest->data + step, slice_end(*rest)), &found)
                : REGEX_NO_MATCH;
    }
    *before = (struct slice){0};
    if (result == REGEX_MATCH) {
        *before = slice_between(rest->data, found.data);
        *rest = slice_between(slice_end(found), slice_end(*rest));
    }
    return result != REGEX_TOO_COSTLY || regex_give_up(pattern, parse->err);
}

static inline struct slice unless_null(const struct line_reader *reader, struct slice text)
{
    return slice_equal(text, reader->null_marker) ? (struct slice){0} : text;
}

/* Fills `reader->headers` with whole pairs as keys. As in Java, empty ones at the end go. */
static bool split_pairs(const struct parse *parse, struct slice rest, size_t *count)
{
    struct line_reader *reader = parse->reader;

    reader->headers.size = 0;
    *count = 1;
    for (size_t taken = 1; taken <= READER_MAX_HEADERS; taken++) {
        struct header pair = {0};

        if (!reader->headers_pattern)
            pair.key = slice_cut(&rest, reader->headers_separator);
        else if (!cut_at_pattern(parse, &rest, &pair.key))
            return false;

        bool last = !pair.key.data;
        if (last)
            pair.key = rest;
        buffer_add(&reader->headers, (struct slice){(const char *)&pair, sizeof pair});
        if (pair.key.size)
            *count = taken;
        else if (taken == 1 && !last)
            *count = 0;
        if (last)
            return true;
    }
    return error_fail(parse->err, "line number %" PRId64 " has more than %d headers", parse->number,
                      READER_MAX_HEADERS);
}

static bool read_header(const struct parse *parse, struct header *header)
{
    const struct line_reader *reader = parse->reader;
    struct slice rest = header->key;
    struct slice key = slice_cut(&rest, reader->headers_key_separator);

    if (!key.data)
        return reader->ignore_error ||
               error_fail(parse->err,
                          "No header key separator found in pair '%s' on line number %" PRId64,
                          excerpt(parse->arena, rest), parse->number);
    if (slice_equal(key, reader->null_marker))
        return error_fail(parse->err,
                          "Header keys should not be equal to the null marker '%s' as they can't "
                          "be null, on line number %" PRId64,
                          reader->null_marker.data, parse->number);
    *header = (struct header){key, unless_null(reader, rest)};
    return true;
}

static bool read_headers(const struct parse *parse, struct slice text, struct record *record)
{
    if (!split_pairs(parse, text, &record->header_count))
        return false;

    struct header *headers = ARENA_NEW(parse->arena, struct header, record->header_count);
    memcpy(headers, parse->reader->headers.data, record->header_count * sizeof *headers);
    for (size_t i = 0; i < record->header_count; i++)
        if (!read_header(parse, &headers[i]))
            return false;
    record->headers = headers;
    return true;
}

static bool read_line(struct parse *parse, struct record *record)
{
    const struct line_reader *reader = parse->reader;
    struct slice headers = {0};
    struct slice key = {0};

    if (reader->parse_headers) {
        headers = slice_cut(&parse->rest, reader->headers_delimiter);
        if (!headers.data && !reader->ignore_error)
            return refuse_line(parse, "headers delimiter", "headers.delimiter",
                               reader->headers_delimiter);
    }
    if (reader->parse_key) {
        key = slice_cut(&parse->rest, reader->key_separator);
        if (!key.data && !reader->ignore_error)
            return refuse_line(parse, "key separator", "key.separator", reader->key_separator);
    }
    record->key = unless_null(reader, key);
    record->value = unless_null(reader, parse->rest);
    record->header_count = 0;
    return !unless_null(reader, headers).data || read_headers(parse, headers, record);
}

enum reading line_reader_read(struct line_reader *reader, struct slice line, int64_t number,
                              struct arena *arena, struct record *record, struct error *err)
{
    struct parse parse = {reader, line, line, number, arena, err};

    if (read_line(&parse, record))
        return READ_RECORD;
    if (!text_trim(line).size)
        return READ_BLANK;
    err->exception = "KafkaException";
    return READ_BAD;
}
