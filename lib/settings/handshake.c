/*
 * Java's limits on TLS versions and cipher suites. librdkafka has a setting only for the suites of
 * TLS 1.2, so the rest goes into OpenSSL's defaults for this process.
 */
#include <openssl/conf.h>
#include <openssl/ssl.h>

#include "base/memory.h"
#include "base/text.h"
#include "settings/security.h"

struct limits {
    bool tls12;
    bool tls13;
    struct strings tls12_suites; /* under OpenSSL's names */
    struct strings tls13_suites;
};

static bool check_some_version(const struct limits *limits, const struct setting *setting,
                               struct error *err)
{
    return limits->tls12 || limits->tls13 ||
           setting_refuse(setting, err, "it leaves nothing to use in TLSv1.2 or TLSv1.3");
}

static bool limit_versions(const struct translation *work, struct limits *limits, struct error *err)
{
    const struct setting *enabled = setting_find(&work->accepted, "ssl.enabled.protocols");

    limits->tls12 = true;
    limits->tls13 = !text_equal(translation_get(work, "ssl.protocol"), "TLSv1.2");
    if (!enabled)
        return true;

    struct strings versions = text_split(work->arena, enabled->value, ',');
    limits->tls12 = strings_contain(&versions, "TLSv1.2");
    limits->tls13 = limits->tls13 && strings_contain(&versions, "TLSv1.3");
    return check_some_version(limits, enabled, err);
}

static bool limit_suites(struct translation *work, struct limits *limits, struct error *err)
{
    const struct setting *suites = setting_find(&work->accepted, "ssl.cipher.suites");

    if (!suites)
        return true;
    if (!text_starts_with(suites->value, "TLS_")) { /* librdkafka's form: OpenSSL's own syntax */
        translation_set(work, suites->key, suites->value);
        return true;
    }

    struct strings names = text_split(work->arena, suites->value, ',');
    for_each (name, &names) {
        const char *known = OPENSSL_cipher_name(*name);

        if (!text_equal(known, "(NONE)"))
            *list_add(work->arena, strstr(*name, "_WITH_") ? &limits->tls12_suites
                                                           : &limits->tls13_suites) = known;
    }
    limits->tls12 = limits->tls12 && limits->tls12_suites.count;
    limits->tls13 = limits->tls13 && limits->tls13_suites.count;
    if (limits->tls12)
        translation_set(work, suites->key, text_join(work->arena, &limits->tls12_suites, ":"));
    return check_some_version(limits, suites, err);
}

static bool configure_openssl(struct arena *arena, const struct limits *limits, struct error *err)
{
    const char *text =
        arena_printf(arena,
                     "openssl_conf = init\n[init]\nssl_conf = ssl\n[ssl]\nsystem_default = limits\n"
                     "[limits]\nMinProtocol = %s\nMaxProtocol = %s\n%s%s\n",
                     limits->tls12 ? "TLSv1.2" : "TLSv1.3", limits->tls13 ? "TLSv1.3" : "TLSv1.2",
                     limits->tls13_suites.count ? "Ciphersuites = " : "",
                     text_join(arena, &limits->tls13_suites, ":"));
    BIO *input = memory_check(BIO_new_mem_buf(text, -1));
    CONF *conf = memory_check(NCONF_new(NULL));

    /* The system's file goes first, or it would be read later and undo this. */
    bool ok = OPENSSL_init_ssl(OPENSSL_INIT_LOAD_CONFIG, NULL) &&
              NCONF_load_bio(conf, input, NULL) > 0 && CONF_modules_load(conf, NULL, 0) > 0;
    NCONF_free(conf);
    BIO_free(input);
    return ok || error_fail(err, "OpenSSL did not take the limits on TLS versions and ciphers");
}

bool tls_limit_handshake(struct translation *work, struct error *err)
{
    struct limits limits = {0};

    if (!limit_versions(work, &limits, err) || !limit_suites(work, &limits, err))
        return false;
    return (limits.tls12 && limits.tls13 && !limits.tls13_suites.count) ||
           configure_openssl(work->arena, &limits, err);
}
