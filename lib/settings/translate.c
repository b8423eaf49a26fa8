#include "settings/translate.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "settings/keys.h"

enum {
    MOST_IDEMPOTENT_REQUESTS = 5,
};

const char *translation_get(const struct translation *work, const char *key)
{
    return setting_value(&work->accepted, key);
}

void translation_set(struct translation *work, const char *key, const char *value)
{
    if (value)
        pairs_set(work->arena, &work->settings->client, key, value);
}

void translation_hide(struct translation *work, const char *secret)
{
    if (secret)
        *list_add(work->arena, &work->settings->secrets) = secret;
}

void translation_warn(struct translation *work, const struct setting *setting, const char *format,
                      ...)
{
    va_list args;

    va_start(args, format);
    const char *remark = arena_vprintf(work->arena, format, args);
    va_end(args);
    *list_add(work->arena, &work->settings->warnings) =
        arena_printf(work->arena, "%s %s", setting_name(work->arena, setting), remark);
}

static bool is_about_security(const char *key)
{
    return text_starts_with(key, "ssl.") || text_starts_with(key, "sasl.") ||
           text_starts_with(key, "security.");
}

/* A file may be an application's, with keys of its own. A slip in a security key is never quiet. */
static bool meet_unknown(struct translation *work, const struct setting *setting, struct error *err)
{
    if (setting->origin && !is_about_security(setting->key))
        return true;

    struct strings names = settings_property_names(work->arena);
    const char *nearest = text_nearest(setting->key, &names);
    const char *guess = nearest ? arena_printf(work->arena, "; did you mean %s?", nearest) : "";
    struct setting shown = *setting;

    /* After "key:value" or "key value", the rest may be a secret. */
    shown.key = arena_copy(work->arena, (struct slice){shown.key, strcspn(shown.key, ": ")});
    if (!setting->origin && is_about_security(nearest ? nearest : setting->key))
        return setting_refuse(&shown, err, "there is no such property%s", guess);
    translation_warn(work, &shown, "is not a known property%s", guess);
    return true;
}

static bool is_overridden(const struct translation *work, const struct key *key)
{
    for_each (stronger, &work->accepted)
        if (text_equal(stronger->key, key_target(key)))
            return true;
    return false;
}

/* Whether UTF-8 was read as Latin-1: a lead byte and a continuation byte, each encoded again. */
static bool is_mojibake(const char *value)
{
    for (const char *lead = value; (lead = strchr(lead, '\xc3')); lead++)
        if ((unsigned char)lead[1] >= 0x82 && (unsigned char)lead[1] <= 0xb4 && lead[2] == '\xc2')
            return true;
    return false;
}

static void accept(struct translation *work, const struct key *key, struct setting setting)
{
    struct settings *settings = work->settings;

    setting.key = key_target(key);
    *list_add(work->arena, &work->accepted) = setting;
    if (!*setting.value)
        return;
    if (setting.origin && is_mojibake(setting.value))
        translation_warn(work, &setting,
                         "looks like UTF-8, but is read as Latin-1, as Java reads it; write each "
                         "character beyond ASCII as \\uXXXX");
    if (key->use == USE_CLIENT || key->use == USE_OWN)
        pairs_set(work->arena, key->use == USE_OWN ? &settings->own : &settings->client,
                  setting.key, setting.value);
}

static bool translate_one(struct translation *work, struct setting setting, struct error *err)
{
    enum client_role role = work->settings->role;
    const struct key *key = key_find(setting.key, role);

    if (!key)
        return meet_unknown(work, &setting, err);
    if (key->secret)
        translation_hide(work, setting.value);
    if (key_serves(key, role) && !is_overridden(work, key)) {
        if (key->convert && !(setting.value = key->convert(key, &setting, work->arena, err)))
            return false;
        accept(work, key, setting);
    }
    if (!setting.origin && !key_serves(key, role))
        translation_warn(work, &setting, "has no effect on this tool");
    else if (!setting.origin && key->use == USE_NONE && !is_about_security(key->name))
        translation_warn(work, &setting, "has no effect in ktools");
    return true;
}

/* As in Java, idempotence gives way to acks and retries unless it was asked for. */
static bool settle_idempotence(struct translation *work, struct error *err)
{
    const struct setting *acks = setting_find(&work->accepted, "acks");
    const struct setting *retries = setting_find(&work->accepted, "retries");
    const struct setting *in_flight =
        setting_find(&work->accepted, "max.in.flight.requests.per.connection");
    const char *asked = translation_get(work, "enable.idempotence");
    bool few_acks = acks && !text_equal(acks->value, "-1");
    bool no_retries = retries && text_equal(retries->value, "0");

    if (text_equal(asked, "false"))
        return true;
    if (asked && few_acks)
        return setting_refuse(acks, err,
                              "Must set acks to all in order to use the idempotent producer.");
    if (asked && no_retries)
        return setting_refuse(retries, err,
                              "Must set retries to non-zero when using the idempotent producer.");
    if (in_flight && number_parse(slice_of(in_flight->value)).value > MOST_IDEMPOTENT_REQUESTS)
        return setting_refuse(in_flight, err,
                              "To use the idempotent producer, %s must be set to at most %d.",
                              in_flight->key, MOST_IDEMPOTENT_REQUESTS) ||
               error_hint(err, "Lower it, or set enable.idempotence=false.");
    if (few_acks || no_retries)
        translation_set(work, "enable.idempotence", "false");
    return true;
}

/* Java has a level for each codec, and librdkafka one for the codec in use. */
static void settle_compression(struct translation *work)
{
    const char *codec = translation_get(work, "compression.type");

    if (!codec)
        return;
    const struct setting *level = setting_stronger(
        setting_find(&work->accepted, arena_printf(work->arena, "compression.%s.level", codec)),
        setting_find(&work->accepted, "compression.level"));
    if (level)
        translation_set(work, "compression.level", level->value);
}

static bool check_group_protocol(const struct translation *work, struct error *err)
{
    static const struct pair only_with[] = {
        {"partition.assignment.strategy", "classic"},
        {"heartbeat.interval.ms", "classic"},
        {"session.timeout.ms", "classic"},
        {"group.remote.assignor", "consumer"},
    };
    bool classic = !text_equal(translation_get(work, "group.protocol"), "consumer");

    for (size_t i = 0; i < COUNT_OF(only_with); i++) {
        const struct setting *setting = setting_find(&work->accepted, only_with[i].key);

        if (setting && classic != text_equal(only_with[i].value, "classic"))
            return setting_refuse(setting, err, "%s cannot be set when group.protocol=%s",
                                  setting->key, classic ? "CLASSIC" : "CONSUMER");
    }
    return true;
}

bool translate(struct translation *work, const struct setting_list *given, struct error *err)
{
    for_each (setting, given)
        if (!translate_one(work, *setting, err))
            return false;
    settle_compression(work);
    return settle_idempotence(work, err) && check_group_protocol(work, err);
}
