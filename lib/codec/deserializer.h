/* Kafka's own deserializers, by class name: bytes to the text that Java prints for their value. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/pairs.h"

#define DESERIALIZER_CLASS(type) "org.apache.kafka.common.serialization." type "Deserializer"

/* A zeroed one passes the bytes unchanged. */
struct deserializer {
    const struct deserializer_type *type;
    const struct deserializer_type *element; /* of a list */
    const char *encoding;                    /* of text; NULL is UTF-8 */
};

/*
 * `name` is "key.deserializer", "value.deserializer" or "headers.deserializer": the property that
 * names the class, and the prefix of those that configure it.
 */
bool deserializer_configure(struct deserializer *deserializer, const char *name,
                            const struct pairs *properties, struct error *err);

/* On failure, sets only the error's exception and cause; `out` may have grown. */
bool deserializer_write(const struct deserializer *deserializer, struct slice bytes,
                        struct buffer *out, struct error *err);
