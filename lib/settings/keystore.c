#include "settings/keystore.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>
#include <openssl/x509v3.h>

#include "base/memory.h"

enum {
    LONGEST_CHAIN = 10,
};

bool keystore_damaged(struct error *err)
{
    return error_fail(err, "it is cut short or damaged");
}

bool keystore_locked(const char *password, const char *what, struct error *err)
{
    if (password)
        error_fail(err, "the password of %s is wrong", what);
    else
        error_fail(err, "%s needs a password", what);
    return error_hint(err, "Check ssl.truststore.password, ssl.keystore.password and "
                           "ssl.key.password. Quotes count as part of a password.");
}

const char *keystore_key_password(const struct keystore *store)
{
    return store->key_password ? store->key_password : store->password;
}

bool keystore_add_certificate(struct keystore *store, X509 *certificate, struct error *err)
{
    if (!certificate)
        return keystore_damaged(err);
    sk_X509_push(store->certificates, certificate);
    return true;
}

static bool unlock_pkcs12(struct keystore *store, PKCS12 *file, struct error *err)
{
    /* Before Java 12 and OpenSSL 3, certificates were wrapped in RC2, which is now a legacy. */
    OSSL_PROVIDER *legacy = OSSL_PROVIDER_try_load(NULL, "legacy", true);
    const char *password = store->password ? store->password : store->key_password;
    EVP_PKEY **key = store->wants_key && !store->key ? &store->key : NULL;
    bool ok = PKCS12_parse(file, password, key, NULL, &store->certificates);
    bool locked = ERR_GET_REASON(ERR_peek_last_error()) == PKCS12_R_MAC_VERIFY_FAILURE;

    if (legacy)
        OSSL_PROVIDER_unload(legacy);
    return ok || (locked ? keystore_locked(password, "the store", err)
                         : error_fail(err, "OpenSSL cannot decrypt its content"));
}

static bool pkcs12_add(struct keystore *store, struct slice bytes, struct error *err)
{
    const unsigned char *next = (const unsigned char *)bytes.data;
    PKCS12 *file = d2i_PKCS12(NULL, &next, (long)bytes.size);
    bool ok = file ? unlock_pkcs12(store, file, err)
                   : error_fail(err, "it is cut short or damaged, or not a PKCS12 store");

    PKCS12_free(file);
    return ok;
}

static bool add_by_content(struct keystore *store, struct slice bytes, struct error *err)
{
    if (slice_starts_with(bytes, SLICE("\xfe\xed\xfe\xed")))
        return jks_add(store, bytes, err);
    if (slice_starts_with(bytes, SLICE("\x30")) && bytes.size > 1 && (bytes.data[1] & 0x80))
        return pkcs12_add(store, bytes, err);
    return pem_add(store, bytes, err);
}

bool keystore_add(struct keystore *store, struct slice bytes, struct error *err)
{
    if (!store->certificates)
        store->certificates = memory_check(sk_X509_new_null());

    bool ok = add_by_content(store, bytes, err);
    ERR_clear_error(); /* or librdkafka would take these errors for its own */
    return ok;
}

static BIO *begin_text(void)
{
    return memory_check(BIO_new(BIO_s_mem()));
}

/* NULL if nothing was written. */
static const char *finish_text(BIO *text, struct arena *arena)
{
    char *data = NULL;
    long size = BIO_get_mem_data(text, &data);
    const char *copy = size > 0 ? arena_copy(arena, (struct slice){data, (size_t)size}) : NULL;

    BIO_free(text);
    ERR_clear_error();
    return copy;
}

const char *keystore_certificates(const struct keystore *store, struct arena *arena,
                                  struct error *err)
{
    BIO *text = begin_text();

    for (int i = 0; i < sk_X509_num(store->certificates); i++)
        PEM_write_bio_X509(text, sk_X509_value(store->certificates, i));
    if (sk_X509_num(store->certificates) < 1)
        error_fail(err, "there is no certificate");
    return finish_text(text, arena);
}

const char *keystore_key(const struct keystore *store, struct arena *arena, struct error *err)
{
    BIO *text = begin_text();

    if (!store->key || !PEM_write_bio_PrivateKey(text, store->key, NULL, NULL, 0, NULL, NULL))
        error_fail(err, "there is no private key");
    return finish_text(text, arena);
}

/* The issuer of `previous`, or after NULL the key's own certificate. */
static X509 *next_in_chain(const struct keystore *store, X509 *previous)
{
    if (previous && X509_self_signed(previous, false) == 1)
        return NULL;
    for (int i = 0; i < sk_X509_num(store->certificates); i++) {
        X509 *candidate = sk_X509_value(store->certificates, i);

        if (previous ? X509_check_issued(candidate, previous) == X509_V_OK
                     : X509_check_private_key(candidate, store->key))
            return candidate;
    }
    return NULL;
}

const char *keystore_chain(const struct keystore *store, struct arena *arena, struct error *err)
{
    BIO *text = begin_text();
    X509 *link = next_in_chain(store, NULL);

    if (!link)
        error_fail(err, "there is no certificate that matches the private key");
    for (int i = 0; link && i < LONGEST_CHAIN; i++, link = next_in_chain(store, link))
        PEM_write_bio_X509(text, link);
    return finish_text(text, arena);
}

void keystore_free(struct keystore *store)
{
    sk_X509_pop_free(store->certificates, X509_free);
    EVP_PKEY_free(store->key);
}
