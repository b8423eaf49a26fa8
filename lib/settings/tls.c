/* Whom to trust and what to show them. Every store reaches librdkafka as PEM text, in memory. */
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "settings/keystore.h"
#include "settings/security.h"

/* The strongest of the settings that are named. */
#define STRONGEST(merged, ...) strongest(merged, (const char *const[]){__VA_ARGS__, NULL})

static const struct setting *strongest(const struct setting_list *merged, const char *const *keys)
{
    const struct setting *found = NULL;

    for (; *keys; keys++)
        found = setting_stronger(found, setting_find(merged, *keys));
    return found;
}

/* A setting holds either a store's path or PEM text. */
static bool add_store(struct keystore *store, const struct setting *setting, struct arena *arena,
                      struct error *err)
{
    struct slice bytes = slice_of(setting->value);
    bool is_path = strstr(setting->key, ".location") || strstr(setting->key, "trustStore");

    if (is_path && strstr(setting->value, "-----BEGIN"))
        return setting_refuse(setting, err, "it must be a file's name, and not its content");
    if (is_path && !file_read(arena, setting->value, KEYSTORE_MAX_SIZE, &bytes, err))
        return setting_blame(setting, err);
    return keystore_add(store, bytes, err) || setting_blame(setting, err);
}

static bool read_trusted(struct arena *arena, const struct setting *source, const char *password,
                         const char **pem, struct error *err)
{
    struct keystore store = {.password = password};
    bool ok = add_store(&store, source, arena, err) &&
              ((*pem = keystore_certificates(&store, arena, err)) || setting_blame(source, err));

    keystore_free(&store);
    return ok;
}

static const struct setting *trust_source(const struct setting_list *merged)
{
    return STRONGEST(merged, "ssl.truststore.location", "ssl.truststore.certificates",
                     "ssl.ca.location", "ssl.ca.pem");
}

bool tls_read_trusted(struct arena *arena, const struct setting_list *merged, const char **pem,
                      struct error *err)
{
    const struct setting *source = trust_source(merged);

    return !source ||
           read_trusted(arena, source, setting_value(merged, "ssl.truststore.password"), pem, err);
}

/* OpenSSL looks in a hashed folder for just the CA it needs, but takes 33 ms to load a bundle. */
static const char *system_ca_folder(struct arena *arena)
{
    const char *folder = X509_get_default_cert_dir();
    glob_t hashed;

    if (getenv("SSL_CERT_FILE") || getenv("SSL_CERT_DIR") ||
        glob(arena_printf(arena, "%s/????????.0", folder), GLOB_NOSORT, NULL, &hashed) != 0)
        return NULL;
    globfree(&hashed);
    return folder;
}

static bool is_ca_folder(const struct setting *source)
{
    struct stat file;

    return source && text_equal(source->key, "ssl.ca.location") &&
           (text_equal(source->value, "probe") ||
            (stat(source->value, &file) == 0 && S_ISDIR(file.st_mode)));
}

/* Java trusts each certificate in a store. OpenSSL would go on to look for a root above it. */
static void trust_without_roots(void)
{
    X509_VERIFY_PARAM *rules = memory_check(X509_VERIFY_PARAM_new());

    X509_VERIFY_PARAM_set1(rules, X509_VERIFY_PARAM_lookup("default"));
    X509_VERIFY_PARAM_set1_name(rules, "default");
    X509_VERIFY_PARAM_set_flags(rules, X509_V_FLAG_PARTIAL_CHAIN);
    X509_VERIFY_PARAM_add0_table(rules);
}

static bool translate_trust(struct translation *work, struct error *err)
{
    const struct setting *source = trust_source(&work->accepted);
    const struct setting *of_java = setting_find(&work->java, "javax.net.ssl.trustStore");
    const char *java_password = setting_value(&work->java, "javax.net.ssl.trustStorePassword");
    const char *pem = NULL;

    if (is_ca_folder(source) || (!source && !of_java)) {
        translation_set(work, "ssl.ca.location",
                        source ? source->value : system_ca_folder(work->arena));
        return true;
    }
    translation_hide(work, java_password);
    if (!(source ? tls_read_trusted(work->arena, &work->accepted, &pem, err)
                 : read_trusted(work->arena, of_java, java_password, &pem, err)))
        return false;
    translation_set(work, "ssl.ca.pem", pem);
    trust_without_roots();
    return true;
}

static bool pass_identity(struct translation *work, const struct keystore *store, struct error *err)
{
    const char *key = keystore_key(store, work->arena, err);
    const char *chain = key ? keystore_chain(store, work->arena, err) : NULL;

    translation_set(work, "ssl.key.pem", key);
    translation_set(work, "ssl.certificate.pem", chain);
    return chain;
}

/* The key and its certificate are in one store, or each in a place of its own. */
static bool translate_identity(struct translation *work, struct error *err)
{
    const struct setting_list *accepted = &work->accepted;
    const struct setting *key = STRONGEST(accepted, "ssl.keystore.location", "ssl.keystore.key",
                                          "ssl.key.location", "ssl.key.pem");
    const struct setting *chain =
        STRONGEST(accepted, "ssl.keystore.location", "ssl.keystore.certificate.chain",
                  "ssl.certificate.location", "ssl.certificate.pem");
    struct keystore store = {.password = translation_get(work, "ssl.keystore.password"),
                             .key_password = translation_get(work, "ssl.key.password"),
                             .wants_key = true};

    if (!key && !chain)
        return true;
    const struct setting *first = key ? key : chain;
    bool ok = add_store(&store, first, work->arena, err) &&
              (!chain || chain == first || add_store(&store, chain, work->arena, err));

    /* Java shows no certificate from a key store without a key: often the trust store again. */
    if (ok && !store.key && text_equal(first->key, "ssl.keystore.location"))
        translation_warn(work, first, "has no effect: it holds no private key");
    else if (ok)
        ok = pass_identity(work, &store, err) || setting_blame(first, err);
    keystore_free(&store);
    return ok;
}

bool tls_translate(struct translation *work, struct error *err)
{
    return tls_limit_handshake(work, err) && translate_trust(work, err) &&
           translate_identity(work, err);
}
