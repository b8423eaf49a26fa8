/* Records for the tests of readers: made by chance, and shown as text that is easy to compare. */
#pragma once

#include "base/text.h"
#include "chance.h"
#include "model/record.h"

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
static inline const char *record_text(struct arena *arena, const struct record *record)
{
    struct buffer text = {0};

    add_field(&text, "", record->key);
    add_field(&text, "=", record->value);
    for (size_t i = 0; i < record->header_count; i++) {
        add_field(&text, " ", record->headers[i].key);
        add_field(&text, ":", record->headers[i].value);
    }
    return buffer_finish(&text, arena);
}

static inline struct slice chance_field(struct arena *arena, struct slice alphabet)
{
    return chance_below(5) ? chance_bytes(arena, alphabet, 6) : (struct slice){0};
}

static inline struct record chance_record(struct arena *arena, struct slice alphabet)
{
    size_t count = chance_below(4);
    struct header *headers = ARENA_NEW(arena, struct header, count);

    for (size_t i = 0; i < count; i++)
        headers[i] = (struct header){chance_bytes(arena, alphabet, 3), chance_field(arena, alphabet)};
    return (struct record){chance_field(arena, alphabet), chance_field(arena, alphabet), headers, count};
}
