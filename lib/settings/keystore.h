/* Certificates and keys from PEM, PKCS12 and JKS, which their content tells apart. */
#pragma once

#include <openssl/x509.h>

#include "base/arena.h"
#include "base/error.h"

enum {
    KEYSTORE_MAX_SIZE = 4 * 1024 * 1024,
};

/* Set the first three, add to it, and release it with keystore_free(). */
struct keystore {
    const char *password;     /* of a file as a whole, or NULL */
    const char *key_password; /* NULL if it is the same */
    bool wants_key;           /* else keys are passed over, and need no password */

    STACK_OF(X509) * certificates;
    EVP_PKEY *key; /* the first one found */
};

/* Errors say only what is wrong with "it": the caller knows its name. */
bool keystore_add(struct keystore *store, struct slice bytes, struct error *err);

/* These give PEM text in the arena, or NULL with an error. */
const char *keystore_certificates(const struct keystore *store, struct arena *arena,
                                  struct error *err);
const char *keystore_key(const struct keystore *store, struct arena *arena, struct error *err);
/* The key's own certificate, then each issuer's. There must be a key. */
const char *keystore_chain(const struct keystore *store, struct arena *arena, struct error *err);

void keystore_free(struct keystore *store);

/* For the readers of each format. */

bool jks_add(struct keystore *store, struct slice bytes, struct error *err);
bool pem_add(struct keystore *store, struct slice text, struct error *err);

/* Takes the certificate. NULL stands for one that could not be decoded. */
bool keystore_add_certificate(struct keystore *store, X509 *certificate, struct error *err);
const char *keystore_key_password(const struct keystore *store);

/* These return false. */
bool keystore_damaged(struct error *err);
bool keystore_locked(const char *password, const char *what, struct error *err);
