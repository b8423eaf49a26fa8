#include "codec/layout.h"

#include "base/memory.h"
#include "base/text.h"

const char *const layout_properties[] = {
    "print.timestamp=",
    "print.partition=",
    "print.offset=",
    "print.delivery=",
    "print.epoch=",
    "print.headers=",
    "print.key=",
    "print.value=",
    "key.separator=",
    "line.separator=",
    "headers.separator=",
    "null.literal=",
    "key.deserializer=",
    "value.deserializer=",
    "headers.deserializer=",
    NULL,
};

/* In the order in which Apache prints them. */
static const struct {
    const char *property;
    const char *label;
    enum layout_field field;
} printable[] = {
    {"print.timestamp", "", FIELD_TYPED_TIMESTAMP},
    {"print.partition", "Partition:", FIELD_PARTITION},
    {"print.offset", "Offset:", FIELD_OFFSET},
    {"print.delivery", "Delivery:NOT_PRESENT", FIELD_NONE}, /* only share groups count deliveries */
    {"print.epoch", "Epoch:", FIELD_EPOCH},
    {"print.headers", "", FIELD_HEADERS},
    {"print.key", "", FIELD_KEY},
    {"print.value", "", FIELD_VALUE},
};

static const enum layout_field tokens[UINT8_MAX + 1] = {
    ['t'] = FIELD_TOPIC,     ['p'] = FIELD_PARTITION,  ['o'] = FIELD_OFFSET,
    ['T'] = FIELD_TIMESTAMP, ['k'] = FIELD_KEY,        ['K'] = FIELD_KEY_SIZE,
    ['s'] = FIELD_VALUE,     ['S'] = FIELD_VALUE_SIZE, ['h'] = FIELD_HEADERS,
};

static bool configure_deserializers(struct layout *layout, const struct pairs *properties,
                                    struct error *err)
{
    return deserializer_configure(&layout->key, "key.deserializer", properties, err) &&
           deserializer_configure(&layout->value, "value.deserializer", properties, err) &&
           deserializer_configure(&layout->header, "headers.deserializer", properties, err);
}

/* Takes the text that has gathered since the last step. */
static void add_step(struct layout *layout, struct buffer *text, enum layout_field field,
                     struct arena *arena)
{
    size_t size = text->size;

    *list_add(arena, &layout->steps) =
        (struct layout_step){{buffer_finish(text, arena), size}, field};
}

bool layout_from_properties(struct layout *layout, const struct pairs *properties,
                            struct arena *arena, struct error *err)
{
    struct buffer text = {0};

    *layout = (struct layout){
        .null_literal = pairs_get_slice(properties, "null.literal", "null"),
        .null_header = pairs_get_slice(properties, "null.literal", "null"),
        .no_headers = SLICE("NO_HEADERS"),
        .header_equals = SLICE(":"),
        .headers_separator = pairs_get_slice(properties, "headers.separator", ","),
        .null_is_deserialized = true,
    };
    for (size_t i = 0; i < COUNT_OF(printable); i++) {
        if (!pairs_get_switch(properties, printable[i].property, printable[i].field == FIELD_VALUE))
            continue;
        if (layout->steps.count)
            buffer_add(&text, pairs_get_slice(properties, "key.separator", "\t"));
        buffer_add_text(&text, printable[i].label);
        add_step(layout, &text, printable[i].field, arena);
    }
    if (layout->steps.count) {
        buffer_add(&text, pairs_get_slice(properties, "line.separator", "\n"));
        add_step(layout, &text, FIELD_NONE, arena);
    }
    return configure_deserializers(layout, properties, err);
}

/* As in kcat, a backslash before any other character stands for that character. */
static char unescape(char letter)
{
    int byte = text_unescape(letter);

    return (char)(byte < 0 ? letter : byte);
}

bool layout_from_format(struct layout *layout, const char *format, const struct pairs *properties,
                        struct arena *arena, struct error *err)
{
    struct buffer text = {0};

    *layout = (struct layout){
        .null_literal = pairs_get_slice(properties, "null.literal", ""),
        .null_header = pairs_get_slice(properties, "null.literal", "NULL"),
        .header_equals = SLICE("="),
        .headers_separator = SLICE(","),
    };
    for (const char *at = format; *at; at++) {
        if (*at == '\\' && at[1]) {
            buffer_add_char(&text, unescape(*++at));
        } else if (*at != '%') {
            buffer_add_char(&text, *at);
        } else if (at[1] == '%') {
            buffer_add_char(&text, *++at);
        } else if (tokens[(unsigned char)at[1]]) {
            add_step(layout, &text, tokens[(unsigned char)*++at], arena);
        } else {
            buffer_free(&text);
            return error_usage(err, "--format has no token '%.2s'", at) ||
                   error_hint(
                       err, "Use %%t %%p %%o %%T %%k %%s %%h %%K %%S, or %%%% for a percent sign.");
        }
    }
    add_step(layout, &text, FIELD_NONE, arena);
    return configure_deserializers(layout, properties, err);
}

bool layout_shows(const struct layout *layout, enum layout_field field)
{
    for_each (step, &layout->steps)
        if (step->field == field)
            return true;
    return false;
}

/* Tabs and newlines stay: they lay text out, and cannot steer the terminal. */
static void escape_from(struct buffer *out, size_t start)
{
    struct buffer raw = {0};
    size_t done = 0;

    buffer_add(&raw, (struct slice){buffer_slice(out).data + start, out->size - start});
    out->size = start;
    for (size_t at = 0; at < raw.size; at++) {
        if (raw.data[at] == '\t' || raw.data[at] == '\n') {
            text_add_visible(out, (struct slice){raw.data + done, at - done});
            buffer_add_char(out, raw.data[at]);
            done = at + 1;
        }
    }
    text_add_visible(out, (struct slice){buffer_slice(&raw).data + done, raw.size - done});
    buffer_free(&raw);
}

static inline bool add_bytes(const struct layout *layout, const struct deserializer *deserializer,
                             struct slice bytes, struct slice null, struct buffer *out,
                             struct error *err)
{
    size_t start = out->size;

    if (!deserializer->type || !(bytes.data || layout->null_is_deserialized))
        buffer_add(out, bytes.data ? bytes : null);
    else if (!deserializer_write(deserializer, bytes.data ? bytes : null, out, err))
        return false;
    if (layout->on_terminal)
        escape_from(out, start);
    return true;
}

static bool add_headers(const struct layout *layout, const struct record *record,
                        struct buffer *out, struct error *err)
{
    if (record->header_count == 0)
        buffer_add(out, layout->no_headers);
    for (size_t i = 0; i < record->header_count; i++) {
        if (i > 0)
            buffer_add(out, layout->headers_separator);
        add_bytes(layout, &(struct deserializer){0}, record->headers[i].key, SLICE(""), out, err);
        buffer_add(out, layout->header_equals);
        if (!add_bytes(layout, &layout->header, record->headers[i].value, layout->null_header, out,
                       err))
            return false;
    }
    return true;
}

static int64_t size_of(struct slice bytes)
{
    return bytes.data ? (int64_t)bytes.size : -1;
}

static bool add_field(const struct layout *layout, enum layout_field field,
                      const struct record *record, struct buffer *out, struct error *err)
{
    switch (field) {
    case FIELD_NONE:
        break;
    case FIELD_KEY:
        return add_bytes(layout, &layout->key, record->key, layout->null_literal, out, err);
    case FIELD_VALUE:
        return add_bytes(layout, &layout->value, record->value, layout->null_literal, out, err);
    case FIELD_HEADERS:
        return add_headers(layout, record, out, err);
    case FIELD_TOPIC:
        buffer_add(out, record->topic);
        break;
    case FIELD_PARTITION:
        buffer_add_int(out, record->partition.value);
        break;
    case FIELD_OFFSET:
        buffer_add_int(out, record->offset);
        break;
    case FIELD_KEY_SIZE:
        buffer_add_int(out, size_of(record->key));
        break;
    case FIELD_VALUE_SIZE:
        buffer_add_int(out, size_of(record->value));
        break;
    case FIELD_EPOCH:
        if (record->leader_epoch.known)
            buffer_add_int(out, record->leader_epoch.value);
        else
            buffer_add_text(out, "NOT_PRESENT");
        break;
    case FIELD_TYPED_TIMESTAMP:
        buffer_add_text(out, record->log_append_time ? "LogAppendTime:" : "CreateTime:");
        __attribute__((fallthrough));
    case FIELD_TIMESTAMP:
        buffer_add_int(out, number_or(record->timestamp, -1));
        break;
    }
    return true;
}

bool layout_write(const struct layout *layout, const struct record *record, struct buffer *out,
                  struct error *err)
{
    for_each (step, &layout->steps) {
        if (step->text.size == 1) /* the usual separator, without a call */
            buffer_add_char(out, step->text.data[0]);
        else
            buffer_add(out, step->text);
        if (!add_field(layout, step->field, record, out, err))
            return false;
    }
    return true;
}
