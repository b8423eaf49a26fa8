#include "cluster/spans.h"

#include "cluster/admin.h"
#include "cluster/offsets.h"

enum {
    PARTITIONS_PER_CALL = 200, /* librdkafka's merging of a reply is quadratic */
};

struct deletion {
    struct span *span;
    const struct fault *fault;
};

static void add_spans(struct arena *arena, const struct topic *topic, struct number only,
                      struct spans *spans)
{
    if (topic->fault)
        *list_add(arena, spans) = (struct span){.topic = topic->name, .fault = topic->fault};
    else if (only.known)
        *list_add(arena, spans) = (struct span){.topic = topic->name, .partition = only};
    else
        for_each (partition, &topic->partitions)
            *list_add(arena, spans) =
                (struct span){.topic = topic->name, .partition = number_of(partition->id)};
}

static void ask_each(struct arena *arena, const struct spans *spans, enum offset_kind kind,
                     int64_t time, struct offset_queries *queries)
{
    for_each (span, spans)
        *list_add(arena, queries) = (struct offset_query){
            .topic = span->topic,
            .partition = (int32_t)span->partition.value,
            .kind = kind,
            .time = time,
        };
}

static struct number take_answer(struct span *span, const struct offset_query *query)
{
    if (!span->fault)
        span->fault = query->fault;
    return query->offset;
}

bool cluster_list_spans(struct cluster *cluster, struct arena *arena, const struct topics *topics,
                        struct number partition, struct spans *spans, struct error *err)
{
    struct offset_queries queries = {0};

    *spans = (struct spans){0};
    for_each (topic, topics)
        add_spans(arena, topic, partition, spans);
    ask_each(arena, spans, OFFSET_START, 0, &queries);
    ask_each(arena, spans, OFFSET_END, 0, &queries);
    if (!cluster_list_offsets(cluster, arena, topics, &queries, err))
        return false;
    for (size_t i = 0; i < spans->count; i++) {
        struct span *span = &spans->items[i];

        span->first = take_answer(span, &queries.items[i]);
        span->end = take_answer(span, &queries.items[spans->count + i]);
    }
    return true;
}

/* The ends were taken earlier, so a record that arrives meanwhile is never cut. */
bool cluster_cut_at_time(struct cluster *cluster, struct arena *arena, const struct topics *topics,
                         int64_t time, struct spans *spans, struct error *err)
{
    struct offset_queries queries = {0};

    ask_each(arena, spans, OFFSET_AT_TIME, time, &queries);
    if (!cluster_list_offsets(cluster, arena, topics, &queries, err))
        return false;
    for (size_t i = 0; i < queries.count; i++) {
        struct span *span = &spans->items[i];

        span_cut_before(span, number_or(take_answer(span, &queries.items[i]), span->end.value));
    }
    return true;
}

static const struct span *span_of(const struct admin_call *call, size_t index)
{
    return ((const struct deletion *)call->items[index])->span;
}

static void send_deletions(const struct admin_call *call)
{
    rd_kafka_topic_partition_list_t *cuts = rd_kafka_topic_partition_list_new((int)call->count);

    for (size_t i = 0; i < call->count; i++) {
        const struct span *span = span_of(call, i);

        rd_kafka_topic_partition_list_add(cuts, span->topic, (int32_t)span->partition.value)
            ->offset = span->cut.value;
    }

    rd_kafka_DeleteRecords_t *request = rd_kafka_DeleteRecords_new(cuts);
    rd_kafka_DeleteRecords(call->cluster->handle, &request, 1, call->options, call->queue);
    rd_kafka_DeleteRecords_destroy(request);
    rd_kafka_topic_partition_list_destroy(cuts);
}

static void receive_deletions(const struct admin_call *call, rd_kafka_event_t *reply)
{
    const rd_kafka_topic_partition_list_t *results = rd_kafka_DeleteRecords_result_offsets(reply);

    for (size_t i = 0; i < call->count; i++) {
        const struct span *span = span_of(call, i);
        const rd_kafka_topic_partition_t *result = rd_kafka_topic_partition_list_find(
            results, span->topic, (int32_t)span->partition.value);

        admin_settle(call, i, result ? result->err : RD_KAFKA_RESP_ERR__PARTIAL, NULL);
    }
}

bool cluster_delete_records(struct cluster *cluster, struct arena *arena, struct spans *spans,
                            struct error *err)
{
    struct LIST_OF(struct deletion) deletions = {0};

    for_each (span, spans)
        if (span_shrinks(span))
            list_add(arena, &deletions)->span = span;

    const struct admin_job job = {
        .op = RD_KAFKA_ADMIN_OP_DELETERECORDS,
        ADMIN_ITEMS(deletions.items, deletions.count, fault),
        .per_call = PARTITIONS_PER_CALL,
        .deed = "delete records",
        .send = send_deletions,
        .receive = receive_deletions,
    };
    if (!admin_run(cluster, arena, &job, 1, err))
        return false;
    for_each (deletion, &deletions)
        deletion->span->fault = deletion->fault;
    return true;
}
