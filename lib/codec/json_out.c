#include "codec/json_out.h"

#include "base/base64.h"
#include "output/json.h"

/* `label` is the member's name, with its opening quote but not its closing one. */
static inline void add_bytes(struct buffer *out, struct slice label, struct slice bytes)
{
    buffer_add(out, label);

    size_t after_label = out->size;
    buffer_add(out, SLICE("\":"));
    if (!bytes.data) {
        buffer_add(out, SLICE("null"));
    } else if (!json_add_quoted(out, bytes)) {
        out->size = after_label;
        buffer_add(out, SLICE("_base64\":\""));
        base64_encode(out, bytes);
        buffer_add_char(out, '"');
    }
}

void json_out_record(const struct record *record, struct buffer *out)
{
    buffer_add(out, SLICE("{\"topic\":\""));
    buffer_add(out, record->topic); /* a legal name needs no escapes */
    buffer_add(out, SLICE("\",\"partition\":"));
    buffer_add_int(out, record->partition.value);
    buffer_add(out, SLICE(",\"offset\":"));
    buffer_add_int(out, record->offset);
    buffer_add(out, SLICE(",\"timestamp\":"));
    if (record->timestamp.known)
        buffer_add_int(out, record->timestamp.value);
    else
        buffer_add(out, SLICE("null"));
    add_bytes(out, SLICE(",\"key"), record->key);
    add_bytes(out, SLICE(",\"value"), record->value);

    buffer_add(out, SLICE(",\"headers\":["));
    for (size_t i = 0; i < record->header_count; i++) {
        add_bytes(out, i ? SLICE(",{\"key") : SLICE("{\"key"), record->headers[i].key);
        add_bytes(out, SLICE(",\"value"), record->headers[i].value);
        buffer_add_char(out, '}');
    }
    buffer_add(out, SLICE("]}\n"));
}
