#include "fuzz.h"

#include "base/timestamp.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int64_t year_10000 = 253402300800000;
    struct arena arena = {0};
    const char *text = arena_copy(&arena, (struct slice){size ? (const char *)data : "", size});
    struct error err;
    int64_t time;

    if (timestamp_parse("--since", text, 1800000000000, &time, &err))
        require(time >= 0 && (time >= year_10000 ||
                              timestamp_parse_iso(timestamp_text(&arena, time)).value == time));
    if (duration_parse_iso(text).known)
        require(duration_text(&arena, duration_parse_iso(text).value));
    arena_free(&arena);
    return 0;
}
