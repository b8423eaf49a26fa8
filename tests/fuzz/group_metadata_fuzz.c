/* The input is a record of __consumer_offsets: the key's size in a byte, the key, the value. */
#include "fuzz.h"

#include <jansson.h>

#include "base/wire.h"
#include "codec/coordinator.h"

static void check(enum coordinator_records kind, const struct record *record)
{
    struct buffer out = {0};
    struct error err;

    if (coordinator_write(kind, record, &out, &err) && out.size) {
        json_t *parsed = json_loadb(out.data, out.size, JSON_ALLOW_NUL, NULL);

        require(json_is_object(parsed));
        json_decref(parsed);
    }
    buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct wire wire = {{(const char *)data, size}};
    struct record record = {.key = wire_bytes(&wire, wire_int(&wire, 1))};

    record.value = wire.rest;
    check(COORDINATOR_OFFSETS, &record);
    check(COORDINATOR_GROUPS, &record);
    return 0;
}
