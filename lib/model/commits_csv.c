#include "model/commits_csv.h"

#include <strings.h>

#include "base/text.h"
#include "model/topic.h"

enum {
    LONGEST_BARE_FIELD = 24, /* Jackson quotes anything longer without looking at it */
    MOST_FIELDS = 4,
};

static bool needs_quotes(const char *field)
{
    for (const char *at = field; *at; at++)
        if ((unsigned char)*at <= ',' || *at == '\\')
            return true;
    return text_length(slice_of(field)) > LONGEST_BARE_FIELD;
}

static void add_field(struct buffer *out, const char *field)
{
    const char *quote = needs_quotes(field) ? "\"" : "";

    buffer_add_text(out, quote);
    for (const char *at = field; *at; at++)
        buffer_add_repeated(out, *at, *at == '"' ? 2 : 1);
    buffer_printf(out, "%s,", quote);
}

void commits_csv_add(struct buffer *out, const char *group, const struct lag_row *row)
{
    if (group)
        add_field(out, group);
    add_field(out, row->at.topic);
    buffer_printf(out, "%d,", row->at.partition);
    buffer_add_int(out, row->commit.value);
    buffer_add_char(out, '\n');
}

struct entry {
    const char *group;
    struct topic_partition at;
    int64_t offset;
    size_t line;
};

struct reader {
    struct arena *arena;
    const char *at; /* in text that ends with a NUL */
    size_t line;
    const char *only_group;
    const char *stops; /* the separator, then the line endings */
    struct LIST_OF(struct entry) entries;
};

static void skip_blanks(struct reader *reader)
{
    reader->at += strspn(reader->at, *reader->stops == '\t' ? " " : " \t");
}

/* NULL if there is none. Two quotes in a row stand for one inside the field. */
static const char *closing_quote(const char *at)
{
    while ((at = strchr(at, '"')) && at[1] == '"')
        at += 2;
    return at;
}

static bool read_quoted(struct reader *reader, const char **field, struct error *err)
{
    const char *end = closing_quote(reader->at + 1);
    struct buffer text = {0};

    if (!end)
        return error_because(err, "a quote is never closed");
    for (const char *at = reader->at + 1; at < end; at += *at == '"' ? 2 : 1) {
        buffer_add_char(&text, *at);
        reader->line += *at == '\n';
    }
    *field = buffer_finish(&text, reader->arena);
    reader->at = end + 1;
    skip_blanks(reader);
    return strchr(reader->stops, *reader->at) ||
           error_because(err, "text follows the closing quote");
}

static bool read_field(struct reader *reader, const char **field, struct error *err)
{
    skip_blanks(reader);
    if (*reader->at == '"')
        return read_quoted(reader, field, err);

    struct slice bare = {reader->at, strcspn(reader->at, reader->stops)};
    reader->at += bare.size;
    *field = bare.size ? arena_copy(reader->arena, text_trim(bare)) : "";
    return true;
}

/* Empty fields at the end, which spreadsheets leave, do not count. */
static bool read_fields(struct reader *reader, const char *fields[MOST_FIELDS], size_t *count,
                        struct error *err)
{
    *count = 0;
    for (size_t index = 0;; index++, reader->at++) {
        const char *field = "";

        if (!read_field(reader, &field, err))
            return false;
        if (index < MOST_FIELDS)
            fields[index] = field;
        if (*field)
            *count = index + 1;
        if (*reader->at != *reader->stops)
            return true;
    }
}

static bool read_number(const char *field, const char *what, int64_t most, int64_t *value,
                        struct error *err)
{
    *value = number_or(number_parse(slice_of(field)), -1);
    return (*value >= 0 && *value <= most) ||
           error_because(err, "the %s must be a whole number from 0 up, not '%.80s'", what, field);
}

static bool add_entry(struct reader *reader, const char *const *fields, size_t count,
                      struct error *err)
{
    if (count != MOST_FIELDS && count != MOST_FIELDS - 1)
        return error_because(err, "expected 3 or 4 fields, but found %zu", count);

    const char *group = count == MOST_FIELDS ? *fields++ : reader->only_group;
    int64_t partition;
    int64_t offset;

    if (strcasecmp(fields[0], "topic") == 0 && strcasecmp(fields[1], "partition") == 0)
        return true;
    if (!read_number(fields[1], "partition", INT32_MAX, &partition, err) ||
        !read_number(fields[2], "offset", INT64_MAX, &offset, err))
        return false;
    if (!topic_name_is_legal(fields[0]))
        return error_because(err, "'%.250s' is not a legal topic name", fields[0]);
    if (!group)
        return error_because(err, "a line without a group needs exactly one --group");
    *list_add(reader->arena, &reader->entries) =
        (struct entry){group, {fields[0], (int32_t)partition}, offset, reader->line};
    return true;
}

static bool read_lines(struct reader *reader, struct error *err)
{
    for (; *reader->at; reader->line++) {
        const char *fields[MOST_FIELDS];
        size_t count;

        if (!read_fields(reader, fields, &count, err) ||
            (count && !add_entry(reader, fields, count, err)))
            return false;
        reader->at += *reader->at == '\r';
        reader->at += *reader->at == '\n';
    }
    return true;
}

/* The latest line for a partition comes first. */
static int compare_entries(const void *a, const void *b)
{
    const struct entry *left = a;
    const struct entry *right = b;
    int order = strcmp(left->group, right->group);

    if (!order)
        order = compare_topic_partitions(&left->at, &right->at);
    return order ? order : compare64((int64_t)right->line, (int64_t)left->line);
}

static struct groups gather_groups(struct reader *reader)
{
    struct groups groups = {0};
    struct group *group = NULL;

    list_sort(&reader->entries, compare_entries);
    for_each (entry, &reader->entries) {
        if (!group || !text_equal(group->name, entry->group)) {
            group = list_add(reader->arena, &groups);
            group->name = entry->group;
        } else if (compare_topic_partitions(&entry[-1].at, &entry->at) == 0) {
            continue;
        }
        *list_add(reader->arena, &group->rows) =
            (struct lag_row){.at = entry->at, .commit = number_of(entry->offset)};
    }
    return groups;
}

/* Spreadsheets also save with semicolons or tabs. Then there is no comma anywhere. */
static const char *stops_for(const char *text)
{
    if (strchr(text, ','))
        return ",\r\n";
    return strchr(text, ';') ? ";\r\n" : "\t\r\n";
}

bool commits_csv_parse(struct arena *arena, struct slice text, const char *name,
                       const char *only_group, struct groups *groups, struct error *err)
{
    struct reader reader = {arena, arena_copy(arena, text), 1, only_group};
    struct error problem = {0};

    reader.stops = stops_for(reader.at);
    if (strlen(reader.at) < text.size)
        return error_fail(err, "%s is not CSV", name) || error_because(err, "it holds a NUL byte");
    if (!read_lines(&reader, &problem))
        return error_fail(err, "%s, line %zu", name, reader.line) ||
               error_because(err, "%s", problem.cause) ||
               error_hint(err, "Each line is TOPIC,PARTITION,OFFSET or "
                               "GROUP,TOPIC,PARTITION,OFFSET, as --export writes it.");
    *groups = gather_groups(&reader);
    return true;
}
