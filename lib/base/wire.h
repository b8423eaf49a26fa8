/*
 * Big-endian encodings, as Kafka and Java write them. Reading past the end sets `damaged` and gives
 * zeros, so a caller checks once.
 */
#pragma once

#include <stdint.h>

#include "base/slice.h"

struct wire {
    struct slice rest;
    bool damaged;
};

struct slice wire_bytes(struct wire *wire, int64_t size);

/* A signed integer of 1 to 8 bytes. */
int64_t wire_int(struct wire *wire, int size);

int64_t wire_unsigned_varint(struct wire *wire);
