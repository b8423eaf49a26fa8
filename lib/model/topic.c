#include "model/topic.h"

#include "base/base64.h"
#include "base/text.h"

enum {
    LONGEST_NAME = 249,
};

struct topic *topics_find(const struct topics *topics, const char *name)
{
    return list_find(topics, &name, compare_names);
}

const struct partition *topic_partition(const struct topic *topic, int32_t id)
{
    return topic && id >= 0 && (size_t)id < topic->partitions.count ? &topic->partitions.items[id]
                                                                    : NULL;
}

const char *topic_config(const struct topic *topic, const char *name)
{
    const struct topic_config *config = list_find(&topic->configs, &name, compare_names);

    return config ? config->value : NULL;
}

struct number topic_config_number(const struct topic *topic, const char *name)
{
    return number_parse(slice_of(topic_config(topic, name)));
}

bool topic_name_is_legal(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-");

    return size > 0 && size <= LONGEST_NAME && !name[size] && !text_equal(name, ".") &&
           !text_equal(name, "..");
}

bool topic_is_internal(const char *name)
{
    return text_equal(name, "__consumer_offsets") || text_equal(name, "__transaction_state") ||
           text_equal(name, "__share_group_state");
}

const char *topic_id_text(struct arena *arena, struct slice bytes)
{
    struct buffer encoded = {0};

    base64_encode(&encoded, bytes);
    char *text = buffer_finish(&encoded, arena);
    *strchrnul(text, '=') = '\0';
    for (char *at = text; (at = strpbrk(at, "+/"));)
        *at = *at == '+' ? '-' : '_';
    return text;
}
