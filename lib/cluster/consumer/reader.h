/*
 * The state of one consumer_read(), shared by its parts. For this folder alone.
 *
 *     reader.c      the loop
 *     connect.c     the client's settings
 *     inbox.c       fetched messages on their way to the sink
 *     partitions.c  which partitions there are, and where to fetch them
 *     member.c      the group: joining, rebalances, leaving
 *     commits.c     the group's offsets
 *
 * Records come on a queue of their own, apart from the group's events. So the loop can leave them
 * waiting while stdout is blocked and still answer the group, and a rebalance never falls inside
 * a batch.
 */
#pragma once

#include "cluster/consumer/spool.h"
#include "model/fetch_gauge.h"

enum {
    INBOX_MESSAGES = 1024,
    DISCOVERY_INTERVAL_MS = 5000,
};

struct inbox {
    rd_kafka_queue_t *queue;
    rd_kafka_message_t *messages[INBOX_MESSAGES]; /* NULL where one was dropped */
    size_t count;
    size_t taken;
    struct cursor *recent; /* messages come in long runs of one partition */
    struct record record;  /* zeroed once: that costs as much as printing a short one */
    struct headers LIST_OF(struct header) headers; /* of the record being delivered */
    struct fetch_gauge gauge;
};

struct membership {
    rd_kafka_queue_t *events;
    rd_kafka_queue_t *commit_replies;
    int topic_count; /* of the subscription, which only grows */
    bool commit_pending;
    bool leaving;
    rd_kafka_resp_err_t commit_error; /* of the last commit that was answered */
    int64_t commit_at;
    int64_t check_others_at;
};

struct reader {
    struct cluster *cluster;
    const struct read_plan *plan;
    const struct read_sink *sink;
    struct arena arena;
    struct cursors cursors;
    int wake_fd; /* readable when a queue has something */

    int64_t count;
    bool bounded;          /* the cursors have their ends */
    bool needs_new_starts; /* some cursor is out of range */
    struct error error;    /* the first failure */

    /* Times of clock_ms(): */
    int64_t resume_at; /* after a record's delay */
    int64_t busy_at;   /* the last record, or the last wait that was not for one */
    int64_t heard_at;  /* the last sign of the cluster */
    int64_t discover_at;

    struct inbox inbox;
    struct membership member;
    struct spool spool;
};

static inline bool reader_failed(const struct reader *reader)
{
    return reader->error.kind == ERROR_FAILED;
}

static inline bool reader_at_limit(const struct reader *reader)
{
    return reader->plan->max_records.known && reader->count >= reader->plan->max_records.value;
}

/* Ends the read with this error, unless another came first. */
void reader_fail(struct reader *reader, const struct error *err);

/* Suits the size of the next fetches to the records of the last. */
void connect_fit_fetches(struct reader *reader);

/* Takes a batch from the queue if the inbox is empty. False if there is nothing to deliver. */
bool inbox_fill(struct reader *reader);

/* Hands messages to the sink until the spool is full or something else needs the loop. */
void inbox_deliver(struct reader *reader);

/* Acts on an error that librdkafka sent as a message. */
void inbox_take_error(struct reader *reader, const rd_kafka_message_t *message);

/* Where nothing is on its way, moves the cursors past transaction markers and aborted records. */
void inbox_catch_up(struct reader *reader);

void inbox_drop_inactive(struct reader *reader);

void partitions_add(struct reader *reader, const struct read_ranges *ranges);

/* Looks for new partitions, and at the plan's end time for the ends. */
void partitions_discover(struct reader *reader);

/* Fails the read if no records come because the cluster is gone. */
void partitions_confirm_quiet(struct reader *reader);

/* Finds a new start for the cursors that are out of range, and tells the user. */
void partitions_reset(struct reader *reader);

/* Fails the read for a cursor that has no commit and no rule for where to begin. */
void partitions_lack_start(struct reader *reader, const struct cursor *cursor);

/* Makes the cursor inactive. Outside a group, that ends its fetch. */
void partitions_stop(const struct reader *reader, struct cursor *cursor);

void member_open(struct reader *reader);
void member_subscribe(struct reader *reader);

/* Answers the group, and commits when that is due. */
void member_serve(struct reader *reader);

/* Joins again if the group may have told us something that we did not hear. */
void member_recover_assignment(struct reader *reader);

/* Starts fetching the assigned partitions again, at their cursors. */
void member_refetch(struct reader *reader);

/* For a member at its own ends: have the others committed the rest? */
bool member_group_is_done(struct reader *reader);

/* Commits what was written, and leaves. */
void member_close(struct reader *reader);

void member_on_rebalance(rd_kafka_t *handle, rd_kafka_resp_err_t event,
                         rd_kafka_topic_partition_list_t *partitions, void *cluster);

/* Puts the group's commits into the list. False if the coordinator does not answer promptly. */
bool commits_fetch(struct reader *reader, rd_kafka_topic_partition_list_t *partitions);

/* Sends a commit when one is due, and takes its reply, without waiting. */
void commits_serve(struct reader *reader);

/* Commits what was written, and waits for the reply. */
bool commits_settle(struct reader *reader, int64_t deadline, struct error *err);

/* Could the commit that has just failed succeed if it were sent again? */
bool commits_may_retry(const struct reader *reader, int64_t deadline);
