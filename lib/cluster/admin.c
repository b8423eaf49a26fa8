#include "cluster/admin.h"

#include <limits.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/number.h"

enum {
    MOST_CALLS_IN_FLIGHT = 1024,
    FIRST_ATTEMPT_MS = 2000, /* then a broker that has just died is noticed, not waited for */
    FIRST_PAUSE_MS = 20,
    LONGEST_PAUSE_MS = 500,
};

struct calls LIST_OF(struct admin_call);

struct executor {
    struct cluster *cluster;
    struct arena *arena;
    int64_t deadline;
    int64_t attempt_ms;
};

static const struct fault **fault_of(const struct admin_job *job, void *item)
{
    return (const struct fault **)((char *)item + job->fault_offset);
}

/* After such a failure, nobody knows whether the broker acted. */
static bool leaves_doubt(rd_kafka_resp_err_t code)
{
    return code < RD_KAFKA_RESP_ERR_NO_ERROR || code == RD_KAFKA_RESP_ERR_REQUEST_TIMED_OUT;
}

bool admin_settle(const struct admin_call *call, size_t index, rd_kafka_resp_err_t code,
                  const char *message)
{
    const struct fault *fault = client_fault(call->cluster, call->arena, code, message);

    if (call->job->deed && fault_is(fault, FAULT_TRANSIENT) && leaves_doubt(code))
        fault = fault_new(call->arena, FAULT_OTHER, fault->exception,
                          "%s (the change may have been made)", fault->message);
    if (code == RD_KAFKA_RESP_ERR_NOT_COORDINATOR ||
        code == RD_KAFKA_RESP_ERR_COORDINATOR_NOT_AVAILABLE || code == RD_KAFKA_RESP_ERR__TIMED_OUT)
        call->cluster->caches_suspect = true;
    *fault_of(call->job, call->items[index]) = fault;
    return !fault;
}

bool admin_settle_error(const struct admin_call *call, size_t index, const rd_kafka_error_t *error)
{
    return admin_settle(call, index, rd_kafka_error_code(error), rd_kafka_error_string(error));
}

/* The first round takes the items without a fault, and later rounds those with a transient one. */
static void plan_calls(const struct executor *executor, const struct admin_job *job, bool first,
                       struct calls *calls)
{
    void **next = ARENA_NEW(executor->arena, void *, job->count);
    struct admin_call *call = NULL;

    for (size_t i = 0; i < job->count; i++) {
        void *item = (char *)job->items + i * job->item_size;
        const struct fault *fault = *fault_of(job, item);

        if (first ? fault || (job->skips && job->skips(item)) : !fault_is(fault, FAULT_TRANSIENT))
            continue;
        if (!call || call->count >= job->per_call || (job->fits && !job->fits(next[-1], item))) {
            call = list_add(executor->arena, calls);
            *call = (struct admin_call){
                .job = job, .cluster = executor->cluster, .arena = executor->arena, .items = next};
        }
        *next++ = item;
        call->count++;
    }
}

static void send_call(const struct executor *executor, struct admin_call *call,
                      rd_kafka_queue_t *queue)
{
    int64_t limit_ms = call->job->deed ? INT_MAX : min64(executor->attempt_ms, INT_MAX);
    int timeout_ms = (int)min64(
        max64(clock_left_ms(executor->deadline, (int)limit_ms), CLIENT_POLL_MS), 3600L * 1000);

    call->queue = queue;
    call->options = rd_kafka_AdminOptions_new(executor->cluster->handle, call->job->op);
    rd_kafka_AdminOptions_set_opaque(call->options, call);
    rd_kafka_AdminOptions_set_request_timeout(call->options, timeout_ms, NULL, 0);
    call->job->send(call);
    rd_kafka_AdminOptions_destroy(call->options);
    call->options = NULL;
}

static void receive_reply(rd_kafka_event_t *reply)
{
    const struct admin_call *call = rd_kafka_event_opaque(reply);
    rd_kafka_resp_err_t code = rd_kafka_event_error(reply);

    /* For a broker's code, the text only tells of librdkafka's insides. */
    for (size_t i = 0; i < call->count; i++)
        admin_settle(call, i, code, code < 0 ? rd_kafka_event_error_string(reply) : NULL);
    if (!code)
        call->job->receive(call, reply);
    rd_kafka_event_destroy(reply);
}

static bool run_calls(const struct executor *executor, const struct calls *calls, struct error *err)
{
    rd_kafka_queue_t *queue = rd_kafka_queue_new(executor->cluster->handle);
    size_t sent = 0;
    size_t answered = 0;

    while (answered < calls->count && client_check(executor->cluster, err)) {
        while (sent < calls->count && sent - answered < MOST_CALLS_IN_FLIGHT)
            send_call(executor, &calls->items[sent++], queue);

        rd_kafka_event_t *reply = rd_kafka_queue_poll(queue, CLIENT_POLL_MS);
        if (reply) {
            receive_reply(reply);
            answered++;
        }
    }
    rd_kafka_queue_destroy(queue);
    return answered == calls->count;
}

static struct calls plan_round(const struct executor *executor, const struct admin_job *jobs,
                               size_t count, bool first)
{
    struct calls calls = {0};

    for (size_t i = 0; i < count; i++)
        plan_calls(executor, &jobs[i], first, &calls);
    return calls;
}

static bool prepare_retry(struct executor *executor, const struct admin_job *jobs, size_t count,
                          struct error *err)
{
    struct cluster *cluster = executor->cluster;

    /* Only a new handle forgets a coordinator, and only a handle that nobody reads or writes
     * through can go. */
    if (cluster->caches_suspect && !cluster->owner && !client_restart(cluster, err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (jobs[i].refresh && !jobs[i].refresh(&jobs[i], cluster, executor->arena, err))
            return false;
    executor->attempt_ms = min64(2 * executor->attempt_ms, cluster->config.timeout_ms);
    return true;
}

bool admin_run(struct cluster *cluster, struct arena *arena, const struct admin_job *jobs,
               size_t count, struct error *err)
{
    struct executor executor = {.cluster = cluster,
                                .arena = arena,
                                .deadline = client_deadline(cluster),
                                .attempt_ms = FIRST_ATTEMPT_MS};

    for (size_t i = 0; i < count; i++)
        if (jobs[i].deed && !cluster_may_write(cluster, jobs[i].deed, err))
            return false;

    for (int64_t pause_ms = FIRST_PAUSE_MS, round = 0;;
         pause_ms = min64(2 * pause_ms, LONGEST_PAUSE_MS), round++) {
        struct calls calls = plan_round(&executor, jobs, count, round == 0);

        cluster->caches_suspect = false;
        if (!run_calls(&executor, &calls, err))
            return false;
        if (plan_round(&executor, jobs, count, false).count == 0 ||
            clock_ms() + pause_ms >= executor.deadline)
            return true;
        if (!cancel_sleep(pause_ms))
            return error_cancelled(err);
        if (!prepare_retry(&executor, jobs, count, err))
            return false;
    }
}
