#include "advice.h"

#include <inttypes.h>

#include "base/text.h"
#include "base/timestamp.h"

enum {
    MOST_SHOWN = 5, /* partitions in one finding's evidence */
    LONGER_WINDOW_S = 60,
    KEYS_TO_SAMPLE = 1000,
};

struct writer {
    struct arena *arena;
    const struct observation *seen;
    const struct finding *finding;
    const struct track *worst; /* NULL for a finding about members */
    bool problem;
    const char *connection;
    struct advice advice;
};

#define TEXT(...) arena_printf(writer->arena, __VA_ARGS__)

static void add_step(struct writer *writer, const char *text, const char *command)
{
    *list_add(writer->arena, &writer->advice.steps) = (struct step){text, command};
}

static void add_evidence(struct writer *writer, const char *text)
{
    *list_add(writer->arena, &writer->advice.evidence) = text;
}

static const char *counted(const struct writer *writer, int64_t count, const char *noun)
{
    return TEXT("%" PRId64 " %s%s", count, noun, text_plural(count));
}

static const char *partitions(const struct writer *writer)
{
    return counted(writer, (int64_t)writer->finding->tracks.count, "partition");
}

static const char *member_text(const struct writer *writer, const struct member *member)
{
    return TEXT("%s on %s", member->instance_id ? member->instance_id : member->id, member->host);
}

static const char *on_group(const struct writer *writer, const char *action, const char *rest)
{
    return TEXT("kgroups%s --%s --group %s%s", writer->connection, action,
                text_shell_word(writer->arena, writer->seen->group->name), rest);
}

static const char *on_topic(const struct writer *writer, const char *tool, const char *topic,
                            const char *rest)
{
    return TEXT("%s%s --topic %s %s", tool, writer->connection,
                text_shell_word(writer->arena, topic), rest);
}

static const char *read_from(const struct writer *writer, int64_t offset, const char *rest)
{
    struct topic_partition at = writer->worst->row->at;

    return on_topic(writer, "kconsume", at.topic,
                    TEXT("--partition %d --offset %" PRId64 " %s", at.partition, offset, rest));
}

/* Resets the first `count` of the finding's partitions. */
static const char *reset(const struct writer *writer, size_t count, const char *target)
{
    struct buffer flags = {0};

    for (size_t i = 0; i < count; i++) {
        struct topic_partition at = writer->finding->tracks.items[i]->row->at;

        buffer_printf(&flags, " --topic %s",
                      text_shell_word(writer->arena, TEXT("%s:%d", at.topic, at.partition)));
    }
    buffer_printf(&flags, " %s", target);
    return on_group(writer, "reset-offsets", buffer_finish(&flags, writer->arena));
}

static const char *next_record(const struct writer *writer, const struct track *track)
{
    const struct unread *unread = track->row->unread;

    if (!unread || !unread->offset.known)
        return "the next record could not be read";
    return TEXT("the next record is at offset %" PRId64 "%s", unread->offset.value,
                track->age.known
                    ? TEXT(" and %s old", duration_text(writer->arena, track->age.value))
                    : "");
}

static const char *lost_evidence(const struct writer *writer, const struct track *track)
{
    const struct lag_row *row = track->row;

    return TEXT("commit %" PRId64 ", but the log starts at %" PRId64 ": %" PRId64 " lost, %" PRId64
                " still readable",
                row->commit.value, row->start.value, row->start.value - row->commit.value,
                row_backlog(row));
}

static const char *lost_records(struct writer *writer)
{
    int64_t lost = 0;

    for_each (track, &writer->finding->tracks)
        lost += (*track)->row->start.value - (*track)->row->commit.value;
    add_step(
        writer,
        "A consumer with auto.offset.reset=latest would now skip the rest too. To keep what is "
        "left, stop the members and run:",
        reset(writer, writer->finding->tracks.count, "--to-earliest --execute"));
    if (!writer->problem)
        return "The last offset before the log's start was never committed. It may have been only "
               "a transaction marker.";
    add_step(writer, "What was deleted can come only from its source, sent again.", NULL);
    return TEXT("%" PRId64 " records were deleted before the group read them.", lost);
}

static const char *waiting_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("%" PRId64 " waiting; %s", row_backlog(track->row), next_record(writer, track));
}

static const char *no_members(struct writer *writer)
{
    add_step(writer,
             "Start the consumers, or read in their logs why they stopped. To see them return:",
             on_group(writer, "describe", " --watch"));
    add_step(writer,
             "If the group is retired for good, delete it:", on_group(writer, "delete", ""));
    return TEXT("Nobody is consuming, and records wait on %s.", partitions(writer));
}

static const char *stuck_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("commit %" PRId64 " did not move in %s; %s; owner %s", track->row->commit.value,
                duration_text(writer->arena, writer->seen->window_ms),
                waiting_evidence(writer, track), member_text(writer, track->row->owner));
}

static const char *stuck_partition(struct writer *writer)
{
    const struct lag_row *row = writer->worst->row;
    int64_t offset = number_or(row->unread->offset, row_position(row));

    add_step(writer, "A consumer that commits rarely looks the same, so first watch for longer:",
             on_group(writer, "diagnose",
                      TEXT(" --window %" PRId64,
                           max64(LONGER_WINDOW_S, 3 * writer->seen->window_ms / 1000))));
    if (!writer->problem)
        return TEXT("No commit on %s, but %s.", partitions(writer),
                    writer->worst->workload->busy ? "the owner is busy with a backlog elsewhere"
                                                  : "the window was too short to expect one");
    add_step(writer, "Read the owner's log, and look at the record that it has not got past:",
             read_from(writer, offset, "--max-messages 1 --json"));
    add_step(writer, "To skip that record for good, stop all the members, then run:",
             reset(writer, 1, TEXT("--to-offset %" PRId64 " --execute", offset + 1)));
    return TEXT("The group is stuck on %s: records wait, and the commit does not move.",
                partitions(writer));
}

static const char *transaction_evidence(const struct writer *writer, const struct track *track)
{
    const struct lag_row *row = track->row;

    return TEXT("the last stable offset stayed at %" PRId64 " for %s; the end is %" PRId64
                " and the commit %" PRId64,
                row->stable_end.value, duration_text(writer->arena, writer->seen->window_ms),
                row->end.value, row->commit.value);
}

static const char *open_transaction(struct writer *writer)
{
    add_step(writer, "The cause is a producer. The transaction's first record may tell which:",
             read_from(writer, writer->worst->row->stable_end.value, "--max-messages 1 --json"));
    add_step(writer,
             "Restarting that producer ends it, and so does its transaction.timeout.ms. If it "
             "outlasts that, use find-hanging and abort in Apache's kafka-transactions.sh.",
             NULL);
    return TEXT("An open transaction %s readers at read_committed on %s.",
                writer->problem ? "holds up" : "can hold up", partitions(writer));
}

static const char *rebalancing(struct writer *writer)
{
    const struct turnover *turnover = &writer->seen->turnover;

    add_evidence(writer,
                 TEXT("%zu joined, %zu left and %s changed owner in %s; %s caught a rebalance",
                      turnover->joined, turnover->left,
                      counted(writer, (int64_t)turnover->moved, "partition"),
                      duration_text(writer->arena, writer->seen->window_ms),
                      counted(writer, (int64_t)turnover->unsettled, "sample")));
    add_step(writer, "During a deployment this is expected. See whether it settles:",
             on_group(writer, "describe", " --members --watch"));
    add_step(writer,
             "If not, look for members that crash, or that need more than max.poll.interval.ms for "
             "a batch.",
             NULL);
    return writer->problem ? "The group is rebalancing: members or their partitions changed."
                           : "The last members left while the group was being watched.";
}

static const char *beyond_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("commit %" PRId64 ", but the log ends at %" PRId64, track->row->commit.value,
                track->row->end.value);
}

static const char *commit_beyond_end(struct writer *writer)
{
    add_step(writer,
             "The log lost its tail, or the commit was set by hand or came from another cluster. "
             "Stop the members and choose where to go on. This previews reading it all again:",
             reset(writer, writer->finding->tracks.count, "--to-earliest --dry-run"));
    return TEXT("The commit is beyond the end of the log on %s, so new records may be skipped.",
                partitions(writer));
}

static const char *hot_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("took %" PRId64 " of the topic's %" PRId64 " new records, and holds %" PRId64
                " of its lag of %" PRId64 "; owner %s",
                track->flow.arrived, track->topic->arrived, track->course.points[0].lag,
                track->topic->lag, member_text(writer, track->row->owner));
}

static const char *hot_partition(struct writer *writer)
{
    add_step(writer,
             "More members cannot help: a partition has one reader. See which keys fill it:",
             read_from(writer, row_position(writer->worst->row),
                       TEXT("--until-end --max-messages %d --format '%%k\\n' | sort | uniq -c | "
                            "sort -rn | head",
                            KEYS_TO_SAMPLE)));
    add_step(writer, "Have the producers spread those keys, or make that one member faster.", NULL);
    return TEXT("%s takes most of its topic's records, and holds most of the lag.",
                topic_partition_text(writer->arena, writer->worst->row->at));
}

static const char *rate_evidence(const struct writer *writer, const struct track *track)
{
    const struct flow *flow = &track->flow;

    return TEXT(
        "%s/s in, %s/s out, lag %" PRId64 "%s", flow_rate_text(writer->arena, flow, flow->arrived),
        flow_rate_text(writer->arena, flow, flow->committed), row_lag(track->row).value,
        track->row->owner ? TEXT("; owner %s", member_text(writer, track->row->owner)) : "");
}

static const char *falling_behind(struct writer *writer)
{
    const struct observation *seen = writer->seen;

    if (seen->group->members.count < seen->held)
        add_step(writer,
                 TEXT("Add members: the group has %zu, and up to %zu can work.",
                      seen->group->members.count, seen->held),
                 NULL);
    else
        add_step(writer,
                 "More members alone cannot help. Make each one faster, or add partitions first.",
                 NULL);
    add_step(writer, "Then watch the trend:", on_group(writer, "describe", " --watch"));
    return TEXT("The group is falling behind on %s: records arrive faster than it commits them.",
                partitions(writer));
}

static const char *retention_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("%s; the topic keeps records for %s", next_record(writer, track),
                duration_text(writer->arena, track->topic->retention.value));
}

static const char *retention_risk(struct writer *writer)
{
    struct strings topics = {0};

    for_each (item, &writer->finding->tracks) {
        const struct track *track = *item;
        const char *topic = track->row->at.topic;

        if (topics.count == MOST_SHOWN || strings_contain(&topics, topic))
            continue;
        *list_add(writer->arena, &topics) = topic;
        add_step(writer, TEXT("Buy time on %s, if the brokers have the disk for it:", topic),
                 on_topic(writer, "ktopics", topic,
                          TEXT("--alter --config retention.ms=%" PRId64,
                               2 * max64(track->topic->retention.value,
                                         writer->seen->summary.unread_age.value))));
    }
    return TEXT("Unread records on %s are about to be deleted for their age.", partitions(writer));
}

static const char *uneven_assignment(struct writer *writer)
{
    const struct observation *seen = writer->seen;

    add_evidence(writer, TEXT("%s holds %zu partitions, and %s holds %zu; the assignor is %s",
                              member_text(writer, seen->heaviest), seen->heaviest->assignment.count,
                              member_text(writer, seen->lightest), seen->lightest->assignment.count,
                              seen->group->assignor ? seen->group->assignor : "unknown"));
    add_step(writer,
             "See who holds what. Members that subscribe to different topics explain it too:",
             on_group(writer, "describe", " --members --verbose"));
    add_step(writer,
             "The range assignor deals out each topic on its own. Round-robin, cooperative-sticky "
             "and, with group.protocol=consumer, uniform spread all topics together.",
             NULL);
    return "The partitions are spread unevenly over the members.";
}

/* The held partition with the largest lag, or NULL. */
static const struct track *most_lagging(const struct observation *seen)
{
    const struct track *worst = NULL;

    for_each (track, &seen->tracks)
        if (track->row->owner && (!worst || row_lag(track->row).value > row_lag(worst->row).value))
            worst = track;
    return worst;
}

static const char *idle_members(struct writer *writer)
{
    const struct observation *seen = writer->seen;
    const struct track *track = most_lagging(seen);
    size_t spare = seen->group->members.count - seen->held;

    add_evidence(writer, TEXT("%s for %s; %" PRId64 " without any",
                              counted(writer, (int64_t)seen->group->members.count, "member"),
                              counted(writer, (int64_t)seen->held, "partition"),
                              seen->summary.idle_members.value));
    if (!writer->problem)
        add_step(writer, "They do no harm, and take over if a member fails.", NULL);
    if (!seen->held)
        add_step(writer, "Check that the topic exists, and that the members may read it.", NULL);
    if (track)
        add_step(writer,
                 "To put them to work, add partitions. That cannot be undone, and it moves keys, "
                 "which breaks their order for a while:",
                 on_topic(writer, "ktopics", track->row->at.topic,
                          TEXT("--alter --partitions %zu", track->topic->partitions + spare)));
    return TEXT("Only %zu of the %s can ever work, because a partition has one reader.", seen->held,
                counted(writer, (int64_t)seen->group->members.count, "member"));
}

static const char *marker_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("lag %" PRId64 ", and %s", row_lag(track->row).value,
                track->row->unread->fault ? "probably no record: it could not be read"
                                          : "no record to read at read_committed");
}

static const char *marker_lag(struct writer *writer)
{
    add_step(writer, "There is nothing to do. Let lag alerts allow for it.", NULL);
    return TEXT("The lag on %s is only transaction markers or aborted records.",
                partitions(writer));
}

static const char *lag_evidence(const struct writer *writer, const struct track *track)
{
    return TEXT("commit %" PRId64 ", lag %" PRId64 ", no owner", track->row->commit.value,
                row_lag(track->row).value);
}

static const char *abandoned_topic(struct writer *writer)
{
    const char *topic = writer->worst->row->at.topic;

    add_step(writer,
             "If the members should read it, check their subscription. If not, drop the commits:",
             on_group(writer, "delete-offsets",
                      TEXT(" --topic %s", text_shell_word(writer->arena, topic))));
    return TEXT("No member reads %s any more, so its lag means nothing.", topic);
}

static const struct wording {
    const char *kind;
    const char *(*write)(struct writer *writer); /* adds the steps, and returns the verdict */
    const char *(*evidence)(const struct writer *writer, const struct track *track);
} wordings[FINDING_KINDS] = {
    [FINDING_LOST_RECORDS] = {"lost-records", lost_records, lost_evidence},
    [FINDING_NO_MEMBERS] = {"no-members", no_members, waiting_evidence},
    [FINDING_STUCK_PARTITION] = {"stuck-partition", stuck_partition, stuck_evidence},
    [FINDING_OPEN_TRANSACTION] = {"open-transaction", open_transaction, transaction_evidence},
    [FINDING_REBALANCING] = {"rebalancing", rebalancing},
    [FINDING_COMMIT_BEYOND_END] = {"commit-beyond-end", commit_beyond_end, beyond_evidence},
    [FINDING_HOT_PARTITION] = {"hot-partition", hot_partition, hot_evidence},
    [FINDING_FALLING_BEHIND] = {"falling-behind", falling_behind, rate_evidence},
    [FINDING_RETENTION_RISK] = {"retention-risk", retention_risk, retention_evidence},
    [FINDING_UNEVEN_ASSIGNMENT] = {"uneven-assignment", uneven_assignment},
    [FINDING_IDLE_MEMBERS] = {"idle-members", idle_members},
    [FINDING_MARKER_LAG] = {"marker-lag", marker_lag, marker_evidence},
    [FINDING_ABANDONED_TOPIC] = {"abandoned-topic", abandoned_topic, lag_evidence},
};

static void list_partitions(struct writer *writer, const struct wording *wording)
{
    size_t count = writer->finding->tracks.count;

    for (size_t i = 0; i < count && i < MOST_SHOWN; i++) {
        const struct track *track = writer->finding->tracks.items[i];

        add_evidence(writer, TEXT("%s: %s", topic_partition_text(writer->arena, track->row->at),
                                  wording->evidence(writer, track)));
    }
    if (count > MOST_SHOWN)
        add_evidence(writer, TEXT("and %zu more", count - MOST_SHOWN));
}

struct advice advise(struct arena *arena, const struct observation *seen,
                     const struct finding *finding, const char *connection)
{
    const struct wording *wording = &wordings[finding->kind];
    struct writer writer = {
        .arena = arena,
        .seen = seen,
        .finding = finding,
        .worst = finding->tracks.count ? finding->tracks.items[0] : NULL,
        .problem = finding->severity == SEVERITY_PROBLEM,
        .connection = connection,
        .advice.kind = wording->kind,
    };

    list_partitions(&writer, wording);
    writer.advice.verdict = wording->write(&writer);
    return writer.advice;
}
