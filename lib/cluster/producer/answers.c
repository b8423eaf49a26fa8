/* What the brokers' answers mean for a batch, and for the load. */
#include "base/prefetch.h"
#include "cluster/producer/parts.h"

enum {
    REPORT_BYTES = 256, /* about, with what librdkafka keeps behind it */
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

void answers_halt_if_fatal(struct producer *producer)
{
    struct error why;
    char reason[sizeof why.cause];
    rd_kafka_resp_err_t code =
        rd_kafka_fatal_error(producer->cluster->handle, reason, sizeof reason);

    if (!code || answers_need_new_client(producer))
        return;
    refusals_explain(producer, code, 0, &why);
    error_because(&why, "%s", reason);
    answers_halt(producer, &why);
}

static bool was_turned_back(const struct producer *producer, rd_kafka_resp_err_t code)
{
    return (code == RD_KAFKA_RESP_ERR__PURGE_QUEUE || code == RD_KAFKA_RESP_ERR__FATAL) &&
           answers_need_new_client(producer);
}

/* A broker refuses a batch as a whole, so halving it singles out the record to blame. */
static void settle_failure(struct producer *producer, struct lane *lane)
{
    const struct batch *batch = lane->oldest;
    size_t *batch_bytes = &producer->outbox.limits.batch_bytes;
    rd_kafka_resp_err_t code = lane->answers.error;
    bool in_doubt = lane->answers.in_doubt || lane->answers.stored;
    bool refused = is_about_contents(code) && !in_doubt;
    struct error why;

    if (refused && is_about_size(code) && batch->bytes / 2 < *batch_bytes)
        *batch_bytes = batch->bytes / 2;
    if (refused ? batch->count > 1 && !producer->plan.atomic
                : !in_doubt && was_turned_back(producer, code)) {
        lane_return_batch(lane, refused);
        return;
    }
    answers_halt_if_fatal(producer); /* the batch's own error would not name that cause */
    refusals_explain(producer, code, batch->bytes, &why);
    if (was_turned_back(producer, code))
        error_because(&why, "one batch was refused while another's fate was unknown");
    if (refused && batch->count == 1)
        answers_refuse(producer, batch_first(batch)->line, &why);
    else
        answers_halt(producer, &why);
    lane_settle_batch(&producer->outbox, lane, in_doubt ? FATE_UNKNOWN : FATE_FAILED);
}

void answers_count(struct producer *producer, struct lane *lane, rd_kafka_resp_err_t code)
{
    struct answers *answers = &lane->answers;

    if (!code)
        answers->stored++;
    else if (!answers->error || answers->error == RD_KAFKA_RESP_ERR__INVALID_DIFFERENT_RECORD)
        answers->error = code;
    if (++answers->count < lane->oldest->count)
        return;
    if (answers->error)
        settle_failure(producer, lane);
    else
        lane_settle_batch(&producer->outbox, lane, FATE_DELIVERED);
}

void answers_on_report(rd_kafka_t *handle, const rd_kafka_message_t *report, void *cluster)
{
    struct producer *producer = ((struct cluster *)cluster)->owner;
    struct lane *lane = &producer->outbox.lanes[report->partition];

    (void)handle;
    prefetch_next(&producer->last_report, report, REPORT_BYTES);
    if (!lane->out) /* it came after we gave up on it */
        return;
    if (report->err && rd_kafka_message_status(report) != RD_KAFKA_MSG_STATUS_NOT_PERSISTED)
        lane->answers.in_doubt = true;
    answers_count(producer, lane, report->err);
}
