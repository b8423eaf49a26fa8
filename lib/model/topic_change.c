#include "model/topic_change.h"

#include "base/text.h"

enum {
    MOST_REPLICAS = 1000,
};

/* As Java splits: empty parts at the end do not count. */
static struct strings split(struct arena *arena, const char *text, char separator)
{
    struct strings parts = text_split(arena, text, separator);

    while (parts.count > 1 && !*parts.items[parts.count - 1])
        parts.count--;
    return parts;
}

static bool parse_replicas(struct broker_ids *ids, const char *text, struct arena *arena,
                           struct error *err)
{
    struct strings words = split(arena, text, ':');

    if (words.count > MOST_REPLICAS)
        return error_usage(err, "a partition can have at most %d replicas", MOST_REPLICAS);
    for_each (word, &words) {
        struct number id = number_parse(slice_of(*word));

        if (!id.known || id.value < 0 || id.value > INT32_MAX)
            return error_usage(err, "'%s' in --replica-assignment is not a broker's id", *word) ||
                   error_hint(err, "For two partitions with two replicas each, write 1:2,2:3.");
        for_each (earlier, ids)
            if (*earlier == id.value)
                return error_usage(
                    err, "Partition replica lists may not contain duplicate entries: %d", *earlier);
        *list_add(arena, ids) = (int32_t)id.value;
    }
    return true;
}

bool replica_assignment_parse(struct replica_assignment *assignment, const char *text,
                              struct arena *arena, struct error *err)
{
    *assignment = (struct replica_assignment){0};
    if (!text || !*text)
        return true;

    struct strings partitions = split(arena, text, ',');
    for_each (partition, &partitions) {
        struct broker_ids *ids = list_add(arena, assignment);

        if (!parse_replicas(ids, *partition, arena, err))
            return false;
        if (ids->count != assignment->items[0].count)
            return error_usage(err, "Partition %zu has different replication factor: %s",
                               assignment->count - 1, *partition);
    }
    return true;
}

bool topic_configs_parse(struct pairs *configs, const struct strings *words, struct arena *arena,
                         struct error *err)
{
    for_each (word, words) {
        struct strings pair = split(arena, *word, '=');

        if (pair.count != 2)
            return error_usage(err, "Invalid topic config: all configs to be added must be in the "
                                    "format \"key=val\".") ||
                   error_hint(err, "'%s' is not. Give each setting its own --config.", *word);
        pairs_set(arena, configs, pair.items[0], pair.items[1]);
    }
    return true;
}

static bool config_is_pending(const struct pair *wanted, const struct topic *described)
{
    const struct topic_config *config = list_find(&described->configs, &wanted->key, compare_names);

    if (!config)
        return false;
    return wanted->value ? !config->is_override || !text_equal(config->value, wanted->value)
                         : config->is_override;
}

bool topic_change_is_pending(enum topic_deed deed, const struct topic_change *change,
                             const struct topic *described)
{
    if (described->fault)
        return deed == TOPIC_CREATE && described->fault->kind == FAULT_MISSING;
    for_each (config, &change->configs)
        if (config_is_pending(config, described))
            return true;
    return deed == TOPIC_DELETE ||
           (int64_t)described->partitions.count < number_or(change->partitions, 0);
}
