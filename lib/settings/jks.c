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
#include "settings/keystore.h"

enum {
    KEY_ENTRY = 1,
    CERTIFICATE_ENTRY = 2,
    DIGEST_SIZE = SHA_DIGEST_LENGTH,
};

struct reader {
    struct slice rest;
    bool short_of_bytes;
    size_t version;
    struct slice first_key;
};

static struct slice take(struct reader *reader, size_t size)
{
    struct slice taken = {reader->rest.data, size};

    if (size > reader->rest.size) {
        reader->short_of_bytes = true;
        taken.size = 0;
    }
    reader->rest = slice_between(slice_end(taken), slice_end(reader->rest));
    return taken;
}

static size_t take_integer(struct reader *reader, size_t size)
{
    struct slice bytes = take(reader, size);
    size_t value = 0;

    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | (unsigned char)bytes.data[i];
    return value;
}

static struct slice take_sized(struct reader *reader, size_t size_of_size)
{
    return take(reader, take_integer(reader, size_of_size));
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

static bool take_certificate(struct reader *reader, struct keystore *store, struct error *err)
{
    if (reader->version >= 2)
        take_sized(reader, 2);

    struct slice der = take_sized(reader, 4);
    const unsigned char *next = (const unsigned char *)der.data;
    return keystore_add_certificate(store, d2i_X509(NULL, &next, (long)der.size), err);
}

static bool take_entry(struct reader *reader, struct keystore *store, struct error *err)
{
    size_t kind = take_integer(reader, 4);
    size_t certificates = 1;

    take_sized(reader, 2);
    take(reader, 8);
    if (kind == KEY_ENTRY) {
        struct slice key = take_sized(reader, 4);

        if (!reader->first_key.data)
            reader->first_key = key;
        certificates = take_integer(reader, 4);
    }
    if (reader->short_of_bytes || (kind != KEY_ENTRY && kind != CERTIFICATE_ENTRY))
        return keystore_damaged(err);
    while (certificates-- > 0)
        if (!take_certificate(reader, store, err))
            return false;
    return true;
}

bool jks_add(struct keystore *store, struct slice bytes, struct error *err)
{
    struct reader reader = {.rest = bytes};

    take(&reader, 4);
    reader.version = take_integer(&reader, 4);
    for (size_t count = take_integer(&reader, 4); count > 0; count--)
        if (!take_entry(&reader, store, err))
            return false;

    struct slice content = slice_between(bytes.data, reader.rest.data);
    struct slice digest = take(&reader, DIGEST_SIZE);
    if (reader.short_of_bytes)
        return keystore_damaged(err);
    /* As in Java, certificates can be read without the password, which only seals the file. */
    if (store->password && !hashes_to(store->password, SLICE("Mighty Aphrodite"), content, digest))
        return keystore_locked(store->password, "the store", err);
    return !store->wants_key || store->key || !reader.first_key.data ||
           add_key(store, reader.first_key, err);
}
