/* OAUTHBEARER: a token from an OIDC endpoint, or Kafka's unsigned token for trials. */
#include <ctype.h>

#include "base/memory.h"
#include "base/text.h"
#include "settings/security.h"
#include "settings/values.h"

#define OAUTH "sasl.oauthbearer."

static const char *url_encode(struct arena *arena, const char *text)
{
    struct buffer out = {0};

    for (; *text; text++) {
        if (isalnum((unsigned char)*text) || strchr("-_.*", *text))
            buffer_add_char(&out, *text);
        else if (*text == ' ')
            buffer_add_char(&out, '+');
        else
            buffer_printf(&out, "%%%02X", (unsigned char)*text);
    }
    return buffer_finish(&out, arena);
}

static bool names_class(const struct translation *work, const char *key, const char *class)
{
    const char *name = translation_get(work, key);

    return name && text_equal(value_short_class(name), class);
}

/* As in Java, a property outranks the login module's option. A profile's user name and password
 * stand for the client's id and secret. */
static void translate_client(struct translation *work, const struct setting_list *jaas)
{
    const struct {
        const char *key;
        const char *of_module;
        const char *of_profile;
    } parts[] = {
        {OAUTH "client.id", setting_value(jaas, "clientId"),
         translation_get(work, "sasl.username")},
        {OAUTH "client.secret", setting_value(jaas, "clientSecret"),
         translation_get(work, "sasl.password")},
        {OAUTH "scope", setting_value(jaas, "scope")},
    };
    bool encode = setting_is_on(&work->accepted, OAUTH "header.urlencode");

    translation_hide(work, setting_value(jaas, "clientSecret"));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *value = translation_get(work, parts[i].key);

        if (!value)
            value = parts[i].of_module ? parts[i].of_module : parts[i].of_profile;
        translation_set(work, parts[i].key,
                        value && encode ? url_encode(work->arena, value) : value);
    }
}

/* The options that begin with `prefix`, as NAME=VALUE. */
static struct strings options_under(struct arena *arena, const struct setting_list *jaas,
                                    const char *prefix)
{
    struct strings found = {0};

    for_each (option, jaas)
        if (text_starts_with(option->key, prefix))
            *list_add(arena, &found) =
                arena_printf(arena, "%s=%s", option->key + strlen(prefix), option->value);
    return found;
}

static bool translate_extensions(struct translation *work, const struct setting_list *jaas,
                                 struct error *err)
{
    struct strings extensions = options_under(work->arena, jaas, "extension_");

    for_each (option, jaas)
        if (text_starts_with(option->key, "extension_") && strpbrk(option->value, ",\\"))
            return setting_refuse(option, err, "librdkafka cannot send a comma or a backslash");
    if (extensions.count)
        translation_set(work, OAUTH "extensions", text_join(work->arena, &extensions, ","));
    return true;
}

/* The endpoint's TLS settings are options of the login module. */
static bool translate_endpoint(struct translation *work, const struct setting *url,
                               const struct setting_list *jaas, struct error *err)
{
    const char *trusted = NULL;

    if (!text_starts_with(url->value, "https://") && !text_starts_with(url->value, "http://"))
        return setting_refuse(url, err, "librdkafka gets tokens only by https:// and http://");
    for_each (option, jaas)
        if (text_starts_with(option->key, "ssl.") &&
            !text_starts_with(option->key, "ssl.truststore.") &&
            !text_equal(option->key, "ssl.protocol"))
            return setting_refuse(option, err, "only a trust store can be set for the endpoint");
    translation_hide(work, setting_value(jaas, "ssl.truststore.password"));
    if (!tls_read_trusted(work->arena, jaas, &trusted, err))
        return false;
    translation_set(work, "https.ca.pem", trusted);
    translation_set(work, url->key, url->value);
    translation_set(work, OAUTH "method", "oidc");
    return true;
}

static bool translate_grant(struct translation *work, struct error *err)
{
    const struct setting *assertion =
        setting_stronger(setting_find(&work->accepted, OAUTH "assertion.file"),
                         setting_find(&work->accepted, OAUTH "assertion.claim.iss"));

    if (names_class(work, OAUTH "jwt.retriever.class", "JwtBearerJwtRetriever"))
        translation_set(work, OAUTH "grant.type", "urn:ietf:params:oauth:grant-type:jwt-bearer");
    else if (assertion && !translation_get(work, OAUTH "grant.type"))
        return setting_refuse(assertion, err,
                              "librdkafka sends an assertion only with the jwt-bearer grant");
    return true;
}

static bool translate_unsigned_token(struct translation *work, const struct setting_list *jaas,
                                     struct error *err)
{
    struct strings words = options_under(work->arena, jaas, "unsecuredLoginExtension_");

    for_each (word, &words)
        *word = arena_printf(work->arena, "extension_%s", *word);
    for_each (option, jaas) {
        bool subject = text_equal(option->key, "unsecuredLoginStringClaim_sub");

        if (strchr(option->value, ' '))
            return setting_refuse(option, err, "librdkafka cannot put a space in this token");
        if (subject || text_equal(option->key, "unsecuredLoginLifetimeSeconds"))
            *list_add(work->arena, &words) = arena_printf(
                work->arena, "%s=%s", subject ? "principal" : "lifeSeconds", option->value);
        else if (!text_starts_with(option->key, "unsecuredLoginExtension_"))
            return setting_refuse(option, err, "librdkafka cannot put it in an unsigned token");
    }
    translation_set(work, "enable.sasl.oauthbearer.unsecure.jwt", "true");
    translation_set(work, OAUTH "config", text_join(work->arena, &words, " "));
    return true;
}

bool oauth_translate(struct translation *work, const struct setting_list *jaas, struct error *err)
{
    static const struct setting_list no_options;
    const struct setting *url = setting_find(&work->accepted, OAUTH "token.endpoint.url");

    if (!jaas)
        jaas = &no_options;
    if (url) {
        translate_client(work, jaas);
        return translate_endpoint(work, url, jaas, err) && translate_grant(work, err) &&
               translate_extensions(work, jaas, err);
    }
    if (setting_find(jaas, "unsecuredLoginStringClaim_sub"))
        return translate_unsigned_token(work, jaas, err);
    return setting_is_on(&work->accepted, "enable.sasl.oauthbearer.unsecure.jwt") ||
           text_equal(translation_get(work, OAUTH "method"), "oidc") ||
           error_fail(err, "the OAUTHBEARER login has no source of tokens") ||
           error_hint(err, "Set " OAUTH "token.endpoint.url.");
}
