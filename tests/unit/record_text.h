/* Records for the tests of readers: made at random, and shown as text that is easy to compare. */
#pragma once

#include "base/text.h"
#include "model/record.h"
#include "unit.h"

static inline void add_field(struct buffer *text, const char *name, struct slice field)
{
    buffer_add_text(text, name);
    buffer_add_text(text, field.data ? "'" : "null");
    if (field.data) {
        text_add_visible(text, field);
        buffer_add_char(text, '\'');
    }
}

/* 'KEY'='VALUE' 'HEADER':null */
static inline const char *record_text(const struct record *record)
{
    struct buffer text = {0};

    add_field(&text, "", record->key);
    add_field(&text, "=", record->value);
    for (size_t i = 0; i < record->header_count; i++) {
        add_field(&text, " ", record->headers[i].key);
        add_field(&text, ":", record->headers[i].value);
    }
    return buffer_finish(&text, &test_arena);
}

static inline struct slice random_field(struct slice alphabet)
{
    return random_below(5) ? random_bytes(6, alphabet) : (struct slice){0};
}

static inline struct record random_record(struct slice alphabet)
{
    size_t count = random_below(4);
    struct header *headers = ARENA_NEW(&test_arena, struct header, count);

    for (size_t i = 0; i < count; i++)
        headers[i] = (struct header){random_bytes(3, alphabet), random_field(alphabet)};
    return (struct record){random_field(alphabet), random_field(alphabet), headers, count};
}
