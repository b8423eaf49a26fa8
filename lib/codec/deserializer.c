#include "codec/deserializer.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/wire.h"
#include "codec/java_text.h"

enum {
    ANY_SIZE = 0,
    UUID_TEXT_SIZE = 36,
    LIST_OF_EQUAL_SIZES = 0,
    LIST_OF_ANY_SIZES = 1,
};

/* Returns NULL, or what is wrong with the bytes. */
typedef const char *write_fn(const struct deserializer *deserializer, struct slice bytes,
                             struct buffer *out);

struct deserializer_type {
    const char *name;
    write_fn *write;
    int size;
};

static int64_t integer_in(struct slice bytes)
{
    return wire_int(&(struct wire){bytes}, (int)bytes.size);
}

static const char *write_integer(const struct deserializer *deserializer, struct slice bytes,
                                 struct buffer *out)
{
    (void)deserializer;
    buffer_add_int(out, integer_in(bytes));
    return NULL;
}

static const char *write_real(const struct deserializer *deserializer, struct slice bytes,
                              struct buffer *out)
{
    union {
        int64_t bits;
        double value;
    } wide = {integer_in(bytes)};
    union {
        int32_t bits;
        float value;
    } narrow = {(int32_t)wide.bits};

    (void)deserializer;
    if (bytes.size == sizeof wide)
        java_add_double(out, wide.value);
    else
        java_add_float(out, narrow.value);
    return NULL;
}

static const char *write_boolean(const struct deserializer *deserializer, struct slice bytes,
                                 struct buffer *out)
{
    (void)deserializer;
    buffer_add_text(out, bytes.data[0] ? "true" : "false");
    return (unsigned char)bytes.data[0] > 1 ? "Unexpected byte received by BooleanDeserializer"
                                            : NULL;
}

static const char *write_string(const struct deserializer *deserializer, struct slice bytes,
                                struct buffer *out)
{
    if (deserializer->encoding)
        java_add_decoded(out, bytes, deserializer->encoding);
    else
        java_add_utf8(out, bytes);
    return NULL;
}

static const char *write_uuid(const struct deserializer *deserializer, struct slice bytes,
                              struct buffer *out)
{
    struct buffer text = {0};

    write_string(deserializer, bytes, &text);
    bool ok = java_add_uuid(out, buffer_slice(&text));
    buffer_free(&text);
    return ok ? NULL : "Error parsing data into UUID";
}

static const char *write_escaped(const struct deserializer *deserializer, struct slice bytes,
                                 struct buffer *out)
{
    (void)deserializer;
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] >= ' ' && bytes.data[i] <= '~' && bytes.data[i] != '\\')
            buffer_add_char(out, bytes.data[i]);
        else
            buffer_printf(out, "\\x%02X", (unsigned char)bytes.data[i]);
    }
    return NULL;
}

/* Java would print the array's address. */
static const char *write_unchanged(const struct deserializer *deserializer, struct slice bytes,
                                   struct buffer *out)
{
    (void)deserializer;
    buffer_add(out, bytes);
    return NULL;
}

static const char *write_size(const struct deserializer *deserializer, struct slice bytes,
                              struct buffer *out)
{
    (void)deserializer;
    buffer_printf(out, "java.nio.HeapByteBuffer[pos=0 lim=%zu cap=%zu]", bytes.size, bytes.size);
    return NULL;
}

static const char *write_void(const struct deserializer *deserializer, struct slice bytes,
                              struct buffer *out)
{
    (void)deserializer, (void)bytes, (void)out;
    return "Data should be null for a VoidDeserializer.";
}

static const char *write_element(const struct deserializer *list, struct slice bytes,
                                 struct buffer *out)
{
    if (list->element->size != ANY_SIZE && bytes.size != (size_t)list->element->size)
        return "An entry of the list has the wrong size";
    return list->element->write(list, bytes, out);
}

/* Entries of equal size come after the rising positions of the null ones; others each have a size,
 * -1 for null. */
static const char *write_list(const struct deserializer *list, struct slice bytes,
                              struct buffer *out)
{
    struct wire wire = {bytes};
    int64_t layout = wire_int(&wire, 1);
    int equal_size = list->element->write == write_uuid ? UUID_TEXT_SIZE : list->element->size;
    struct wire nulls = {layout == LIST_OF_EQUAL_SIZES ? wire_bytes(&wire, 4 * wire_int(&wire, 4))
                                                       : SLICE("")};
    int64_t next_null = wire_int(&nulls, 4);
    int64_t count = wire_int(&wire, 4);
    const char *fault = NULL;

    wire.damaged |= count < 0 || (layout == LIST_OF_EQUAL_SIZES ? equal_size == ANY_SIZE
                                                                : layout != LIST_OF_ANY_SIZES);
    buffer_add_char(out, '[');
    for (int64_t i = 0; i < count && !wire.damaged && !fault; i++) {
        int64_t size = layout == LIST_OF_EQUAL_SIZES ? equal_size : wire_int(&wire, 4);

        if (!nulls.damaged && i == next_null) {
            next_null = wire_int(&nulls, 4);
            size = -1;
        }
        buffer_add_text(out, i ? ", " : "");
        if (size == -1)
            buffer_add_text(out, "null");
        else
            fault = write_element(list, wire_bytes(&wire, size), out);
    }
    buffer_add_char(out, ']');
    return wire.damaged ? "Unable to deserialize into a List" : fault;
}

static const struct deserializer_type types[] = {
    {"Boolean", write_boolean, 1},
    {"ByteArray", write_unchanged, ANY_SIZE},
    {"ByteBuffer", write_size, ANY_SIZE},
    {"Bytes", write_escaped, ANY_SIZE},
    {"Double", write_real, 8},
    {"Float", write_real, 4},
    {"Integer", write_integer, 4},
    {"List", write_list, ANY_SIZE},
    {"Long", write_integer, 8},
    {"Short", write_integer, 2},
    {"String", write_string, ANY_SIZE},
    {"UUID", write_uuid, ANY_SIZE},
    {"Void", write_void, ANY_SIZE},
};

/* The class is in Kafka's package, with the type's name between `before` and `after`. */
static const struct deserializer_type *find_type(struct arena *arena, const char *class,
                                                 const char *before, const char *after)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_equal(class, arena_printf(arena, "org.apache.kafka.common.serialization.%s%s%s",
                                           before, types[i].name, after)))
            return &types[i];
    return NULL;
}

static bool configure(struct deserializer *deserializer, const char *name,
                      const struct pairs *properties, struct arena *arena, struct error *err)
{
    const char *side = text_starts_with(name, "key") ? "key" : "value";
    const char *class = pairs_get(properties, name);
    const char *element_key = arena_printf(arena, "%s.default.list.%s.serde.inner", name, side);
    const char *encoding =
        pairs_get(properties, arena_printf(arena, "%s.%s.deserializer.encoding", name, side));
    struct buffer unused = {0};

    deserializer->type = find_type(arena, class, "", "Deserializer");
    deserializer->element =
        find_type(arena, pairs_get(properties, element_key), "Serdes$", "Serde");
    deserializer->encoding =
        encoding ? encoding
                 : pairs_get(properties, arena_printf(arena, "%s.deserializer.encoding", name));
    if (!deserializer->type)
        return error_usage(err,
                           "the deserializer %s is not one of Kafka's own, and Java classes cannot "
                           "be loaded",
                           class) ||
               error_hint(err, "Kafka's own have names such as " DESERIALIZER_CLASS("Long") ".");
    if (deserializer->type->write == write_list &&
        (!deserializer->element || deserializer->element->write == write_list))
        return error_usage(err, "a ListDeserializer needs one of Kafka's own serdes in %s",
                           element_key);
    if (deserializer->encoding && !java_add_decoded(&unused, SLICE(""), deserializer->encoding))
        return error_usage(err, "Unsupported encoding %s", deserializer->encoding);
    return true;
}

bool deserializer_configure(struct deserializer *deserializer, const char *name,
                            const struct pairs *properties, struct error *err)
{
    struct arena arena = {0};

    *deserializer = (struct deserializer){0};
    bool ok =
        !pairs_get(properties, name) || configure(deserializer, name, properties, &arena, err);
    arena_free(&arena);
    return ok;
}

bool deserializer_write(const struct deserializer *deserializer, struct slice bytes,
                        struct buffer *out, struct error *err)
{
    const struct deserializer_type *type = deserializer->type;

    if (type && type->size != ANY_SIZE && bytes.size != (size_t)type->size) {
        error_because(err, "Size of data received by %sDeserializer is not %d", type->name,
                      type->size);
    } else {
        const char *fault = (type ? type->write : write_unchanged)(deserializer, bytes, out);

        if (!fault)
            return true;
        error_because(err, "%s", fault);
    }
    err->exception = "SerializationException";
    return false;
}
