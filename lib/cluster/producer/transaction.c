/* The one transaction of an atomic load. */
#include "base/cancel.h"
#include "base/clock.h"
#include "cluster/producer/parts.h"

enum {
    AFTER_SIGNAL_MS = 3500,
};

typedef rd_kafka_error_t *step_fn(rd_kafka_t *handle, int timeout_ms);

/* Each of librdkafka's steps goes on in the background, and is taken up again by the next call. */
static rd_kafka_error_t *take_step(struct producer *producer, step_fn *step,
                                   int64_t after_signal_ms)
{
    int64_t deadline = client_deadline(producer->cluster);

    for (;;) {
        rd_kafka_error_t *error = step(producer->cluster->handle, CLIENT_POLL_MS);

        if (!error || !rd_kafka_error_is_retriable(error) ||
            clock_ms() >= cancel_deadline(deadline, after_signal_ms))
            return error;
        rd_kafka_error_destroy(error);
        rd_kafka_poll(producer->cluster->handle, 0);
    }
}

/* Takes `error`, which may be NULL. */
static bool check(const struct producer *producer, rd_kafka_error_t *error, const char *deed,
                  struct error *err)
{
    if (!error)
        return true;
    error_fail(err, "could not %s the transaction", deed);
    client_explain(producer->cluster, rd_kafka_error_code(error), rd_kafka_error_string(error),
                   err);
    if (rd_kafka_error_code(error) == RD_KAFKA_RESP_ERR_INVALID_TRANSACTION_TIMEOUT)
        error_hint(err, "Ask for less time with --command-property transaction.timeout.ms=MS.");
    if (rd_kafka_error_code(error) == RD_KAFKA_RESP_ERR_TRANSACTIONAL_ID_AUTHORIZATION_FAILED)
        error_hint(err, "Name one that you may use with --command-property transactional.id=ID.");
    rd_kafka_error_destroy(error);
    return false;
}

bool transaction_begin(struct producer *producer, struct error *err)
{
    producer->in_transaction =
        check(producer, take_step(producer, rd_kafka_init_transactions, 0), "begin", err) &&
        check(producer, rd_kafka_begin_transaction(producer->cluster->handle), "begin", err);
    return producer->in_transaction || (cancel_requested() && error_cancelled(err));
}

static void withdraw(struct tally *tally, enum fate fate)
{
    int64_t all = tally->delivered + tally->failed + tally->unknown;

    *tally = fate == FATE_FAILED ? (struct tally){.failed = all} : (struct tally){.unknown = all};
}

bool transaction_commit(struct producer *producer, struct error *err)
{
    rd_kafka_error_t *error = take_step(producer, rd_kafka_commit_transaction, AFTER_SIGNAL_MS);
    struct error ignored;

    if (error && rd_kafka_error_txn_requires_abort(error))
        transaction_abort(producer, &ignored);
    else if (error)
        withdraw(&producer->outbox.tally, FATE_UNKNOWN);
    return check(producer, error, "commit", err);
}

bool transaction_abort(struct producer *producer, struct error *err)
{
    withdraw(&producer->outbox.tally, FATE_FAILED);
    return check(producer, take_step(producer, rd_kafka_abort_transaction, AFTER_SIGNAL_MS),
                 "abort", err) ||
           error_hint(err, "The cluster aborts it when its time is up. Until then it holds back "
                           "readers at read_committed.");
}
