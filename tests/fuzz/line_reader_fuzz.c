/* The first byte turns properties on, and the rest is a line. Every field must lie within it. */
#include "base/memory.h"
#include "codec/line_reader.h"
#include "fuzz.h"

static const struct pair choices[] = {
    {"parse.key", "true"},       {"parse.headers", "true"},     {"ignore.error", "true"},
    {"null.marker", "N"},        {"key.separator", "::"},       {"headers.separator", ";+|,"},
    {"headers.separator", "x*"}, {"headers.key.separator", ""},
};

static bool is_within(struct slice field, struct slice line)
{
    return !field.data || (field.data >= line.data && slice_end(field) <= slice_end(line));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct pairs properties = {0};
    struct line_reader reader;
    struct record record = {0};
    struct error err;

    if (size < 1)
        return 0;
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (data[0] >> i & 1)
            pairs_set(&arena, &properties, choices[i].key, choices[i].value);

    struct slice line = {(const char *)data + 1, size - 1};
    if (line_reader_init(&reader, &properties, &err) &&
        line_reader_read(&reader, line, 1, &arena, &record, &err) == READ_RECORD) {
        require(is_within(record.key, line) && is_within(record.value, line));
        for (size_t i = 0; i < record.header_count; i++)
            require(record.headers[i].key.data && is_within(record.headers[i].key, line) &&
                    is_within(record.headers[i].value, line));
    }
    line_reader_free(&reader);
    arena_free(&arena);
    return 0;
}
