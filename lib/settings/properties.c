#include "settings/properties.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"

#define BLANKS " \t\f"

struct reader {
    const char *next;
    const char *end;
    size_t line; /* the number of the last line taken */
};

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

/* A line without its indent and its end, which is LF, CR or both. */
static struct slice take_line(struct reader *reader)
{
    const char *start = reader->next;

    while (start < reader->end && is_one_of(*start, BLANKS))
        start++;
    const char *stop = start;
    while (stop < reader->end && !is_one_of(*stop, "\r\n"))
        stop++;

    reader->next = stop;
    if (reader->next < reader->end && *reader->next == '\r')
        reader->next++;
    if (reader->next < reader->end && *reader->next == '\n')
        reader->next++;
    reader->line++;
    return slice_between(start, stop);
}

static bool is_continued(struct slice line)
{
    size_t backslashes = 0;

    while (backslashes < line.size && line.data[line.size - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2 == 1;
}

/* A line with its continuations. A comment comes out empty. */
static struct slice take_entry(struct reader *reader, struct buffer *entry)
{
    entry->size = 0;
    for (bool more = true; more;) {
        struct slice line = take_line(reader);

        if (!entry->size && line.size && is_one_of(line.data[0], "#!"))
            break;
        more = is_continued(line);
        buffer_add(entry, (struct slice){line.data, line.size - more});
    }
    *buffer_reserve(entry, 1) = '\0';
    return buffer_slice(entry);
}

/* The UTF-16 unit that a \uXXXX at `text` stands for, or -1. */
static long escaped_unit(const char *text)
{
    char digits[5] = "";

    if (!text_starts_with(text, "\\u"))
        return -1;
    strncat(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

/* Reads \uXXXX, or two of them that are a surrogate pair. Negative if it is malformed. */
static long take_unicode(const char **text)
{
    long unit = escaped_unit(*text);

    if (unit < 0)
        return unit;
    *text += strlen("\\uXXXX");
    if (unit < 0xd800 || unit > 0xdfff)
        return unit;

    long low = escaped_unit(*text);
    if (unit > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return '?'; /* as Java encodes half a pair */
    *text += strlen("\\uXXXX");
    return 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
}

static long take_character(const char **text)
{
    static const char letters[] = "tnrf";

    if (text_starts_with(*text, "\\u"))
        return take_unicode(text);
    if (**text == '\\') {
        ++*text;
        if (is_one_of(**text, letters))
            return "\t\n\r\f"[strchr(letters, *(*text)++) - letters];
    }
    return (unsigned char)*(*text)++;
}

/* Unescapes up to the first bare one of `stops`. NULL for an escape that gives no character. */
static const char *take_text(struct arena *arena, const char **text, const char *stops)
{
    struct buffer out = {0};

    while (**text && !is_one_of(**text, stops)) {
        long character = take_character(text);

        if (character <= 0) {
            buffer_free(&out);
            return NULL;
        }
        text_add_character(&out, (uint32_t)character);
    }
    return buffer_finish(&out, arena);
}

static bool parse_entry(struct arena *arena, struct slice entry, struct setting *setting,
                        struct error *err)
{
    const char *text = entry.data;

    if (strlen(text) < entry.size)
        return error_fail(err, "%s: there is a NUL byte", setting->origin) ||
               error_hint(err, "A properties file is text, and not UTF-16.");
    if ((setting->key = take_text(arena, &text, "=:" BLANKS))) {
        text += strspn(text, BLANKS);
        text += is_one_of(*text, "=:");
        text += strspn(text, BLANKS);
        setting->value = take_text(arena, &text, "");
    }
    return setting->value ||
           error_fail(err, "%s: \\u must be followed by four hex digits, and not 0000",
                      setting->origin) ||
           error_hint(err, "Write a backslash as \\\\.");
}

bool properties_parse(struct arena *arena, const char *path, struct slice text,
                      struct setting_list *into, struct error *err)
{
    struct reader reader = {.next = text.data, .end = slice_end(text)};
    struct buffer joined = {0};
    bool ok = true;

    while (ok && reader.next < reader.end) {
        size_t line = reader.line + 1;
        struct slice entry = take_entry(&reader, &joined);

        if (!entry.size)
            continue;
        struct setting setting = {.origin = setting_origin(arena, path, line)};
        ok = (into->count < PROPERTIES_MAX_COUNT ||
              error_fail(err, "%s has more than %d properties", path, PROPERTIES_MAX_COUNT)) &&
             parse_entry(arena, entry, &setting, err);
        if (ok)
            *list_add(arena, into) = setting;
    }
    buffer_free(&joined);
    return ok;
}

static bool read_entries(struct arena *arena, const char *path, struct setting_list *into,
                         struct error *err)
{
    struct slice text;

    return file_read_text(arena, path, PROPERTIES_MAX_SIZE, &text, err) &&
           properties_parse(arena, path, text, into, err);
}

bool properties_merge(struct arena *arena, const char *path, struct setting_list *merged,
                      struct error *err)
{
    struct setting_list entries = {0};

    if (!read_entries(arena, path, &entries, err))
        return false;
    for_each (entry, &entries)
        entry->value = arena_copy(arena, text_trim(slice_of(entry->value)));
    setting_add_weaker(arena, merged, &entries);
    return true;
}

bool properties_load(struct arena *arena, const char *path, struct pairs *into, struct error *err)
{
    struct setting_list entries = {0};

    if (!read_entries(arena, path, &entries, err))
        return false;
    for_each (entry, &entries)
        pairs_set(arena, into, entry->key, entry->value);
    return true;
}
