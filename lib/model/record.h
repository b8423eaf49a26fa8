/* One record, as a view of bytes that someone else owns. */
#pragma once

#include <stdint.h>

#include "base/number.h"

enum {
    RECORD_FRAME_BYTES = 8, /* about what a short record adds to its key and value in a batch */
};

struct header {
    struct slice key;
    struct slice value;
};

struct record {
    struct slice key;
    struct slice value;
    const struct header *headers;
    size_t header_count;
    struct number timestamp;
    struct number partition; /* always known for a record that was read */

    /* Only for a record that was read: */
    struct slice topic;
    int64_t offset;
    struct number leader_epoch;
    bool log_append_time; /* the broker set the timestamp, not the producer */
};
