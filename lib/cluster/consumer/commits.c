#include "base/cancel.h"
#include "base/clock.h"
#include "cluster/consumer/reader.h"

enum {
    FETCH_MS = 1000,
    COMMIT_AFTER_SIGNAL_MS = 3000,
};

bool commits_fetch(struct reader *reader, rd_kafka_topic_partition_list_t *partitions)
{
    return partitions->cnt == 0 || rd_kafka_committed(reader->cluster->handle, partitions,
                                                      FETCH_MS) == RD_KAFKA_RESP_ERR_NO_ERROR;
}

/* False if everything that was written is committed already. */
static bool send_commit(struct reader *reader)
{
    rd_kafka_topic_partition_list_t *offsets = rd_kafka_topic_partition_list_new(0);
    struct membership *member = &reader->member;

    inbox_catch_up(reader);
    for_each (each, &reader->cursors) {
        const struct cursor *cursor = *each;

        if (cursor->active && cursor->written.offset >= 0 &&
            cursor->written.offset != cursor->committed) {
            rd_kafka_topic_partition_t *offset =
                rd_kafka_topic_partition_list_add(offsets, cursor->topic, cursor->partition);

            offset->offset = cursor->written.offset;
            rd_kafka_topic_partition_set_leader_epoch(offset, cursor->written.epoch);
        }
    }

    bool needed = offsets->cnt > 0;
    member->commit_error = needed ? rd_kafka_commit_queue(reader->cluster->handle, offsets,
                                                          member->commit_replies, NULL, NULL)
                                  : RD_KAFKA_RESP_ERR_NO_ERROR;
    member->commit_pending = needed && !member->commit_error;
    member->commit_at = clock_ms() + reader->plan->commit_interval_ms;
    rd_kafka_topic_partition_list_destroy(offsets);
    return needed;
}

static void receive_reply(struct reader *reader, int wait_ms)
{
    struct membership *member = &reader->member;
    rd_kafka_event_t *reply = rd_kafka_queue_poll(member->commit_replies, wait_ms);

    if (!reply)
        return;

    const rd_kafka_topic_partition_list_t *offsets = rd_kafka_event_topic_partition_list(reply);
    rd_kafka_resp_err_t code = rd_kafka_event_error(reply);
    member->commit_pending = false;
    member->commit_error = code;
    for (int i = 0; !code && offsets && i < offsets->cnt; i++) {
        const rd_kafka_topic_partition_t *offset = &offsets->elems[i];

        if (offset->err)
            member->commit_error = offset->err;
        else
            cursors_find(&reader->cursors, offset->topic, offset->partition)->committed =
                offset->offset;
    }
    rd_kafka_event_destroy(reply);
}

static bool explain(const struct reader *reader, rd_kafka_resp_err_t code, struct error *err)
{
    error_fail(err, "could not commit the offsets of group '%s'", reader->plan->group);
    client_explain(reader->cluster, code, NULL, err);
    return !err->hint[0] &&
           error_hint(err,
                      "Nothing is lost: the records since the last commit will be read again.");
}

static bool is_denied(rd_kafka_resp_err_t code)
{
    return code == RD_KAFKA_RESP_ERR_GROUP_AUTHORIZATION_FAILED ||
           code == RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED;
}

/* Any other failure is mended by the next commit, or reported with the last one. */
void commits_serve(struct reader *reader)
{
    struct membership *member = &reader->member;
    struct error err;

    if (member->commit_pending)
        receive_reply(reader, 0);
    if (is_denied(member->commit_error)) {
        explain(reader, member->commit_error, &err);
        reader_fail(reader, &err);
    } else if (reader->plan->commits && !member->commit_pending &&
               clock_ms() >= member->commit_at) {
        send_commit(reader);
    }
}

static bool has_time(int64_t deadline)
{
    return clock_ms() < cancel_deadline(deadline, COMMIT_AFTER_SIGNAL_MS);
}

static bool await_reply(struct reader *reader, int64_t deadline)
{
    while (reader->member.commit_pending && has_time(deadline)) {
        receive_reply(reader, CLIENT_POLL_MS);
        rd_kafka_poll(reader->cluster->handle, 0);
    }
    return !reader->member.commit_pending;
}

bool commits_settle(struct reader *reader, int64_t deadline, struct error *err)
{
    if (!reader->plan->commits)
        return true;
    if (!await_reply(reader, deadline) || (send_commit(reader) && !await_reply(reader, deadline)))
        return explain(reader, RD_KAFKA_RESP_ERR__TIMED_OUT, err);
    return !reader->member.commit_error || explain(reader, reader->member.commit_error, err);
}

bool commits_may_retry(const struct reader *reader, int64_t deadline)
{
    switch (reader->member.commit_error) {
    case RD_KAFKA_RESP_ERR_REBALANCE_IN_PROGRESS:
    case RD_KAFKA_RESP_ERR_ILLEGAL_GENERATION:
    case RD_KAFKA_RESP_ERR_STALE_MEMBER_EPOCH:
    case RD_KAFKA_RESP_ERR_NOT_COORDINATOR:
    case RD_KAFKA_RESP_ERR_COORDINATOR_NOT_AVAILABLE:
    case RD_KAFKA_RESP_ERR_COORDINATOR_LOAD_IN_PROGRESS:
    case RD_KAFKA_RESP_ERR__TRANSPORT:
        return has_time(deadline);
    default:
        return false;
    }
}
