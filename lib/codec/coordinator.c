#include "codec/coordinator.h"

#include <inttypes.h>

#include "base/base64.h"
#include "base/memory.h"
#include "base/wire.h"
#include "model/topic.h"
#include "output/json.h"

enum {
    FIRST_FLEXIBLE_VERSION =
        4, /* lengths become varints, and each struct ends with tagged fields */
    NEWEST_VERSION = 4,
    TOPIC_ID_TAG = 0,
    UUID_SIZE = 16,
};

enum field_type {
    TYPE_INT32,
    TYPE_INT64,
    TYPE_STRING,
    TYPE_BYTES,
};

struct field {
    const char *name; /* NULL ends the list */
    enum field_type type;
    int64_t since;
    bool only_then; /* in that version alone */
};

static const struct field offset_key[] = {
    {"group", TYPE_STRING}, {"topic", TYPE_STRING}, {"partition", TYPE_INT32}, {0}};

static const struct field offset_value[] = {
    {"offset", TYPE_INT64},
    {"leaderEpoch", TYPE_INT32, 3},
    {"metadata", TYPE_STRING},
    {"commitTimestamp", TYPE_INT64},
    {"expireTimestamp", TYPE_INT64, 1, true},
    {0},
};

static const struct field group_key[] = {{"group", TYPE_STRING}, {0}};

static const struct field group_value[] = {
    {"protocolType", TYPE_STRING},
    {"generation", TYPE_INT32},
    {"protocol", TYPE_STRING},
    {"leader", TYPE_STRING},
    {"currentStateTimestamp", TYPE_INT64, 2},
    {0},
};

static const struct field group_member[] = {
    {"memberId", TYPE_STRING},
    {"groupInstanceId", TYPE_STRING, 3},
    {"clientId", TYPE_STRING},
    {"clientHost", TYPE_STRING},
    {"rebalanceTimeout", TYPE_INT32, 1},
    {"sessionTimeout", TYPE_INT32},
    {"subscription", TYPE_BYTES},
    {"assignment", TYPE_BYTES},
    {0},
};

/* By the number that starts a record's key. */
static const struct record_type {
    enum coordinator_records kind;
    const struct field *key;
    const struct field *value;
} record_types[] = {
    {COORDINATOR_OFFSETS, offset_key, offset_value},
    {COORDINATOR_OFFSETS, offset_key, offset_value},
    {COORDINATOR_GROUPS, group_key, group_value},
};

struct decoder {
    struct wire wire;
    int64_t version;
    struct json *json;
};

/* -1 is null. */
static int64_t read_length(struct decoder *decoder, int size)
{
    return decoder->version >= FIRST_FLEXIBLE_VERSION ? wire_unsigned_varint(&decoder->wire) - 1
                                                      : wire_int(&decoder->wire, size);
}

static void add_field(struct decoder *decoder, const struct field *field)
{
    struct buffer encoded = {0};

    if (field->type == TYPE_STRING) {
        int64_t size = read_length(decoder, 2);

        json_slice(decoder->json, field->name,
                   size == -1 ? (struct slice){0} : wire_bytes(&decoder->wire, size));
    } else if (field->type == TYPE_BYTES) {
        base64_encode(&encoded, wire_bytes(&decoder->wire, read_length(decoder, 4)));
        json_slice(decoder->json, field->name, buffer_slice(&encoded));
    } else {
        json_int(decoder->json, field->name,
                 wire_int(&decoder->wire, field->type == TYPE_INT32 ? 4 : 8));
    }
    buffer_free(&encoded);
}

static void add_fields(struct decoder *decoder, const struct field *fields)
{
    for (; fields->name; fields++)
        if (fields->only_then ? decoder->version == fields->since
                              : decoder->version >= fields->since)
            add_field(decoder, fields);
}

static void add_tagged_fields(struct decoder *decoder, bool has_topic_id)
{
    struct wire *wire = &decoder->wire;
    struct arena arena = {0};

    for (int64_t left = decoder->version >= FIRST_FLEXIBLE_VERSION ? wire_unsigned_varint(wire) : 0;
         left > 0 && !wire->damaged; left--) {
        int64_t tag = wire_unsigned_varint(wire);
        struct slice bytes = wire_bytes(wire, wire_unsigned_varint(wire));

        if (has_topic_id && tag == TOPIC_ID_TAG && bytes.size == UUID_SIZE)
            json_text(decoder->json, "topicId", topic_id_text(&arena, bytes));
    }
    arena_free(&arena);
}

static void add_members(struct decoder *decoder)
{
    json_begin_array(decoder->json, "members");
    for (int64_t left = read_length(decoder, 4); left > 0 && !decoder->wire.damaged; left--) {
        json_begin_object(decoder->json, NULL);
        add_fields(decoder, group_member);
        add_tagged_fields(decoder, false);
        json_end_object(decoder->json);
    }
    json_end_array(decoder->json);
}

static bool add_value(struct json *json, const struct record_type *type, struct slice bytes,
                      struct error *err)
{
    struct decoder decoder = {.wire = {bytes}, .json = json};

    decoder.version = wire_int(&decoder.wire, 2);
    if (decoder.version < 0 || decoder.version > NEWEST_VERSION)
        return error_because(err, "its value has the unknown version %" PRId64, decoder.version);
    json_begin_object(json, "value");
    json_int(json, "version", decoder.version);
    json_begin_object(json, "data");
    add_fields(&decoder, type->value);
    if (type->kind == COORDINATOR_GROUPS)
        add_members(&decoder);
    add_tagged_fields(&decoder, type->kind == COORDINATOR_OFFSETS);
    json_end_object(json);
    json_end_object(json);
    return !decoder.wire.damaged || error_because(err, "its value is cut short");
}

bool coordinator_write(enum coordinator_records wanted, const struct record *record,
                       struct buffer *out, struct error *err)
{
    struct json json = {.out = out, .depth = 1}; /* not at the top, so no newline follows */
    struct decoder key = {.wire = {record->key}, .json = &json};

    if (!record->key.data)
        return true;
    int64_t number = wire_int(&key.wire, 2);
    if (!key.wire.damaged && (number < 0 || number >= (int64_t)COUNT_OF(record_types) ||
                              record_types[number].kind != wanted))
        return true;

    json_begin_object(&json, NULL);
    json_begin_object(&json, "key");
    json_int(&json, "type", number);
    json_begin_object(&json, "data");
    add_fields(&key, record_types[number].key);
    json_end_object(&json);
    json_end_object(&json);
    if (key.wire.damaged)
        return error_because(err, "its key is cut short");

    if (!record->value.data)
        json_absent(&json, "value");
    else if (!add_value(&json, &record_types[number], record->value, err))
        return false;
    json_end_object(&json);
    return true;
}
