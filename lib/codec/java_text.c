#include "codec/java_text.h"

#include <errno.h>
#include <float.h>
#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

#define REPLACEMENT "\xef\xbf\xbd"

/* A value is d.ddd times ten to the exponent. */
struct decimal {
    char digits[32];
    int exponent;
};

/* Up to FLT_DIG or DBL_DIG digits always come back from a normal value, so shorter tries would only
 * lose zeros. */
static struct decimal shortest_decimal(double value, bool single)
{
    bool normal = value >= (single ? FLT_MIN : DBL_MIN);
    int surely_kept = single ? FLT_DIG : DBL_DIG;
    struct decimal decimal;
    char *text = decimal.digits;

    for (int count = normal ? surely_kept : 2; count <= DBL_DECIMAL_DIG; count++) {
        snprintf(text, sizeof decimal.digits, "%.*e", count - 1, value);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }

    char *end = strchrnul(text, 'e');
    decimal.exponent = (int)strtol(end + 1, NULL, 10);
    while (end[-1] == '0')
        end--;
    *end = '\0';
    memmove(text + 1, text + 2, strlen(text + 1)); /* the point */
    return decimal;
}

static void add_real(struct buffer *out, double value, bool single)
{
    if (signbit(value) && !isnan(value))
        buffer_add_char(out, '-');
    if (!isfinite(value)) {
        buffer_add_text(out, isnan(value) ? "NaN" : "Infinity");
        return;
    }

    struct decimal decimal = shortest_decimal(fabs(value), single);
    bool scientific = decimal.exponent < -3 || decimal.exponent >= 7;
    int whole = scientific ? 1 : decimal.exponent + 1;
    const char *digit = decimal.digits;

    for (int i = 0; i < whole; i++)
        buffer_add_char(out, (char)(*digit ? *digit++ : '0'));
    buffer_add_text(out, whole > 0 ? "." : "0.");
    buffer_add_repeated(out, '0', whole < 0 ? (size_t)-whole : 0);
    buffer_add_text(out, *digit ? digit : "0");
    if (scientific) {
        buffer_add_char(out, 'E');
        buffer_add_int(out, decimal.exponent);
    }
}

void java_add_double(struct buffer *out, double value)
{
    add_real(out, value, false);
}

void java_add_float(struct buffer *out, float value)
{
    add_real(out, value, true);
}

/* Java replaces the longest start of a character at once, an encoded surrogate included. */
static size_t malformed_size(struct slice bytes)
{
    const unsigned char *at = (const unsigned char *)bytes.data;
    size_t size = 1;

    if (bytes.size < 2 || at[0] < 0xe0 || at[0] > 0xf4 || (at[0] == 0xe0 && at[1] < 0xa0) ||
        (at[0] == 0xf0 && at[1] < 0x90) || (at[0] == 0xf4 && at[1] > 0x8f))
        return 1;
    while (size < 3 && size < bytes.size && (at[size] & 0xc0) == 0x80)
        size++;
    return size;
}

void java_add_utf8(struct buffer *out, struct slice bytes)
{
    size_t added = 0;

    for (size_t at = 0; at < bytes.size;) {
        struct slice rest = {bytes.data + at, bytes.size - at};
        size_t step = (unsigned char)*rest.data < 0x80 ? 1 : text_utf8_step(rest);

        if (step == 0) {
            buffer_add(out, (struct slice){bytes.data + added, at - added});
            buffer_add(out, SLICE(REPLACEMENT));
            step = malformed_size(rest);
            added = at + step;
        }
        at += step;
    }
    buffer_add(out, (struct slice){bytes.data + added, bytes.size - added});
}

bool java_add_decoded(struct buffer *out, struct slice bytes, const char *encoding)
{
    bool marked =
        slice_starts_with(bytes, SLICE("\xff\xfe")) || slice_starts_with(bytes, SLICE("\xfe\xff"));
    iconv_t decoder =
        iconv_open("UTF-8", strcasecmp(encoding, "UTF-16") == 0 && !marked ? "UTF-16BE" : encoding);
    char *from = (char *)bytes.data;

    if ((intptr_t)decoder == -1)
        return false;
    for (size_t left = bytes.size; left;) {
        size_t room = 4 * left;
        char *to = buffer_reserve(out, room);
        bool stopped = iconv(decoder, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;

        out->size = (size_t)(to - out->data);
        if (stopped) {
            buffer_add(out, SLICE(REPLACEMENT));
            from++;
            left--;
        }
    }
    iconv_close(decoder);
    return true;
}

bool java_add_uuid(struct buffer *out, struct slice text)
{
    static const int widths[] = {8, 4, 4, 4, 12};
    char copy[37] = {0};
    char *at = copy;
    size_t start = out->size;

    if (text.size >= sizeof copy)
        return false;
    memcpy(copy, text.data, text.size);
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        bool last = i + 1 == COUNT_OF(widths);
        size_t digits = strspn(at, "0123456789abcdefABCDEF");
        uint64_t part = strtoull(at, NULL, 16);

        if (digits == 0 || part > INT64_MAX ||
            (last ? at + digits != copy + text.size : at[digits] != '-')) {
            out->size = start;
            return false;
        }
        buffer_printf(out, "%0*" PRIx64 "%s", widths[i],
                      part & ((UINT64_C(1) << 4 * widths[i]) - 1), last ? "" : "-");
        at += digits + 1;
    }
    return true;
}
