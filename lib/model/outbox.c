#include "model/outbox.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    RECORD_FRAME_BYTES = 36, /* at most, as librdkafka reckons when it fills a batch */
    HEADER_FRAME_BYTES = 10,
    HEADER_MEMORY = 128, /* what we and librdkafka spend on keeping one */
};

size_t outbox_size_of(const struct record *record)
{
    size_t size = RECORD_FRAME_BYTES + record->key.size + record->value.size;

    for (size_t i = 0; i < record->header_count; i++)
        size += HEADER_FRAME_BYTES + record->headers[i].key.size + record->headers[i].value.size;
    return size;
}

static size_t memory_of(const struct outgoing *record)
{
    return record->origin.source.size + record->size + HEADER_MEMORY * (size_t)record->header_count;
}

void outbox_widen(struct outbox *outbox, size_t count)
{
    if (count > outbox->lane_count)
        outbox->lanes = memory_resize(outbox->lanes, count, sizeof *outbox->lanes);
    while (outbox->lane_count < count)
        outbox->lanes[outbox->lane_count++] = (struct lane){.most = OUTBOX_RECORDS};
}

bool outbox_is_full(const struct outbox *outbox)
{
    uint64_t count = outbox->added - outbox->retired;

    return count == OUTBOX_RECORDS || (count && count == outbox->most) ||
           outbox->used > outbox->memory;
}

static void join_lane(struct lane *lane, struct outgoing *record, int64_t now)
{
    if (lane->count == lane->batch.count)
        lane->since = now;
    *(lane->first ? &lane->last->next : &lane->first) = record;
    lane->last = record;
    lane->count++;
    lane->bytes += record->size;
}

void outbox_add(struct outbox *outbox, const struct record *record, const struct origin *origin,
                int32_t partition, int64_t now)
{
    if (!outbox->ring)
        outbox->ring = memory_resize(NULL, OUTBOX_RECORDS, sizeof *outbox->ring);

    struct outgoing *added = &outbox->ring[outbox->added++ % OUTBOX_RECORDS];
    *added = (struct outgoing){
        .key = record->key,
        .value = record->value,
        .headers = record->headers,
        .timestamp = number_or(record->timestamp, 0),
        .origin = *origin,
        .header_count = (uint32_t)record->header_count,
        .size = (uint32_t)outbox_size_of(record),
        .partition = partition,
        .fate = partition == NO_LANE ? FATE_FAILED : FATE_DELIVERED,
    };
    outbox->used += memory_of(added);
    if (partition != NO_LANE)
        join_lane(&outbox->lanes[partition], added, now);
}

const struct outgoing *outbox_oldest(const struct outbox *outbox)
{
    return outbox->retired < outbox->added ? &outbox->ring[outbox->retired % OUTBOX_RECORDS] : NULL;
}

const struct outgoing *outbox_retire(struct outbox *outbox)
{
    struct tally *tally = &outbox->tally;

    for (const struct outgoing *record; (record = outbox_oldest(outbox));) {
        if (record->partition != NO_LANE && outbox->lanes[record->partition].first == record)
            break;
        outbox->retired++;
        outbox->used -= memory_of(record);
        if (record->fate != FATE_DELIVERED) {
            ++*(record->fate == FATE_FAILED ? &tally->failed : &tally->unknown);
            if (!tally->first_gap)
                tally->first_gap = record->origin.line;
            return record;
        }
        tally->delivered++;
        tally->delivered_after_gap += tally->first_gap != 0;
    }
    return NULL;
}

void outbox_free(struct outbox *outbox)
{
    free(outbox->ring);
    free(outbox->lanes);
}

static struct batch whole_lane(const struct lane *lane)
{
    return (struct batch){.count = lane->count, .bytes = lane->bytes, .last = lane->last};
}

void lane_start_batch(struct lane *lane, size_t most_records, size_t most_bytes)
{
    struct batch batch = {.count = 1, .bytes = lane->first->size, .last = lane->first};

    if (most_records > lane->most)
        most_records = lane->most;
    if (lane->count <= most_records && lane->bytes <= most_bytes)
        batch = whole_lane(lane);
    while (batch.last->next && batch.count < most_records &&
           batch.bytes + batch.last->next->size <= most_bytes) {
        batch.last = batch.last->next;
        batch.count++;
        batch.bytes += batch.last->size;
    }
    lane->batch = batch;
}

void lane_settle_batch(struct lane *lane, enum fate fate)
{
    struct outgoing *rest = lane->batch.last->next;

    if (fate != FATE_DELIVERED)
        for (struct outgoing *record = lane->first; record != rest; record = record->next)
            record->fate = fate;
    else if (lane->most < OUTBOX_RECORDS)
        lane->most *= 2;
    lane->first = rest;
    lane->count -= lane->batch.count;
    lane->bytes -= lane->batch.bytes;
    lane->batch = (struct batch){0};
}

void lane_halve_batch(struct lane *lane)
{
    lane->most = (lane->batch.count + 1) / 2;
    lane->since = 0; /* they have waited their time */
    lane->batch = (struct batch){0};
}

void lane_abandon(struct lane *lane)
{
    if (lane->first) {
        lane->batch = whole_lane(lane);
        lane_settle_batch(lane, FATE_FAILED);
    }
}
