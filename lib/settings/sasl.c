/* Finds the login, in Java's settings or librdkafka's, and hands it to its mechanism. */
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "settings/properties.h"
#include "settings/security.h"
#include "settings/values.h"
#include "settings/variables.h"

static bool password_translate(struct translation *work, const struct setting_list *jaas,
                               struct error *err);

static const struct login {
    const char *mechanism; /* how its name begins */
    const char *module;
    bool (*translate)(struct translation *work, const struct setting_list *jaas, struct error *err);
} logins[] = {
    {"PLAIN", "PlainLoginModule", password_translate},
    {"SCRAM", "ScramLoginModule", password_translate},
    {"OAUTHBEARER", "OAuthBearerLoginModule", oauth_translate},
    {"GSSAPI", "com.sun.security.auth.module.Krb5LoginModule", kerberos_translate},
};

/* The property that librdkafka has for it, or the login module's option, whichever is stronger. */
static const char *credential(const struct translation *work, const char *key,
                              const struct setting_list *jaas, const char *option)
{
    const struct setting *plain = setting_find(&work->accepted, key);
    const struct setting *module = setting_find(&work->accepted, "sasl.jaas.config");

    if (plain && setting_stronger(plain, module) == plain)
        return plain->value;
    return jaas ? setting_value(jaas, option) : NULL;
}

static bool password_translate(struct translation *work, const struct setting_list *jaas,
                               struct error *err)
{
    const char *username = credential(work, "sasl.username", jaas, "username");
    const char *password = credential(work, "sasl.password", jaas, "password");

    if (jaas && setting_is_on(jaas, "tokenauth"))
        return setting_refuse(setting_find(jaas, "tokenauth"), err,
                              "librdkafka cannot log in with a delegation token");
    if (!username || !password)
        return error_fail(err, "the %s login has no %s", work->settings->mechanism,
                          username ? "password" : "username") ||
               error_hint(err, "Set sasl.jaas.config, or sasl.username and sasl.password.");
    translation_set(work, "sasl.username", username);
    translation_set(work, "sasl.password", password);
    translation_hide(work, password);
    return true;
}

static bool read_login_file(struct translation *work, const struct setting *file,
                            struct jaas_modules *modules, struct error *err)
{
    const char *path = file->value + (file->value[0] == '='); /* Java's "use only this one" */
    struct slice text;

    if (text_starts_with(path, "file:"))
        path += strlen("file:");
    if (!file_read_text(work->arena, path, PROPERTIES_MAX_SIZE, &text, err) ||
        !jaas_parse_file(work->arena, path, text.data, modules, err))
        return setting_blame(file, err);
    for_each (module, modules)
        if (!variables_from_java(work->arena, &module->options, &work->java, err))
            return false;
    return true;
}

/* KAFKA_OPTS is for whatever cluster the user last worked on, so any other login outranks it. */
static bool find_modules(struct translation *work, struct jaas_modules *modules, struct error *err)
{
    const struct setting *property = setting_find(&work->accepted, "sasl.jaas.config");
    const struct setting *file = setting_find(&work->java, "java.security.auth.login.config");

    if (property)
        return jaas_parse_property(work->arena, property, modules, err);
    return !file || translation_get(work, "sasl.username") ||
           translation_get(work, "sasl.kerberos.keytab") ||
           translation_get(work, "sasl.oauthbearer.method") ||
           read_login_file(work, file, modules, err);
}

static const struct login *login_of_module(const struct jaas_module *module)
{
    for (size_t i = 0; i < COUNT_OF(logins); i++)
        if (text_equal(value_short_class(module->class), logins[i].module))
            return &logins[i];
    return NULL;
}

static bool refuse_module(const struct translation *work, const struct jaas_module *module,
                          struct error *err)
{
    const struct login *login = login_of_module(module);

    error_fail(err, "cannot log in with %s", module->class);
    err->exception = "ConfigException";
    if (!login)
        return error_because(err, "that Java class cannot run here") ||
               error_hint(err, "Kafka's modules for PLAIN, SCRAM, OAUTHBEARER and Kerberos work.");
    return error_because(err, "it is for %s, but sasl.mechanism is %s%s", login->mechanism,
                         work->settings->mechanism,
                         translation_get(work, "sasl.mechanism") ? "" : " by default");
}

bool sasl_translate(struct translation *work, struct error *err)
{
    const struct login *login = logins;
    struct jaas_modules modules = {0};

    while (!text_starts_with(work->settings->mechanism, login->mechanism))
        login++;
    if (!find_modules(work, &modules, err))
        return false;
    for_each (module, &modules) {
        const struct login *offered = login_of_module(module);

        if (offered && offered->translate == login->translate)
            return login->translate(work, &module->options, err);
    }
    return modules.count ? refuse_module(work, modules.items, err)
                         : login->translate(work, NULL, err);
}
