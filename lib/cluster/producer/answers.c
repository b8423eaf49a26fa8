/* What the brokers' answers mean for a batch, and for the load. */
#include "cluster/producer/parts.h"

enum {
    REPORTS_AHEAD = 8,
    REPORT_BYTES = 256, /* about, with what librdkafka keeps behind it */
    CACHE_LINE_BYTES = 64,
};

void answers_halt(struct producer *producer, const struct error *why)
{
    if (!producer->halt.kind)
        producer->halt = *why;
}

void answers_refuse(struct producer *producer, int64_t line, const struct error *why)
{
    producer->plan.refused(producer->plan.context, line, why);
    if (producer->plan.atomic || producer->plan.one_at_a_time)
        answers_halt(producer, &(struct error){.kind = ERROR_TOLD});
}

static bool is_about_size(rd_kafka_resp_err_t code)
{
    return code == RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE ||
           code == RD_KAFKA_RESP_ERR_RECORD_LIST_TOO_LARGE;
}

/* After any other error, the next batch would fare no better. */
static bool is_about_contents(rd_kafka_resp_err_t code)
{
    return is_about_size(code) || code == RD_KAFKA_RESP_ERR_INVALID_RECORD ||
           code == RD_KAFKA_RESP_ERR_INVALID_TIMESTAMP ||
           code == RD_KAFKA_RESP_ERR__INVALID_DIFFERENT_RECORD;
}

bool answers_need_new_client(const struct producer *producer)
{
    return rd_kafka_fatal_error(producer->cluster->handle, NULL, 0) ==
           RD_KAFKA_RESP_ERR__GAPLESS_GUARANTEE;
}

static bool was_turned_back(const struct producer *producer, rd_kafka_resp_err_t code)
{
    return (code == RD_KAFKA_RESP_ERR__PURGE_QUEUE || code == RD_KAFKA_RESP_ERR__FATAL) &&
           answers_need_new_client(producer);
}

/* A broker refuses a batch as a whole, so halving it singles out the record to blame. */
static void settle_failure(struct producer *producer, struct lane *lane)
{
    const struct batch batch = lane->batch;
    rd_kafka_resp_err_t code = batch.error;
    bool in_doubt = batch.in_doubt || batch.stored;
    bool refused = is_about_contents(code) && !in_doubt;
    struct error why;

    if (refused && is_about_size(code) && batch.bytes / 2 < producer->tuning.batch_bytes)
        producer->tuning.batch_bytes = batch.bytes / 2;
    if (refused ? batch.count > 1 && !producer->plan.atomic
                : !in_doubt && was_turned_back(producer, code)) {
        lane_return_batch(lane, refused);
        return;
    }
    refusals_explain(producer, code, batch.bytes, &why);
    if (was_turned_back(producer, code))
        error_because(&why, "one batch was refused while another's fate was unknown");
    if (refused && batch.count == 1)
        answers_refuse(producer, lane->records[0]->origin.line, &why);
    else
        answers_halt(producer, &why);
    lane_settle_batch(lane, in_doubt ? FATE_UNKNOWN : FATE_FAILED);
}

void answers_count(struct producer *producer, struct lane *lane, rd_kafka_resp_err_t code)
{
    struct batch *batch = &lane->batch;

    if (!code)
        batch->stored++;
    else if (!batch->error || batch->error == RD_KAFKA_RESP_ERR__INVALID_DIFFERENT_RECORD)
        batch->error = code;
    if (++batch->answered < batch->count)
        return;
    if (batch->error)
        settle_failure(producer, lane);
    else
        lane_settle_batch(lane, FATE_DELIVERED);
}

/*
 * Each report was last written by another core, and waiting for that memory can take a fifth of
 * the run. A batch's reports mostly lie evenly spaced, and a wrong guess does no harm.
 */
static void fetch_ahead(struct producer *producer, uintptr_t report)
{
    uintptr_t ahead = report + REPORTS_AHEAD * (report - producer->last_report);

    producer->last_report = report;
    for (uintptr_t at = ahead; at - ahead < REPORT_BYTES; at += CACHE_LINE_BYTES)
        __builtin_prefetch((void *)at, 1); /* NOLINT(performance-no-int-to-ptr) */
}

void answers_on_report(rd_kafka_t *handle, const rd_kafka_message_t *report, void *cluster)
{
    struct producer *producer = ((struct cluster *)cluster)->owner;
    struct lane *lane = &producer->outbox.lanes[report->partition];

    (void)handle;
    fetch_ahead(producer, (uintptr_t)report);
    if (!lane->batch.count) /* it came after we gave up on it */
        return;
    if (report->err && rd_kafka_message_status(report) != RD_KAFKA_MSG_STATUS_NOT_PERSISTED)
        lane->batch.in_doubt = true;
    answers_count(producer, lane, report->err);
}
