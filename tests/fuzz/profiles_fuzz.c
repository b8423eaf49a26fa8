#include "settings/profiles.h"

#include "base/text.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct profiles profiles;
    struct error err = {0};

    if (profiles_parse(&arena, "f", (struct slice){(const char *)data, size}, &profiles, &err)) {
        for_each (profile, &profiles.all) {
            require(profiles_find(&profiles, profile->name, &arena, &err) == profile);
            require(!profile->sasl || profile->tls != TLS_UNSAID);
        }
    } else {
        require(text_starts_with(err.what, "f, line ") && err.cause[0]);
    }
    arena_free(&arena);
    return 0;
}
