#include "settings/security.h"

#include "base/text.h"
#include "settings/keys.h"

/*
 * Java ignores the settings of a layer that the protocol leaves off. If the protocol was only
 * forgotten, that would send in the clear what a store or a login was meant to protect.
 */
static bool check_unused_layer(struct translation *work, const char *prefix, const char *wanted,
                               struct error *err)
{
    const char *protocol = translation_get(work, "security.protocol");
    const struct setting *unused = NULL;

    for_each (setting, &work->accepted) {
        if (!text_starts_with(setting->key, prefix) || !*setting->value)
            continue;
        if (!protocol && key_find(setting->key, work->settings->role)->credential)
            return setting_refuse(setting, err, "security.protocol is not set") ||
                   error_hint(err, "Set it to %s, or to PLAINTEXT to do without.", wanted);
        unused = setting_stronger(unused, setting);
    }
    if (unused)
        translation_warn(work, unused, "has no effect with security.protocol=%s",
                         protocol ? protocol : "PLAINTEXT");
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
    return (settings->mechanism
                ? sasl_translate(work, err)
                : check_unused_layer(work, "sasl.", "SASL_SSL or SASL_PLAINTEXT", err)) &&
           (settings->tls ? tls_translate(work, err)
                          : check_unused_layer(work, "ssl.", "SSL or SASL_SSL", err));
}
