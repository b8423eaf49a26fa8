/* JKS and PEM, the stores that we read ourselves. */
#include "fuzz.h"
#include "settings/keystore.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With the store's own password, no changed file would get as far as its key. */
    struct keystore store = {.key_password = "password", .wants_key = true};
    struct arena arena = {0};
    struct error err = {0};

    if (size > 0 && data[0] == 0x30) /* PKCS12 is OpenSSL's, and can ask for hours of hashing */
        return -1;
    if (!keystore_add(&store, (struct slice){(const char *)data, size}, &err))
        require(err.what[0]);
    else
        require(keystore_certificates(&store, &arena, &err) || err.what[0]);
    keystore_free(&store);
    arena_free(&arena);
    return 0;
}
