/* Records from the JSON objects that kconsume --json writes. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "codec/reader.h"
#include "model/record.h"

struct json_reader {
    bool keep_partitions;
    bool keep_timestamps; /* a null one becomes -1, Kafka's mark for none */
};

/* The record lives in the arena. `number` is for the error. Not for several threads at once. */
enum reading json_reader_read(const struct json_reader *reader, struct slice line, int64_t number,
                              struct arena *arena, struct record *record, struct error *err);
