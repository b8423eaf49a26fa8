/* The value of bootstrap.servers. */
#pragma once

#include "settings/setting.h"

/* Each server once, as "host:port" or "[v6]:port", in lower case. As in Java, a "NAME://" before
 * the host means nothing. */
bool address_parse_list(struct arena *arena, const struct setting *setting, struct strings *servers,
                        struct error *err);

/* The strongest setting of a merged list that gives an address, even an empty one; or NULL. */
const struct setting *address_find(const struct setting_list *merged);
