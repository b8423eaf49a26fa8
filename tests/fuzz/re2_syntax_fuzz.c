/* A valid pattern stays valid as the second of two alternatives. */
#include "model/re2_syntax.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    char *pattern = strndup((const char *)data, size); /* on the heap, so that ASan sees its end */

    require(pattern);
    require(re2_syntax_flaw(pattern) || !re2_syntax_flaw(arena_printf(&arena, "a|%s", pattern)));
    free(pattern);
    arena_free(&arena);
    return 0;
}
