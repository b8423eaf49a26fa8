#include "settings/address.h"

#include <ctype.h>

#include "base/number.h"
#include "base/text.h"
#include "settings/keys.h"

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-._%:"

enum {
    MOST_SERVERS = 1000,
};

/* NULL if it is no address. */
static const char *normalize(struct arena *arena, const char *text)
{
    const char *scheme_end = strstr(text, "://");
    char *host = arena_strdup(arena, scheme_end ? scheme_end + strlen("://") : text);
    char *colon = strrchr(host, ':');
    int64_t port = colon ? number_or(number_parse(slice_of(colon + 1)), 0) : 0;

    if (!colon || port < 1 || port > UINT16_MAX)
        return NULL;
    *colon = '\0';
    if (host[0] == '[' && colon[-1] == ']') {
        host++;
        colon[-1] = '\0';
    }
    for (char *next = host; *next; next++)
        *next = (char)tolower((unsigned char)*next);
    if (!*host || host[strspn(host, HOST_CHARACTERS)])
        return NULL;
    return strchr(host, ':') ? arena_printf(arena, "[%s]:%d", host, (int)port)
                             : arena_printf(arena, "%s:%d", host, (int)port);
}

bool address_parse_list(struct arena *arena, const struct setting *setting, struct strings *servers,
                        struct error *err)
{
    struct strings parts = text_split(arena, setting->value, ',');

    *servers = (struct strings){0};
    if (parts.count > MOST_SERVERS)
        return setting_refuse(setting, err, "it lists more than %d servers", MOST_SERVERS);
    for_each (part, &parts) {
        const char *server = normalize(arena, *part);

        if (!server && strchr(setting->value, '@'))
            return setting_refuse(setting, err, "an address cannot hold a user or a password");
        if (!server && **part)
            return setting_refuse(
                setting, err, "Invalid url in bootstrap.servers: %s (it must be HOST:PORT)", *part);
        if (server && !strings_contain(servers, server))
            *list_add(arena, servers) = server;
    }
    if (servers->count)
        return true;
    setting_refuse(setting, err, "the address is empty");
    err->kind = ERROR_USAGE;
    return false;
}

const struct setting *address_find(const struct setting_list *merged)
{
    for_each (setting, merged)
        if (text_equal(key_canonical_name(setting->key), "bootstrap.servers"))
            return setting;
    return NULL;
}
