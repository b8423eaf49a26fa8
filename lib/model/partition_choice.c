#include "model/partition_choice.h"

#include "base/text.h"

static bool parse_word(struct arena *arena, const char *word, struct topic_partitions *choice,
                       struct error *err)
{
    struct strings parts = text_split(arena, word, ':');

    if (parts.count > 2 || !*parts.items[0] || !*parts.items[parts.count - 1])
        return error_usage(err, "Invalid topic arg '%s', expected topic name and partitions", word);
    if (parts.count == 1) {
        *list_add(arena, choice) = (struct topic_partition){parts.items[0], WHOLE_TOPIC};
        return true;
    }

    struct strings numbers = text_split(arena, parts.items[1], ',');
    if (!*numbers.items[numbers.count - 1]) /* a comma at the end, as a script's loop leaves it */
        numbers.count--;
    for_each (number, &numbers) {
        int64_t partition = number_or(number_parse(slice_of(*number)), -1);

        if (partition < 0 || partition > INT32_MAX)
            return error_usage(err, "Invalid partition '%s' specified in topic arg '%s'", *number,
                               word);
        *list_add(arena, choice) = (struct topic_partition){parts.items[0], (int32_t)partition};
    }
    return true;
}

bool partition_choice_parse(struct arena *arena, const struct strings *words,
                            struct topic_partitions *choice, struct error *err)
{
    *choice = (struct topic_partitions){0};
    for_each (word, words)
        if (!parse_word(arena, *word, choice, err))
            return error_hint(err, "Write TOPIC for all of its partitions, or TOPIC:0,1,2.");
    list_sort_unique(choice, compare_topic_partitions);
    return true;
}

struct strings partition_choice_topics(struct arena *arena, const struct topic_partitions *choice)
{
    struct strings names = {0};

    for_each (at, choice)
        *list_add(arena, &names) = at->topic;
    return names;
}

struct lag_rows partition_choice_rows(struct arena *arena, const struct topic_partitions *choice,
                                      const struct topics *topics)
{
    struct lag_rows rows = {0};

    for_each (at, choice) {
        const struct topic *topic = topics_find(topics, at->topic);

        if (at->partition != WHOLE_TOPIC || topic->fault)
            *list_add(arena, &rows) = (struct lag_row){.at = *at, .fault = topic->fault};
        else
            for_each (partition, &topic->partitions)
                list_add(arena, &rows)->at = (struct topic_partition){at->topic, partition->id};
    }
    list_sort_unique(&rows, compare_topic_partitions);
    return rows;
}
