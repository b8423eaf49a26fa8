/*
 * A record as text. Apache's formatter properties and a --format string both compile to one list
 * of steps, each some fixed text and then a field.
 */
#pragma once

#include "codec/deserializer.h"
#include "model/record.h"

enum layout_field {
    FIELD_NONE,
    FIELD_TOPIC,
    FIELD_PARTITION,
    FIELD_OFFSET,
    FIELD_EPOCH,
    FIELD_TIMESTAMP,
    FIELD_TYPED_TIMESTAMP,
    FIELD_KEY,
    FIELD_KEY_SIZE,
    FIELD_VALUE,
    FIELD_VALUE_SIZE,
    FIELD_HEADERS,
};

struct layout_step {
    struct slice text;
    enum layout_field field;
};

struct layout {
    struct LIST_OF(struct layout_step) steps;
    struct deserializer key, value, header;
    struct slice null_literal;
    struct slice null_header, no_headers, header_equals, headers_separator;
    bool null_is_deserialized; /* Apache's formatter hands the null literal to the deserializer */
    bool on_terminal;          /* the record's control characters are escaped */
};

/* The names of the properties, each with its '=', for completion. */
extern const char *const layout_properties[];

/* The layout borrows from the properties and the arena. */
bool layout_from_properties(struct layout *layout, const struct pairs *properties,
                            struct arena *arena, struct error *err);

/* kcat's tokens. Of the properties it takes the deserializers and null.literal. */
bool layout_from_format(struct layout *layout, const char *format, const struct pairs *properties,
                        struct arena *arena, struct error *err);

bool layout_shows(const struct layout *layout, enum layout_field field);

/* Fails as deserializer_write() does. */
bool layout_write(const struct layout *layout, const struct record *record, struct buffer *out,
                  struct error *err);
