#include "cluster/consumer/survey.h"

#include "cluster/client.h"
#include "cluster/offsets.h"
#include "cluster/topics.h"

static bool find_topics(struct cluster *cluster, const struct read_plan *plan, struct arena *arena,
                        struct topics *topics, struct error *err)
{
    const char *name = plan->topic;
    struct topics all;

    if (name)
        return cluster_describe_topics(cluster, arena, &(struct strings){&name, 1, 1},
                                       TOPIC_PARTITIONS, topics, err);
    if (!cluster_list_topics(cluster, arena, &all, err))
        return false;
    for_each (topic, &all) {
        enum regex_result result = regex_search(plan->pattern, slice_of(topic->name), NULL);

        if (result == REGEX_TOO_COSTLY)
            return regex_give_up(plan->pattern, err);
        if (result == REGEX_MATCH && (plan->match_internal || !topic_is_internal(topic->name)))
            *list_add(arena, topics) = *topic;
    }
    return true;
}

bool survey_partitions(struct cluster *cluster, const struct read_plan *plan, struct arena *arena,
                       struct survey *survey, struct error *err)
{
    *survey = (struct survey){0};
    if (!find_topics(cluster, plan, arena, &survey->topics, err))
        return false;
    for_each (topic, &survey->topics) {
        if (plan->topic && topic->fault && !fault_is(topic->fault, FAULT_MISSING))
            return error_fail(err, "could not read topic '%s'", topic->name) ||
                   fault_explain(topic->fault, err) ||
                   (!topic_name_is_legal(topic->name) &&
                    error_hint(err, "For several topics, give a pattern: --include 'one|two'."));
        for_each (partition, &topic->partitions)
            if (number_or(plan->partition, partition->id) == partition->id)
                *list_add(arena, &survey->ranges) =
                    (struct read_range){.topic = topic->name, .partition = partition->id};
    }
    return true;
}

static void ask(struct arena *arena, struct offset_queries *queries, const struct read_range *range,
                enum offset_kind kind, int64_t time)
{
    *list_add(arena, queries) = (struct offset_query){
        .topic = range->topic, .partition = range->partition, .kind = kind, .time = time};
}

/* Without an answer, librdkafka finds the beginning or the end once the partition has a leader. */
static int64_t start_of(const struct read_range *range, struct start start, struct number at_time)
{
    switch (start.kind) {
    case START_AT_OFFSET:
        return start.value;
    case START_AT_TIME:
        return range->fault ? RD_KAFKA_OFFSET_BEGINNING
                            : min64(number_or(at_time, range->end), range->end);
    case START_EARLIEST:
        return range->fault ? RD_KAFKA_OFFSET_BEGINNING : range->first;
    case START_LATEST:
        return range->fault ? RD_KAFKA_OFFSET_END : range->end;
    default:
        return RD_KAFKA_OFFSET_INVALID;
    }
}

bool survey_offsets(struct cluster *cluster, const struct read_plan *plan, struct start start,
                    struct arena *arena, struct survey *survey, struct error *err)
{
    struct offset_queries queries = {0};
    size_t per_range = start.kind == START_AT_TIME ? 3 : 2;

    for_each (range, &survey->ranges) {
        ask(arena, &queries, range, OFFSET_START, 0);
        ask(arena, &queries, range, plan->read_committed ? OFFSET_STABLE_END : OFFSET_END, 0);
        if (start.kind == START_AT_TIME)
            ask(arena, &queries, range, OFFSET_AT_TIME, start.value);
    }
    if (!cluster_list_offsets(cluster, arena, &survey->topics, &queries, err))
        return false;

    for (size_t i = 0; i < survey->ranges.count; i++) {
        const struct offset_query *answers = &queries.items[i * per_range];
        struct read_range *range = &survey->ranges.items[i];

        for (size_t j = 0; j < per_range; j++)
            range->fault = range->fault ? range->fault : answers[j].fault;
        if (!range->fault) {
            range->first = answers[0].offset.value;
            range->end = answers[1].offset.value;
        }
        range->start = start_of(range, start, answers[per_range - 1].offset);
    }
    return true;
}

bool consumer_survey(struct cluster *cluster, const struct read_plan *plan, struct arena *arena,
                     struct read_ranges *ranges, struct error *err)
{
    struct survey survey;

    if (!survey_partitions(cluster, plan, arena, &survey, err) ||
        !survey_offsets(cluster, plan, plan->start, arena, &survey, err))
        return false;
    *ranges = survey.ranges;
    return true;
}
