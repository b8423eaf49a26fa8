/* The records of __consumer_offsets, as Apache's two formatters for them print them. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "model/record.h"

enum coordinator_records {
    COORDINATOR_OFFSETS,
    COORDINATOR_GROUPS,
};

/*
 * One JSON object with no newline, or nothing for a record of another kind. On failure, sets only
 * the error's cause; `out` may have grown.
 */
bool coordinator_write(enum coordinator_records wanted, const struct record *record,
                       struct buffer *out, struct error *err);
