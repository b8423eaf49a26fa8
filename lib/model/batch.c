#include "model/batch.h"

#include <stdalign.h>

#include "base/prefetch.h"

enum {
    LARGEST_FRAME_BYTES = 36, /* of a record, as librdkafka reckons when it fills a batch */
    HEADER_FRAME_BYTES = 10,
    NULL_FIELD = -1,
};

typedef int32_t field_size;

static size_t field_count(size_t header_count)
{
    return 2 + 2 * header_count;
}

static size_t padded(size_t length)
{
    return (length + alignof(struct outgoing) - 1) & -alignof(struct outgoing);
}

static size_t content_of(const struct record *record)
{
    size_t size = record->key.size + record->value.size;

    for (size_t i = 0; i < record->header_count; i++)
        size += record->headers[i].key.size + record->headers[i].value.size;
    return size;
}

size_t batch_size_of(const struct record *record)
{
    return LARGEST_FRAME_BYTES + HEADER_FRAME_BYTES * record->header_count + content_of(record);
}

static char *put_bytes(char *at, struct slice bytes)
{
    if (bytes.data)
        memcpy(at, bytes.data, bytes.size);
    return at + bytes.size;
}

static char *put_field(char *at, struct slice field)
{
    field_size size = field.data ? (field_size)field.size : NULL_FIELD;

    memcpy(at, &size, sizeof size);
    return put_bytes(at + sizeof size, field);
}

struct slice outgoing_take_field(const char **at)
{
    field_size size;

    memcpy(&size, *at, sizeof size);
    *at += sizeof size;
    if (size == NULL_FIELD)
        return (struct slice){0};
    *at += size;
    return slice_between(*at - size, *at);
}

struct origin outgoing_origin(const struct outgoing *record)
{
    const char *at = record->fields;

    for (size_t i = 0; i < field_count(record->header_count); i++)
        outgoing_take_field(&at);
    return (struct origin){record->line, slice_between(at, (const char *)record + record->length)};
}

/* Takes in the record that stands just past the end. */
static void extend(struct batch *batch, const struct outgoing *record)
{
    batch->packed.size += padded(record->length);
    batch->count++;
    batch->header_count += record->header_count;
    batch->bytes += record->size;
}

void batch_add(struct batch *batch, const struct record *record, const struct origin *origin,
               int64_t position)
{
    size_t size = batch_size_of(record);
    size_t length = sizeof(struct outgoing) +
                    field_count(record->header_count) * sizeof(field_size) + content_of(record) +
                    origin->source.size;
    struct outgoing *added = (void *)buffer_reserve(&batch->packed, padded(length));

    prefetch_stream(added);
    *added = (struct outgoing){
        .line = origin->line,
        .position = position,
        .timestamp = number_or(record->timestamp, 0),
        .length = length,
        .size = (uint32_t)size,
        .header_count = (uint32_t)record->header_count,
    };
    extend(batch, added);

    char *at = put_field(put_field(added->fields, record->key), record->value);
    for (size_t i = 0; i < record->header_count; i++)
        at = put_field(put_field(at, record->headers[i].key), record->headers[i].value);
    put_bytes(at, origin->source);
}

static const struct outgoing *record_at(const struct batch *batch, size_t offset)
{
    return offset < batch->packed.size ? (const void *)(batch->packed.data + offset) : NULL;
}

const struct outgoing *batch_first(const struct batch *batch)
{
    return record_at(batch, 0);
}

const struct outgoing *batch_next(const struct batch *batch, const struct outgoing *record)
{
    prefetch_stream(record);
    return record_at(batch,
                     (size_t)((const char *)record - batch->packed.data) + padded(record->length));
}

void batch_halve(struct batch *batch, struct batch *rest)
{
    const struct batch whole = *batch;

    batch->packed.size = batch->count = batch->header_count = batch->bytes = 0;
    while (2 * batch->count < whole.count)
        extend(batch, record_at(&whole, batch->packed.size));

    buffer_add(&rest->packed, slice_between(slice_end(buffer_slice(&batch->packed)),
                                            slice_end(buffer_slice(&whole.packed))));
    rest->count = whole.count - batch->count;
    rest->header_count = whole.header_count - batch->header_count;
    rest->bytes = whole.bytes - batch->bytes;
}
