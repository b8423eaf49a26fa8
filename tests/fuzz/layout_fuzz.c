/* The input is a byte that picks a deserializer, a --format string, a NUL, and a record's value. */
#include "fuzz.h"

#include "base/memory.h"
#include "base/text.h"
#include "codec/layout.h"

static const char *const types[] = {"Boolean", "Bytes", "Double", "Float",
                                    "List",    "Long",  "String", "UUID"};

static struct pairs properties_for(uint8_t choice, struct arena *arena)
{
    struct pairs properties = {0};

    pairs_set(arena, &properties, "value.deserializer",
              arena_printf(arena, DESERIALIZER_CLASS("%s"), types[choice % COUNT_OF(types)]));
    pairs_set(arena, &properties, "value.deserializer.default.list.value.serde.inner",
              arena_printf(arena, "org.apache.kafka.common.serialization.Serdes$%sSerde",
                           types[choice / COUNT_OF(types) % COUNT_OF(types)]));
    if (choice > INT8_MAX)
        pairs_set(arena, &properties, "value.deserializer.deserializer.encoding", "UTF-16");
    return properties;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *end = size ? memchr(data + 1, '\0', size - 1) : NULL;

    if (!end)
        return 0;

    const char *format = (const char *)data + 1;
    struct arena arena = {0};
    struct pairs properties = properties_for(data[0], &arena);
    struct record record = {.value = slice_between(end + 1, (const char *)data + size)};
    struct buffer out = {0};
    struct layout layout;
    struct error err;

    if (layout_from_format(&layout, format, &properties, &arena, &err) &&
        layout_write(&layout, &record, &out, &err))
        require(text_is_utf8(buffer_slice(&out)) || !text_equal(format, "%s"));
    buffer_free(&out);
    arena_free(&arena);
    return 0;
}
