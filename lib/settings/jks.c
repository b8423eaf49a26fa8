/*
 * Java's JKS container, which OpenSSL cannot read. Integers are big-endian:
 *
 *     file         magic:4 version:4 count:4 entry... digest:20
 *     entry        kind:4 alias time:8, then a certificate, or a key with count:4 certificate...
 *     certificate  type (from version 2) and DER
 *
 * An alias and a type follow their size in 2 bytes; a key and DER follow theirs in 4.
 */
#include <openssl/pkcs12.h>
#include <openssl/sha.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/wire.h"
#include "settings/keystore.h"

enum {
    KEY_ENTRY = 1,
    CERTIFICATE_ENTRY = 2,
    DIGEST_SIZE = SHA_DIGEST_LENGTH,
};

struct jks {
    struct wire wire;
    int64_t version;
    struct slice first_key;
};

static struct slice take_text(struct jks *jks)
{
    return wire_bytes(&jks->wire, (uint16_t)wire_int(&jks->wire, 2));
}

static struct slice take_der(struct jks *jks)
{
    return wire_bytes(&jks->wire, wire_int(&jks->wire, 4));
}

/* SHA-1 of the password in UTF-16, and two more runs of bytes. `digest` may be one of them. */
static void hash(const char *password, struct slice first, struct slice second, char *digest)
{
    struct buffer all = {0};
    int size = 0;
    unsigned char *wide = OPENSSL_utf82uni(password, -1, NULL, &size);

    if (wide)
        buffer_add(&all, (struct slice){(char *)wide, (size_t)size - 2}); /* less its NUL */
    buffer_add(&all, first);
    buffer_add(&all, second);
    SHA1((const unsigned char *)buffer_slice(&all).data, all.size, (unsigned char *)digest);
    buffer_free(&all);
    OPENSSL_free(wide);
}

static bool hashes_to(const char *password, struct slice first, struct slice second,
                      struct slice expected)
{
    char digest[DIGEST_SIZE];

    hash(password, first, second, digest);
    return slice_equal((struct slice){digest, sizeof digest}, expected);
}

/* A salt, the key XORed with a chain of digests that starts from the salt, and the key's digest. */
static bool unseal_key(struct keystore *store, struct slice sealed, struct error *err)
{
    const char *password = keystore_key_password(store);
    char stream[DIGEST_SIZE];

    if (sealed.size <= 2 * sizeof stream)
        return keystore_damaged(err);
    if (!password)
        return keystore_locked(password, "the key", err);

    size_t size = sealed.size - 2 * sizeof stream;
    char *plain = memory_new(size, 1);
    const unsigned char *next = (const unsigned char *)plain;

    memcpy(stream, sealed.data, sizeof stream);
    for (size_t i = 0; i < size; i++) {
        if (i % sizeof stream == 0)
            hash(password, (struct slice){stream, sizeof stream}, SLICE(""), stream);
        plain[i] = (char)(sealed.data[sizeof stream + i] ^ stream[i % sizeof stream]);
    }
    bool opened = hashes_to(password, (struct slice){plain, size}, SLICE(""),
                            (struct slice){slice_end(sealed) - sizeof stream, sizeof stream});
    if (opened)
        store->key = d2i_AutoPrivateKey(NULL, &next, (long)size);
    free(plain);
    return store->key ||
           (opened ? keystore_damaged(err) : keystore_locked(password, "the key", err));
}

/* The key is a PKCS8 EncryptedPrivateKeyInfo, which has the shape of an X509_SIG. */
static bool add_key(struct keystore *store, struct slice der, struct error *err)
{
    const unsigned char *next = (const unsigned char *)der.data;
    X509_SIG *info = d2i_X509_SIG(NULL, &next, (long)der.size);
    const ASN1_OCTET_STRING *sealed = NULL;

    if (!info)
        return keystore_damaged(err);
    X509_SIG_get0(info, NULL, &sealed);

    bool ok = unseal_key(store,
                         (struct slice){(const char *)ASN1_STRING_get0_data(sealed),
                                        (size_t)ASN1_STRING_length(sealed)},
                         err);
    X509_SIG_free(info);
    return ok;
}

static bool take_certificate(struct jks *jks, struct keystore *store, struct error *err)
{
    if (jks->version >= 2)
        take_text(jks);

    struct slice der = take_der(jks);
    const unsigned char *next = (const unsigned char *)der.data;
    return keystore_add_certificate(store, d2i_X509(NULL, &next, (long)der.size), err);
}

static bool take_entry(struct jks *jks, struct keystore *store, struct error *err)
{
    int64_t kind = wire_int(&jks->wire, 4);
    int64_t certificates = 1;

    take_text(jks);
    wire_bytes(&jks->wire, 8);
    if (kind == KEY_ENTRY) {
        struct slice key = take_der(jks);

        if (!jks->first_key.data)
            jks->first_key = key;
        certificates = (uint32_t)wire_int(&jks->wire, 4);
    }
    if (jks->wire.damaged || (kind != KEY_ENTRY && kind != CERTIFICATE_ENTRY))
        return keystore_damaged(err);
    while (certificates-- > 0)
        if (!take_certificate(jks, store, err))
            return false;
    return true;
}

bool jks_add(struct keystore *store, struct slice bytes, struct error *err)
{
    struct jks jks = {.wire = {bytes}};

    wire_bytes(&jks.wire, 4);
    jks.version = wire_int(&jks.wire, 4);
    for (int64_t count = (uint32_t)wire_int(&jks.wire, 4); count > 0; count--)
        if (!take_entry(&jks, store, err))
            return false;

    struct slice content = slice_between(bytes.data, jks.wire.rest.data);
    struct slice digest = wire_bytes(&jks.wire, DIGEST_SIZE);
    if (jks.wire.damaged)
        return keystore_damaged(err);
    /* As in Java, certificates can be read without the password, which only seals the file. */
    if (store->password && !hashes_to(store->password, SLICE("Mighty Aphrodite"), content, digest))
        return keystore_locked(store->password, "the store", err);
    return !store->wants_key || store->key || !jks.first_key.data ||
           add_key(store, jks.first_key, err);
}
