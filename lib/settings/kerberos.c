/*
 * GSSAPI. librdkafka would run kinit through a shell, and overwrite the user's own tickets. Here,
 * as in Java, tickets from a keytab stay in the process: MIT Kerberos fetches and renews them by
 * itself when it has a client keytab, and a cache that names the principal.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "settings/security.h"

#define KERBEROS "sasl.kerberos."

/* The part of krb5.h that is needed, so that Kerberos need not be installed until it is used. */
struct krb5 {
    int32_t (*init_context)(void **context);
    void (*free_context)(void *context);
    int32_t (*parse_name)(void *context, const char *name, void **principal);
    void (*free_principal)(void *context, void *principal);
    int32_t (*cc_default)(void *context, void **cache);
    int32_t (*cc_initialize)(void *context, void *cache, void *principal);
    int32_t (*cc_cache_match)(void *context, void *principal, void **cache);
    int32_t (*cc_get_full_name)(void *context, void *cache, char **name);
    int32_t (*cc_close)(void *context, void *cache);
    void (*free_string)(void *context, char *text);
    const char *(*get_error_message)(void *context, int32_t code);
    void (*free_error_message)(void *context, const char *message);
};

#define FIND(function) \
    (krb5->function = (__typeof__(krb5->function))dlsym(library, "krb5_" #function))

static bool open_krb5(struct krb5 *krb5, struct error *err)
{
    void *library = dlopen("libgssapi_krb5.so.2", RTLD_NOW);

    if (library && FIND(init_context) && FIND(free_context) && FIND(parse_name) &&
        FIND(free_principal) && FIND(cc_default) && FIND(cc_initialize) && FIND(cc_cache_match) &&
        FIND(cc_get_full_name) && FIND(cc_close) && FIND(free_string) && FIND(get_error_message) &&
        FIND(free_error_message))
        return true;
    error_fail(err, "MIT Kerberos is not installed");
    error_hint(err, "Install libsasl2-modules-gssapi-mit (Debian) or cyrus-sasl-gssapi (Fedora).");
    return false;
}

/* Makes the principal's cache the default one: a new cache for a keytab, else one from kinit. */
static int32_t select_cache(const struct krb5 *krb5, void *context, void *principal, bool is_new)
{
    void *cache = NULL;
    char *name = NULL;
    int32_t code = is_new ? krb5->cc_default(context, &cache)
                          : krb5->cc_cache_match(context, principal, &cache);

    if (code)
        return code;
    code = is_new ? krb5->cc_initialize(context, cache, principal)
                  : krb5->cc_get_full_name(context, cache, &name);
    if (name)
        setenv("KRB5CCNAME", name, true);
    krb5->free_string(context, name);
    krb5->cc_close(context, cache);
    return code;
}

static bool select_principal(const struct setting *name, bool from_keytab, struct error *err)
{
    struct krb5 krb5 = {0};
    void *context = NULL;
    void *principal = NULL;

    if (!open_krb5(&krb5, err))
        return false;
    int32_t code = krb5.init_context(&context);
    if (!code)
        code = krb5.parse_name(context, name->value, &principal);
    if (!code)
        code = select_cache(&krb5, context, principal, from_keytab);
    if (code) {
        const char *message = krb5.get_error_message(context, code);

        setting_refuse(name, err, "%s", message);
        krb5.free_error_message(context, message);
    }
    krb5.free_principal(context, principal);
    krb5.free_context(context);
    return !code;
}

static bool use_keytab(const struct setting *keytab, struct error *err)
{
    if (access(keytab->value, R_OK) != 0)
        return error_system(err, "could not open %s", keytab->value) || setting_blame(keytab, err);
    setenv("KRB5_CLIENT_KTNAME", keytab->value, true);
    setenv("KRB5CCNAME", "MEMORY:ktools", true);
    return true;
}

static void export(const char *variable, const char *value)
{
    if (value)
        setenv(variable, value, true);
}

static bool translate_module(struct translation *work, const struct setting_list *jaas,
                             const struct setting **keytab, struct error *err)
{
    static const struct setting system_keytab = {"keyTab", "/etc/krb5.keytab", "the JAAS default"};
    const struct setting *service = setting_find(jaas, "serviceName");
    const char *configured = translation_get(work, KERBEROS "service.name");

    if (service && configured && !text_equal(service->value, configured))
        return setting_refuse(service, err, "it differs from " KERBEROS "service.name");
    if (service)
        translation_set(work, KERBEROS "service.name", service->value);
    export("KRB5CCNAME", setting_value(jaas, "ticketCache"));
    if (!*keytab && setting_is_on(jaas, "useKeyTab"))
        *keytab = setting_find(jaas, "keyTab") ? setting_find(jaas, "keyTab") : &system_keytab;
    return true;
}

/* Java's kinit.cmd is the program's path, which is not needed; librdkafka's is a shell command. */
static bool has_own_kinit(const struct translation *work)
{
    const char *command = translation_get(work, KERBEROS "kinit.cmd");

    return command && strchr(command, ' ') && !work->unattended;
}

bool kerberos_translate(struct translation *work, const struct setting_list *jaas,
                        struct error *err)
{
    const struct setting *keytab = setting_find(&work->accepted, KERBEROS "keytab");
    const struct setting *principal = setting_find(&work->accepted, KERBEROS "principal");
    const struct setting *password = setting_find(&work->accepted, "sasl.password");

    if (password && !jaas)
        return setting_refuse(password, err, "sasl.mechanism is GSSAPI, which takes no password");
    export("KRB5_CONFIG", setting_value(&work->java, "java.security.krb5.conf"));
    if (jaas && !translate_module(work, jaas, &keytab, err))
        return false;
    if (!principal)
        principal =
            jaas ? setting_find(jaas, "principal") : setting_find(&work->accepted, "sasl.username");
    translation_set(work, KERBEROS "principal", principal ? principal->value : NULL);
    if (has_own_kinit(work)) {
        translation_set(work, KERBEROS "kinit.cmd", translation_get(work, KERBEROS "kinit.cmd"));
        translation_set(work, KERBEROS "keytab", keytab ? keytab->value : NULL);
        return true;
    }
    translation_set(work, KERBEROS "min.time.before.relogin", "0");
    return (!keytab || use_keytab(keytab, err)) &&
           (!principal || select_principal(principal, keytab != NULL, err));
}
