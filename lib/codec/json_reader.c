#include "codec/json_reader.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/base64.h"
#include "base/text.h"

enum {
    MOST_ALLOCATIONS = 12 * READER_MAX_HEADERS,
};

static const char *const record_members[] = {
    "value",     "value_base64", "key",   "key_base64", "headers",
    "timestamp", "partition",    "topic", "offset",     NULL,
};
static const char *const header_members[] = {"key", "key_base64", "value", "value_base64", NULL};

/*
 * A line's tree lives in its arena, so the record can point into it. A tree can take a hundred
 * times the memory of its text, so its parts are counted.
 */
static struct arena *tree_arena;
static size_t allocations;

static void *allocate(size_t size)
{
    return ++allocations > MOST_ALLOCATIONS ? NULL : arena_alloc(tree_arena, size, 1);
}

static void leave(void *block)
{
    (void)block;
}

static json_t *parse(struct slice line, struct arena *arena, json_error_t *syntax)
{
    tree_arena = arena;
    allocations = 0;
    json_set_alloc_funcs(allocate, leave);

    json_t *tree =
        json_loadb(line.data, line.size, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, syntax);
    json_set_alloc_funcs(malloc, free);
    return tree;
}

/* Each check below gives only the cause of the error. */

static bool check_members(json_t *object, const char *const *known, struct error *err)
{
    if (!json_is_object(object))
        return error_because(err, "%s must be an object such as {\"key\":\"k\",\"value\":\"v\"}",
                             known == record_members ? "it" : "each header");

    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *given = json_object_iter_key(at);
        const char *const *name = known;

        while (*name && (**name != *given || !text_equal(*name, given)))
            name++;
        if (!*name)
            return error_because(err, "\"%s\" is not a member that it can have", given) ||
                   error_hint(err, "--json reads what kconsume --json prints. Without it, each "
                                   "line is sent as a value.");
    }
    return json_object_get(object, "value") || json_object_get(object, "value_base64") ||
           error_because(err, "\"value\" is missing");
}

static bool read_bytes(const json_t *object, const char *name, const char *base64_name,
                       struct arena *arena, struct slice *bytes, struct error *err)
{
    const json_t *plain = json_object_get(object, name);
    const json_t *encoded = json_object_get(object, base64_name);
    const json_t *given = encoded ? encoded : plain;
    struct slice text = {json_string_value(given), json_string_length(given)};

    if (plain && encoded)
        return error_because(err, "it has both \"%s\" and \"%s\"", name, base64_name);
    if (given && !text.data && !json_is_null(given))
        return error_because(err, "\"%s\" must be a string or null", encoded ? base64_name : name);
    if (!encoded || !text.data) {
        *bytes = text;
        return true;
    }

    struct buffer decoded = {0};
    bool ok = base64_decode(&decoded, text);
    bytes->size = decoded.size;
    bytes->data = buffer_finish(&decoded, arena);
    return ok || error_because(err, "\"%s\" is not base64", base64_name);
}

static bool read_pair(json_t *object, const char *const *members, struct arena *arena,
                      struct slice *key, struct slice *value, struct error *err)
{
    return check_members(object, members, err) &&
           read_bytes(object, "key", "key_base64", arena, key, err) &&
           read_bytes(object, "value", "value_base64", arena, value, err);
}

static bool read_headers(const json_t *array, struct arena *arena, struct record *record,
                         struct error *err)
{
    size_t count = json_array_size(array);

    if (array && !json_is_null(array) && !json_is_array(array))
        return error_because(err, "\"headers\" must be an array of {\"key\",\"value\"} objects");
    if (count > READER_MAX_HEADERS)
        return error_because(err, "it has more than %d headers", READER_MAX_HEADERS);

    struct header *headers = count ? ARENA_NEW(arena, struct header, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!read_pair(json_array_get(array, i), header_members, arena, &headers[i].key,
                       &headers[i].value, err))
            return false;
        if (!headers[i].key.data)
            return error_because(err, "a header must have a key");
    }
    record->headers = headers;
    record->header_count = count;
    return true;
}

static bool read_number(const json_t *object, const char *name, int64_t most, struct number if_null,
                        struct number *number, struct error *err)
{
    const json_t *given = json_object_get(object, name);

    if (json_is_null(given))
        *number = if_null;
    else if (json_is_integer(given) && json_integer_value(given) >= 0 &&
             json_integer_value(given) <= most)
        *number = number_of(json_integer_value(given));
    else if (given)
        return error_because(err, "\"%s\" must be a whole number from 0 to %" PRId64, name, most);
    return true;
}

static bool read_record(const struct json_reader *reader, json_t *object, struct arena *arena,
                        struct record *record, struct error *err)
{
    *record = (struct record){0};
    return read_pair(object, record_members, arena, &record->key, &record->value, err) &&
           read_headers(json_object_get(object, "headers"), arena, record, err) &&
           (!reader->keep_partitions || read_number(object, "partition", INT32_MAX,
                                                    (struct number){0}, &record->partition, err)) &&
           (!reader->keep_timestamps ||
            read_number(object, "timestamp", INT64_MAX, number_of(-1), &record->timestamp, err));
}

static bool explain_syntax(const json_error_t *syntax, struct error *err)
{
    if (allocations > MOST_ALLOCATIONS)
        return error_because(err, "it has more parts than a record with %d headers",
                             READER_MAX_HEADERS);
    return error_because(err, "%s, at column %d", syntax->text, syntax->column) ||
           error_hint(err, "Each line must be one whole JSON object, as jq -c writes them.");
}

__attribute__((noinline)) enum reading json_reader_read(const struct json_reader *reader,
                                                        struct slice line, int64_t number,
                                                        struct arena *arena, struct record *record,
                                                        struct error *err)
{
    json_error_t syntax;
    struct error detail;

    if (!text_trim(line).size)
        return READ_BLANK;
    detail.hint[0] = '\0';

    json_t *object = parse(line, arena, &syntax);
    bool ok = object ? read_record(reader, object, arena, record, &detail)
                     : explain_syntax(&syntax, &detail);
    if (ok)
        return READ_RECORD;
    error_fail(err, "line number %" PRId64 " is not a record in JSON", number);
    error_because(err, "%s", detail.cause);
    error_hint(err, "%s", detail.hint);
    return READ_BAD;
}
