#include "base/text.h"

#include <ctype.h>

#include "base/number.h"

enum {
    LONGEST_SLIP = 80, /* longer words get no suggestion */
};

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

struct slice text_trim(struct slice text)
{
    while (text.size && (unsigned char)text.data[text.size - 1] <= ' ')
        text.size--;
    while (text.size && (unsigned char)text.data[0] <= ' ')
        text = (struct slice){text.data + 1, text.size - 1};
    return text;
}

struct strings text_split(struct arena *arena, const char *text, char separator)
{
    struct strings parts = {0};

    for (;;) {
        const char *end = strchrnul(text, separator);

        *list_add(arena, &parts) = arena_copy(arena, text_trim(slice_between(text, end)));
        if (!*end)
            return parts;
        text = end + 1;
    }
}

char *text_join(struct arena *arena, const struct strings *parts, const char *separator)
{
    struct buffer joined = {0};

    for_each (part, parts) {
        if (part != parts->items)
            buffer_add_text(&joined, separator);
        buffer_add_text(&joined, *part);
    }
    return buffer_finish(&joined, arena);
}

size_t text_utf8_step(struct slice bytes)
{
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *at = (const unsigned char *)bytes.data;

    if (bytes.size == 0 || at[0] < 0x80)
        return bytes.size != 0;

    size_t size = at[0] < 0xe0 ? 2 : 3 + (at[0] >= 0xf0);
    if (at[0] < 0xc0 || at[0] > 0xf4 || size > bytes.size)
        return 0;

    uint32_t point = at[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (at[i] & 0x3fU);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point >= smallest[size] && point <= 0x10ffff && !surrogate ? size : 0;
}

bool text_is_utf8(struct slice bytes)
{
    for (size_t at = 0, step; at < bytes.size; at += step) {
        step = text_utf8_step((struct slice){bytes.data + at, bytes.size - at});
        if (step == 0)
            return false;
    }
    return true;
}

void text_add_character(struct buffer *out, uint32_t code_point)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);

    buffer_add_char(out, (char)(leads[more] | code_point >> 6 * more));
    while (more-- > 0)
        buffer_add_char(out, (char)(0x80 | (code_point >> 6 * more & 0x3f)));
}

uint32_t text_take_code_point(const char **text)
{
    size_t size = text_utf8_step((struct slice){*text, strnlen(*text, 4)});
    uint32_t point = (unsigned char)*(*text)++;

    if (size > 1)
        point &= 0x7fU >> size;
    for (; size > 1; size--)
        point = point << 6 | (*(*text)++ & 0x3f);
    return point;
}

size_t text_length(struct slice text)
{
    size_t length = 0;

    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];

        length += (size_t)((byte & 0xc0) != 0x80) + (byte >= 0xf0);
    }
    return length;
}

/* C0, DEL, or C1 as UTF-8. `at` starts a well-formed character. */
static bool is_control(const unsigned char *at)
{
    return at[0] < ' ' || at[0] == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0);
}

void text_add_visible(struct buffer *out, struct slice text)
{
    for (size_t at = 0; at < text.size;) {
        const unsigned char *next = (const unsigned char *)text.data + at;
        size_t step = text_utf8_step((struct slice){text.data + at, text.size - at});

        if (step == 0 || is_control(next)) {
            buffer_printf(out, "\\x%02x", *next);
            at++;
        } else {
            buffer_add(out, (struct slice){text.data + at, step});
            at += step;
        }
    }
}

const char *text_shell_word(struct arena *arena, const char *text)
{
    struct buffer word = {0};
    const char *at = text;

    while (*at &&
           (isalnum((unsigned char)*at) || strchr("%+,-./:@_", *at) || (*at == '=' && at > text)))
        at++;
    if (*text && !*at)
        return arena_strdup(arena, text);

    buffer_add_char(&word, '\'');
    for (at = text; *at; at++) {
        if (*at == '\'')
            buffer_add_text(&word, "'\\''");
        else if (iscntrl((unsigned char)*at)) /* stays one visible line that can be pasted */
            buffer_printf(&word, "'$'\\x%02x''", (unsigned char)*at);
        else
            buffer_add_char(&word, *at);
    }
    buffer_add_char(&word, '\'');
    return buffer_finish(&word, arena);
}

/* Levenshtein's distance, ignoring case. `typed` has at most LONGEST_SLIP bytes. */
static int64_t edit_distance(struct slice typed, const char *known)
{
    int64_t row[LONGEST_SLIP + 1];

    for (size_t i = 0; i <= typed.size; i++)
        row[i] = (int64_t)i;
    for (; *known; known++) {
        int64_t diagonal = row[0]++;

        for (size_t i = 1; i <= typed.size; i++) {
            bool differs =
                tolower((unsigned char)typed.data[i - 1]) != tolower((unsigned char)*known);
            int64_t best = min64(diagonal + differs, min64(row[i], row[i - 1]) + 1);

            diagonal = row[i];
            row[i] = best;
        }
    }
    return row[typed.size];
}

const char *text_nearest(const char *typed, const struct strings *candidates)
{
    struct slice word = slice_of(typed);
    const char *nearest = NULL;
    int64_t tolerance = (int64_t)(word.size + 2) / 3;
    int64_t best = tolerance + 1;

    if (word.size > LONGEST_SLIP)
        return NULL;
    for_each (candidate, candidates) {
        int64_t distance = edit_distance(word, *candidate);

        if (word.size >= 3 && text_starts_with(*candidate, typed)) /* cut short */
            distance = min64(distance, min64(2, tolerance));
        if (distance < best) {
            best = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}

int text_unescape(char letter)
{
    static const char letters[] = "nrt0\\";
    const char *found = letter ? strchr(letters, letter) : NULL;

    return found ? "\n\r\t\0\\"[found - letters] : -1;
}

const char *text_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}
