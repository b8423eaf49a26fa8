#include "model/outbox.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    RECORD_FRAME_BYTES = 36, /* at most, as librdkafka reckons when it fills a batch */
    HEADER_FRAME_BYTES = 10,
    FEW_LANES = 32, /* more need a larger ring to fill their batches */
    SHORTEST_LANE = 64,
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

static struct outgoing *slot(const struct outbox *outbox, uint64_t position)
{
    return &outbox->ring[position & (outbox->capacity - 1)];
}

void outbox_widen(struct outbox *outbox, size_t count)
{
    if (count > outbox->lane_count)
        outbox->lanes = memory_resize(outbox->lanes, count, sizeof *outbox->lanes);
    while (outbox->lane_count < count)
        outbox->lanes[outbox->lane_count++] = (struct lane){.most = OUTBOX_RECORDS};
}

bool outbox_has_batch_out(const struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->lane_count; i++)
        if (outbox->lanes[i].batch.count)
            return true;
    return false;
}

bool outbox_is_full(const struct outbox *outbox)
{
    uint64_t count = outbox->added - outbox->retired;

    return count &&
           (count == outbox->capacity || count == outbox->most || outbox->used > outbox->memory);
}

/* An array, because a processor can fetch ahead along it, as it cannot along a chain. */
static void make_room(struct lane *lane)
{
    struct outgoing **old = lane->array;

    lane->capacity = 2 * lane->count + SHORTEST_LANE;
    lane->array = (struct outgoing **)memory_resize(NULL, lane->capacity, sizeof *lane->array);
    for (size_t i = 0; i < lane->count; i++)
        lane->array[i] = lane->records[i];
    lane->records = lane->array;
    free((void *)old);
}

static void join_lane(struct lane *lane, struct outgoing *record, int64_t now)
{
    if (!lane->array || lane->records + lane->count == lane->array + lane->capacity)
        make_room(lane);
    if (lane->count == lane->batch.count)
        lane->since = now;
    lane->records[lane->count++] = record;
    lane->bytes += record->size;
}

void outbox_add(struct outbox *outbox, const struct record *record, const struct origin *origin,
                int32_t partition, int64_t now)
{
    if (!outbox->ring) {
        outbox->capacity = outbox->lane_count > FEW_LANES ? 4 * OUTBOX_RECORDS : OUTBOX_RECORDS;
        outbox->ring = memory_resize(NULL, outbox->capacity, sizeof *outbox->ring);
    }

    struct outgoing *added = slot(outbox, outbox->added++);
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
    return outbox->retired < outbox->added ? slot(outbox, outbox->retired) : NULL;
}

/* For the oldest record, which can be nowhere in its lane but first. */
static bool is_in_lane(const struct outbox *outbox, const struct outgoing *oldest)
{
    const struct lane *lane =
        oldest->partition == NO_LANE ? NULL : &outbox->lanes[oldest->partition];

    return lane && lane->count && lane->records[0] == oldest;
}

const struct outgoing *outbox_retire(struct outbox *outbox)
{
    struct tally *tally = &outbox->tally;

    for (const struct outgoing *record; (record = outbox_oldest(outbox));) {
        if (is_in_lane(outbox, record))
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
    for (size_t i = 0; i < outbox->lane_count; i++)
        free((void *)outbox->lanes[i].array);
    free(outbox->ring);
    free(outbox->lanes);
}

static struct batch whole_lane(const struct lane *lane)
{
    return (struct batch){.count = lane->count, .bytes = lane->bytes};
}

void lane_start_batch(struct lane *lane, size_t most_records, size_t most_bytes)
{
    struct batch batch = {.count = 1, .bytes = lane->records[0]->size};

    if (most_records > lane->most)
        most_records = lane->most;
    if (lane->count <= most_records && lane->bytes <= most_bytes)
        batch = whole_lane(lane);
    while (batch.count < lane->count && batch.count < most_records &&
           batch.bytes + lane->records[batch.count]->size <= most_bytes)
        batch.bytes += lane->records[batch.count++]->size;
    lane->batch = batch;
}

void lane_settle_batch(struct lane *lane, enum fate fate)
{
    if (fate != FATE_DELIVERED)
        for (size_t i = 0; i < lane->batch.count; i++)
            lane->records[i]->fate = fate;
    else if (lane->most < OUTBOX_RECORDS)
        lane->most *= 2;
    lane->records += lane->batch.count;
    lane->count -= lane->batch.count;
    lane->bytes -= lane->batch.bytes;
    lane->batch = (struct batch){0};
    if (!lane->count) {
        free((void *)lane->array);
        *lane = (struct lane){.most = lane->most};
    }
}

void lane_return_batch(struct lane *lane, bool halve)
{
    if (halve)
        lane->most = (lane->batch.count + 1) / 2;
    lane->since = 0; /* they have waited their time */
    lane->batch = (struct batch){0};
}

void lane_abandon(struct lane *lane)
{
    if (lane->count) {
        lane->batch = whole_lane(lane);
        lane_settle_batch(lane, FATE_FAILED);
    }
}
