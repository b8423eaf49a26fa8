/*
 * A record that is read must be read the same once kconsume has written it. Bytes from 0xe0 stand
 * for whole words, since the fuzzer cannot see inside jansson to find them.
 */
#include "base/memory.h"
#include "codec/json_out.h"
#include "codec/json_reader.h"
#include "fuzz.h"

static const char *const words[] = {
    "{\"value\":\"",
    "{\"value_base64\":\"",
    "\"}",
    "\",\"key\":\"",
    "\",\"key_base64\":\"",
    "\",\"headers\":[",
    "]}",
    "\",\"partition\":",
    "\",\"timestamp\":",
    "null}",
    "\\u0000",
};

static bool rewrite(struct slice line, struct buffer *out)
{
    const struct json_reader reader = {.keep_partitions = true, .keep_timestamps = true};
    struct arena arena = {0};
    struct record record;
    struct error err;
    bool read = json_reader_read(&reader, line, 1, &arena, &record, &err) == READ_RECORD;

    if (read) {
        record.topic = SLICE("t");
        record.timestamp.known = record.timestamp.known && record.timestamp.value >= 0;
        json_out_record(&record, out);
    }
    arena_free(&arena);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer line = {0};
    struct buffer once = {0};
    struct buffer twice = {0};

    for (size_t i = 0; i < size; i++) {
        size_t word = data[i] - 0xe0U;

        buffer_add(&line, word < COUNT_OF(words) ? slice_of(words[word])
                                                 : (struct slice){(const char *)&data[i], 1});
    }
    if (rewrite(buffer_slice(&line), &once))
        rewrite(buffer_slice(&once), &twice);
    require(slice_equal(buffer_slice(&once), buffer_slice(&twice)));
    buffer_free(&line);
    buffer_free(&once);
    buffer_free(&twice);
    return 0;
}
