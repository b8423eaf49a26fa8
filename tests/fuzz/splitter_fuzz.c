/* The first two bytes choose the rule and the size of reads. No byte may be lost or repeated. */
#include "codec/splitter.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 5)
        return 0;

    struct splitter splitter = {.rule = data[0] % 3,
                                .delimiter = {(const char *)data + 2, 1 + data[0] / 3U % 3}};
    const char *end = (const char *)data + size;
    const char *expected = (const char *)data + 5;
    struct slice unread = {expected, 0};

    for (enum supply supply = SUPPLY_FLOWING; supply != SUPPLY_ENDED;) {
        unread.size += 1U + data[1];
        if (unread.size >= (size_t)(end - unread.data)) {
            unread = slice_between(unread.data, end);
            supply = SUPPLY_ENDED;
        }
        for (struct piece piece; splitter_next(&splitter, &unread, supply, &piece);) {
            require(piece.source.data == expected && piece.text.size <= piece.source.size);
            require(splitter.rule != SPLIT_LINES ||
                    (!memchr(piece.text.data, '\n', piece.text.size) &&
                     !memchr(piece.text.data, '\r', piece.text.size)));
            expected = slice_end(piece.source);
        }
    }
    require(expected == end);
    return 0;
}
