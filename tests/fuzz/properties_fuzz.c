#include "settings/properties.h"

#include "base/text.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct setting_list entries = {0};
    struct error err = {0};

    require(
        properties_parse(&arena, "f", (struct slice){(const char *)data, size}, &entries, &err) ||
        err.what[0]);
    for_each (entry, &entries)
        require(text_is_utf8(slice_of(entry->key)) && text_is_utf8(slice_of(entry->value)));
    arena_free(&arena);
    return 0;
}
