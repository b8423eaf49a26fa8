#include "output/json.h"

#include <math.h>

#include "base/text.h"

static bool is_plain(unsigned char byte)
{
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

/* How many leading bytes are ASCII that needs no escape. Tests sixteen at a time. */
static size_t plain_span(struct slice text)
{
    typedef signed char bytes16 __attribute__((vector_size(16)));
    size_t at = 0;

    for (; text.size - at >= sizeof(bytes16); at += sizeof(bytes16)) {
        bytes16 bytes;
        uint64_t halves[2];

        memcpy(&bytes, text.data + at, sizeof bytes);
        bytes = (bytes < ' ') | (bytes == 0x7f) | (bytes == '"') | (bytes == '\\');
        memcpy(halves, &bytes, sizeof halves);
        if (halves[0] | halves[1])
            break;
    }
    while (at < text.size && is_plain((unsigned char)text.data[at]))
        at++;
    return at;
}

static void add_escape(struct buffer *out, unsigned char byte)
{
    static const char hex[] = "0123456789ABCDEF";
    static const char letters[UINT8_MAX + 1] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b',
                                                ['\f'] = 'f', ['\n'] = 'n',  ['\r'] = 'r',
                                                ['\t'] = 't'};

    if (letters[byte])
        buffer_add(out, (struct slice){(char[]){'\\', letters[byte]}, 2});
    else
        buffer_add(
            out, (struct slice){(char[]){'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]}, 6});
}

/* Returns how much of `text` it took: less than all if it met a byte that is not UTF-8. */
static size_t add_escaped(struct buffer *out, struct slice text)
{
    for (size_t at = 0;;) {
        struct slice plain = {text.data + at, text.size - at};

        plain.size = plain_span(plain);
        buffer_add(out, plain);
        at += plain.size;
        if (at == text.size)
            return at;

        const unsigned char *next = (const unsigned char *)text.data + at;
        size_t step =
            *next < 0x80 ? 1 : text_utf8_step((struct slice){text.data + at, text.size - at});
        if (step == 0)
            return at;
        if (step == 1 || (next[0] == 0xc2 && next[1] < 0xa0)) /* C1 controls steer terminals too */
            add_escape(out, next[step - 1]);
        else
            buffer_add(out, (struct slice){text.data + at, step});
        at += step;
    }
}

bool json_add_quoted(struct buffer *out, struct slice text)
{
    size_t start = out->size;

    buffer_add_char(out, '"');
    if (add_escaped(out, text) < text.size) {
        out->size = start;
        return false;
    }
    buffer_add_char(out, '"');
    return true;
}

static void add_quoted_lossy(struct buffer *out, struct slice text)
{
    buffer_add_char(out, '"');
    for (size_t taken; (taken = add_escaped(out, text)) < text.size;) {
        buffer_add_text(out, "\xef\xbf\xbd");
        text = slice_between(text.data + taken + 1, slice_end(text));
    }
    buffer_add_char(out, '"');
}

static void begin_value(struct json *json, const char *key)
{
    if (json->comma)
        buffer_add_char(json->out, ',');
    if (key) {
        add_quoted_lossy(json->out, slice_of(key));
        buffer_add_char(json->out, ':');
    }
}

static void end_value(struct json *json)
{
    json->comma = json->depth > 0;
    if (json->depth == 0)
        buffer_add_char(json->out, '\n');
}

static void open_with(struct json *json, const char *key, char bracket)
{
    begin_value(json, key);
    buffer_add_char(json->out, bracket);
    json->depth++;
    json->comma = false;
}

static void close_with(struct json *json, char bracket)
{
    buffer_add_char(json->out, bracket);
    json->depth--;
    end_value(json);
}

static void add_word(struct json *json, const char *key, const char *word)
{
    begin_value(json, key);
    buffer_add_text(json->out, word);
    end_value(json);
}

void json_begin_object(struct json *json, const char *key)
{
    open_with(json, key, '{');
}

void json_end_object(struct json *json)
{
    close_with(json, '}');
}

void json_begin_array(struct json *json, const char *key)
{
    open_with(json, key, '[');
}

void json_end_array(struct json *json)
{
    close_with(json, ']');
}

void json_absent(struct json *json, const char *key)
{
    add_word(json, key, "null");
}

void json_bool(struct json *json, const char *key, bool value)
{
    add_word(json, key, value ? "true" : "false");
}

void json_int(struct json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    buffer_add_int(json->out, value);
    end_value(json);
}

void json_number(struct json *json, const char *key, struct number number)
{
    if (number.known)
        json_int(json, key, number.value);
    else
        json_absent(json, key);
}

void json_decimal(struct json *json, const char *key, double value)
{
    if (!isfinite(value)) {
        json_absent(json, key);
        return;
    }
    begin_value(json, key);
    buffer_printf(json->out, "%.3f", value);
    end_value(json);
}

void json_slice(struct json *json, const char *key, struct slice text)
{
    if (!text.data) {
        json_absent(json, key);
        return;
    }
    begin_value(json, key);
    add_quoted_lossy(json->out, text);
    end_value(json);
}

void json_text(struct json *json, const char *key, const char *text)
{
    json_slice(json, key, slice_of(text));
}

void json_strings(struct json *json, const char *key, const struct strings *strings)
{
    json_begin_array(json, key);
    for_each (string, strings)
        json_text(json, NULL, *string);
    json_end_array(json);
}
