#include "cluster/producer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/memory.h"
#include "cluster/producer/parts.h"

enum {
    TICK_MS = 100,
    DELIVERY_AFTER_SIGNAL_MS = 2500,
    PURGE_MS = 500,
    NO_LINGER = 0,
};

static void watch_events(struct producer *producer)
{
    rd_kafka_queue_t *queue = rd_kafka_queue_get_main(producer->cluster->handle);

    client_listen(queue, producer->events);
    rd_kafka_queue_destroy(queue);
}

static bool start(struct producer *producer, struct error *err)
{
    if (producer->events < 0)
        return error_system(err, "could not start the producer");

    rd_kafka_conf_t *conf = producer_configure(producer, err);
    if (!conf)
        return false;
    rd_kafka_conf_set_dr_msg_cb(conf, answers_on_report);
    if (!client_start(producer->cluster, RD_KAFKA_PRODUCER, conf, err))
        return false;
    watch_events(producer);
    return true;
}

struct producer *producer_open(struct cluster *cluster, const struct producer_plan *plan,
                               struct error *err)
{
    if (!cluster_may_write(cluster, "send records", err))
        return NULL;

    struct producer *producer = memory_new(1, sizeof *producer);
    producer->cluster = cluster;
    producer->plan = *plan;
    producer->events = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    cluster->owner = producer;
    if (start(producer, err))
        return producer;
    producer_close(producer);
    return NULL;
}

void producer_close(struct producer *producer)
{
    if (!producer)
        return;
    destination_close(producer);
    client_stop(producer->cluster);
    producer->cluster->owner = NULL;
    close(producer->events);
    outbox_free(&producer->outbox);
    arena_free(&producer->arena);
    free(producer);
}

size_t producer_record_limit(const struct producer *producer)
{
    return producer->tuning.record_bytes;
}

struct tally producer_tally(const struct producer *producer)
{
    return producer->outbox.tally;
}

/* Runs the callbacks, which settle batches, and halts if the client cannot go on. */
static void take_events(struct producer *producer)
{
    struct error why;
    eventfd_t count;

    eventfd_read(producer->events, &count);
    answers_halt_if_fatal(producer);
    if (!client_check(producer->cluster, &why) && why.kind != ERROR_CANCELLED)
        answers_halt(producer, &why);
    producer->now = clock_ms();
}

static void retire(struct producer *producer)
{
    outbox_retire(&producer->outbox, producer->plan.undelivered, producer->plan.context);
}

/* Takes back whatever has not been sent. With `unanswered`, also stops waiting for answers. */
static void give_up(struct producer *producer, bool unanswered)
{
    rd_kafka_purge(producer->cluster->handle, RD_KAFKA_PURGE_F_NON_BLOCKING |
                                                  RD_KAFKA_PURGE_F_QUEUE |
                                                  (unanswered ? RD_KAFKA_PURGE_F_INFLIGHT : 0));
}

/* Once the old client has answered for every batch that it took. */
static void renew_client(struct producer *producer)
{
    if (outbox_has_batch_out(&producer->outbox)) {
        give_up(producer, false);
        return;
    }
    destination_close(producer);
    if (client_restart(producer->cluster, &producer->halt) &&
        destination_reopen(producer, &producer->halt))
        watch_events(producer);
}

/* Does all that can be done without waiting. Returns when more will be due. */
__attribute__((noinline)) static int64_t serve(struct producer *producer, int64_t linger_ms)
{
    int64_t due = NEVER;

    if (producer->cluster->handle)
        take_events(producer);
    if (!producer->halt.kind && answers_need_new_client(producer))
        renew_client(producer);
    if (!producer->halt.kind && producer->destination.handle &&
        !answers_need_new_client(producer)) {
        due = batches_send(producer, linger_ms);
        destination_refresh(producer);
    }
    retire(producer);
    producer->plan.tick(producer->plan.context);
    return due;
}

/* Sleeps until there is news. Returns whether `fd` can be read. */
static bool doze(struct producer *producer, int fd, int64_t deadline)
{
    struct pollfd fds[] = {{.fd = fd, .events = POLLIN},
                           {.fd = producer->events, .events = POLLIN}};

    cancel_poll(fds, COUNT_OF(fds), min64(deadline, producer->now + TICK_MS));
    producer->now = clock_ms();
    return fds[0].revents != 0;
}

static bool may_go_on(struct producer *producer, struct error *err)
{
    if (!producer->halt.kind)
        return !cancel_requested() || error_cancelled(err);
    *err = producer->halt;
    return error_told(&producer->halt);
}

bool producer_wait(struct producer *producer, int fd, int64_t deadline, struct error *err)
{
    const struct producer_tuning *tuning = &producer->tuning;

    /* Input that is already waiting will soon fill the batches, so the first round is patient. */
    for (bool first = fd >= 0;; first = false) {
        int64_t due = serve(producer, first ? tuning->busy_linger_ms : tuning->linger_ms);

        if (!may_go_on(producer, err))
            return false;
        if (doze(producer, fd, first ? 0 : min64(due, deadline)) || producer->now >= deadline)
            return true;
    }
}

static bool await_answers(struct producer *producer, struct error *err)
{
    for (;; doze(producer, -1, NEVER)) {
        serve(producer, NO_LINGER);
        if (!may_go_on(producer, err))
            return false;
        if (!producer->outbox.count)
            return true;
    }
}

static void halt_for_room(struct producer *producer)
{
    struct error why;

    refusals_explain(producer, RD_KAFKA_RESP_ERR__TIMED_OUT, 0, &why);
    error_hint(&why, "The buffer stayed full for max.block.ms, %" PRId64 " ms.",
               producer->tuning.max_block_ms.value);
    answers_halt(producer, &why);
}

static bool await_room(struct producer *producer, struct error *err)
{
    struct number limit_ms = producer->tuning.max_block_ms;
    int64_t deadline = limit_ms.known ? clock_ms() + limit_ms.value : NEVER;

    for (;; doze(producer, -1, deadline)) {
        serve(producer, NO_LINGER);

        bool full = outbox_is_full(&producer->outbox);
        if (full && producer->now >= deadline)
            halt_for_room(producer);
        if (!may_go_on(producer, err))
            return false;
        if (!full)
            return true;
    }
}

__attribute__((noinline)) static bool prepare(struct producer *producer, struct error *err)
{
    return destination_find(producer, err) &&
           (!producer->plan.atomic || transaction_begin(producer, err));
}

bool producer_send(struct producer *producer, const struct record *record,
                   const struct origin *origin, struct error *err)
{
    if (producer->halt.kind ||
        (!producer->destination.handle && !prepare(producer, &producer->halt))) {
        outbox_add(&producer->outbox, record, origin, NO_LANE, producer->now);
        return may_go_on(producer, err);
    }

    int32_t partition = destination_route(producer, record, err);
    outbox_add(&producer->outbox, record, origin, partition, producer->now);
    if (partition == NO_LANE) {
        answers_refuse(producer, origin->line, err);
        if (!may_go_on(producer, err))
            return false;
    }
    if (producer->plan.one_at_a_time)
        return await_answers(producer, err);
    return !outbox_is_full(&producer->outbox) || await_room(producer, err);
}

/* With `all`, a batch that is still out is unknown. */
static void abandon_lanes(struct producer *producer, bool all)
{
    for (size_t i = 0; i < producer->outbox.lane_count; i++) {
        struct lane *lane = &producer->outbox.lanes[i];

        if (all || !lane->out)
            lane_abandon(&producer->outbox, lane);
    }
    retire(producer);
}

static void drain(struct producer *producer)
{
    static const struct error cancelled = {.kind = ERROR_CANCELLED};

    for (;; doze(producer, -1, NEVER)) {
        int64_t deadline =
            cancel_deadline(NEVER, producer->plan.atomic ? 0 : DELIVERY_AFTER_SIGNAL_MS);

        if (clock_ms() >= deadline)
            answers_halt(producer, &cancelled);
        serve(producer, NO_LINGER);
        if (producer->halt.kind)
            abandon_lanes(producer, producer->now - PURGE_MS >= deadline);
        if (!producer->outbox.count)
            return;
        if (producer->halt.kind)
            give_up(producer, producer->now >= deadline);
    }
}

bool producer_finish(struct producer *producer, bool whole, struct error *err)
{
    struct error ignored;

    if (producer->plan.atomic && !whole)
        answers_halt(producer, &(struct error){.kind = ERROR_TOLD});
    drain(producer);
    if (!producer->in_transaction)
        return may_go_on(producer, err);
    if (may_go_on(producer, err))
        return transaction_commit(producer, err);
    transaction_abort(producer, err->kind == ERROR_FAILED ? &ignored : err);
    return false;
}
