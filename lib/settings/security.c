#include "settings/security.h"

#include "base/text.h"

/*
 * Java ignores a store or a login that the protocol does not use. If the protocol was only left
 * out, that would send in the clear what the user meant to protect.
 */
static bool check_credentials_are_used(struct translation *work, const char *protocol,
                                       struct error *err)
{
    for_each (credential, &work->credentials) {
        bool for_tls = text_starts_with(credential->key, "ssl.");

        if (!protocol)
            return setting_refuse(credential, err, "security.protocol is not set") ||
                   error_hint(err, "Add security.protocol=%s, or PLAINTEXT to do without it.",
                              for_tls ? "SSL (SASL_SSL with a login)"
                                      : "SASL_SSL (SASL_PLAINTEXT without TLS)");
        if (!(for_tls ? work->settings->tls : work->settings->mechanism != NULL))
            translation_warn(work, credential, "has no effect with security.protocol=%s", protocol);
    }
    return true;
}

bool security_translate(struct translation *work, struct error *err)
{
    struct settings *settings = work->settings;
    const char *protocol = translation_get(work, "security.protocol");
    const char *mechanism = translation_get(work, "sasl.mechanism");

    settings->tls = protocol && strstr(protocol, "SSL");
    if (protocol && strstr(protocol, "SASL"))
        settings->mechanism = mechanism ? mechanism : "GSSAPI";
    translation_set(work, "security.protocol", protocol);
    translation_set(work, "sasl.mechanism", settings->mechanism);
    return check_credentials_are_used(work, protocol, err) &&
           (!settings->tls || tls_translate(work, err)) &&
           (!settings->mechanism || sasl_translate(work, err));
}
