#include "model/outbox.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    LARGEST_FRAME_BYTES = 36, /* of a record, as librdkafka reckons when it fills a batch */
    HEADER_FRAME_BYTES = 10,
    RECORD_MEMORY = 3 * sizeof(struct outgoing) / 2, /* with the room that a batch has to spare */
    HEADER_MEMORY = 128, /* what we and librdkafka spend on keeping one */
};

struct miss {
    struct origin origin;
    int64_t position;
    size_t memory;
    enum fate fate;
};

size_t outbox_size_of(const struct record *record)
{
    size_t size = LARGEST_FRAME_BYTES + record->key.size + record->value.size;

    for (size_t i = 0; i < record->header_count; i++)
        size += HEADER_FRAME_BYTES + record->headers[i].key.size + record->headers[i].value.size;
    return size;
}

static size_t memory_of(const struct outgoing *record)
{
    return RECORD_MEMORY + record->origin.source.size + record->size +
           HEADER_MEMORY * (size_t)record->header_count;
}

void outbox_widen(struct outbox *outbox, size_t count)
{
    if (count > outbox->lane_count)
        outbox->lanes = memory_resize(outbox->lanes, count, sizeof *outbox->lanes);
    while (outbox->lane_count < count)
        outbox->lanes[outbox->lane_count++] = (struct lane){.most = SIZE_MAX, .usual_capacity = 1};
}

bool outbox_has_batch_out(const struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->lane_count; i++)
        if (outbox->lanes[i].out)
            return true;
    return false;
}

static void add_miss(struct outbox *outbox, const struct outgoing *record, enum fate fate)
{
    if (outbox->miss_count == outbox->miss_capacity) {
        outbox->miss_capacity = 2 * outbox->miss_capacity + 1;
        outbox->misses =
            memory_resize(outbox->misses, outbox->miss_capacity, sizeof *outbox->misses);
    }
    outbox->misses[outbox->miss_count++] =
        (struct miss){record->origin, record->position, memory_of(record), fate};
    outbox->misses_sorted = false;
}

static void set_capacity(struct batch *batch, size_t capacity)
{
    batch->capacity = capacity;
    batch->records = memory_resize(batch->records, capacity, sizeof *batch->records);
}

/* After `older`, which is NULL in an empty lane. */
static struct batch *insert_batch(struct lane *lane, struct batch *older, size_t capacity,
                                  int64_t since)
{
    struct batch **link = older ? &older->newer : &lane->oldest;
    struct batch *batch = memory_new(1, sizeof *batch);

    *batch = (struct batch){.since = since, .newer = *link};
    set_capacity(batch, capacity);
    *link = batch;
    if (!batch->newer)
        lane->newest = batch;
    return batch;
}

static bool takes(const struct outbox *outbox, const struct batch *batch, size_t size)
{
    return batch->count < outbox->limits.batch_records &&
           batch->bytes + size <= outbox->limits.batch_bytes;
}

/* The lane's newest batch, with room for one more record of that size. */
static struct batch *batch_for(const struct outbox *outbox, struct lane *lane, size_t size,
                               int64_t now)
{
    struct batch *batch = lane->newest;

    if (!batch || (lane->out && batch == lane->oldest) || !takes(outbox, batch, size))
        return insert_batch(lane, batch, lane->usual_capacity, now);
    if (batch->count == batch->capacity)
        set_capacity(batch, 2 * batch->capacity);
    return batch;
}

static void weigh(struct batch *batch, const struct outgoing *record)
{
    batch->bytes += record->size;
    batch->memory += memory_of(record);
}

void outbox_add(struct outbox *outbox, const struct record *record, const struct origin *origin,
                int32_t partition, int64_t now)
{
    size_t size = outbox_size_of(record);
    struct batch *batch =
        partition == NO_LANE ? NULL : batch_for(outbox, &outbox->lanes[partition], size, now);
    struct outgoing unsent;
    struct outgoing *added = batch ? &batch->records[batch->count++] : &unsent;

    *added = (struct outgoing){
        .key = record->key,
        .value = record->value,
        .headers = record->headers,
        .timestamp = number_or(record->timestamp, 0),
        .origin = *origin,
        .position = outbox->added++,
        .header_count = (uint32_t)record->header_count,
        .size = (uint32_t)size,
    };
    outbox->count++;
    outbox->memory += memory_of(added);
    if (batch)
        weigh(batch, added);
    else
        add_miss(outbox, added, FATE_FAILED);
}

static int64_t oldest_line_in_lanes(const struct outbox *outbox)
{
    int64_t line = INT64_MAX;

    for (size_t i = 0; i < outbox->lane_count; i++)
        if (outbox->lanes[i].oldest)
            line = min64(line, outbox->lanes[i].oldest->records->origin.line);
    return line;
}

int64_t outbox_oldest_line(const struct outbox *outbox)
{
    int64_t line = oldest_line_in_lanes(outbox);

    for (size_t i = 0; i < outbox->miss_count; i++)
        line = min64(line, outbox->misses[i].origin.line);
    return line;
}

static int compare_newest_first(const void *a, const void *b)
{
    return compare64(((const struct miss *)b)->position, ((const struct miss *)a)->position);
}

static void count_miss(struct tally *tally, const struct miss *miss)
{
    ++*(miss->fate == FATE_FAILED ? &tally->failed : &tally->unknown);
    if (!tally->first_gap) {
        tally->first_gap = miss->origin.line;
        tally->delivered_before_gap = miss->position;
    }
}

void outbox_retire(struct outbox *outbox, void (*report)(void *context, const struct origin *),
                   void *context)
{
    if (!outbox->miss_count)
        return;
    if (!outbox->misses_sorted)
        qsort(outbox->misses, outbox->miss_count, sizeof *outbox->misses, compare_newest_first);
    outbox->misses_sorted = true;

    int64_t waiting = oldest_line_in_lanes(outbox);
    while (outbox->miss_count && outbox->misses[outbox->miss_count - 1].origin.line < waiting) {
        const struct miss *miss = &outbox->misses[--outbox->miss_count];

        outbox->count--;
        outbox->memory -= miss->memory;
        count_miss(&outbox->tally, miss);
        report(context, &miss->origin);
    }
}

static void drop_oldest(struct lane *lane)
{
    struct batch *batch = lane->oldest;

    lane->oldest = batch->newer;
    if (!lane->oldest)
        lane->newest = NULL;
    lane->out = false;
    free(batch->records);
    free(batch);
}

void outbox_free(struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->lane_count; i++)
        while (outbox->lanes[i].oldest)
            drop_oldest(&outbox->lanes[i]);
    free(outbox->lanes);
    free(outbox->misses);
}

bool lane_has_full_batch(const struct outbox *outbox, const struct lane *lane)
{
    return lane->oldest->newer || !takes(outbox, lane->oldest, 1);
}

/* Moves what the limits do not allow into a batch of its own. */
static void cut_down(const struct outbox *outbox, struct lane *lane)
{
    struct batch *batch = lane->oldest;
    const struct batch whole = *batch;

    batch->count = batch->bytes = batch->memory = 0;
    do
        weigh(batch, &batch->records[batch->count++]);
    while (batch->count < whole.count && batch->count < lane->most &&
           takes(outbox, batch, batch->records[batch->count].size));
    if (batch->count == whole.count)
        return;

    struct batch *rest = insert_batch(lane, batch, whole.count - batch->count, whole.since);
    rest->count = rest->capacity;
    rest->bytes = whole.bytes - batch->bytes;
    rest->memory = whole.memory - batch->memory;
    memcpy(rest->records, batch->records + batch->count, rest->count * sizeof *rest->records);
}

void lane_start_batch(const struct outbox *outbox, struct lane *lane)
{
    if (lane->oldest->count > lane->most || lane->oldest->bytes > outbox->limits.batch_bytes)
        cut_down(outbox, lane);
    lane->out = true;
    lane->answers = (struct answers){0};
    lane->usual_capacity = lane->oldest->capacity;
    while (lane->usual_capacity / 2 >= lane->oldest->count)
        lane->usual_capacity /= 2;
}

void lane_settle_batch(struct outbox *outbox, struct lane *lane, enum fate fate)
{
    const struct batch *batch = lane->oldest;

    if (fate == FATE_DELIVERED) {
        outbox->tally.delivered += (int64_t)batch->count;
        outbox->count -= batch->count;
        outbox->memory -= batch->memory;
        if (lane->most < outbox->limits.batch_records)
            lane->most *= 2;
    } else {
        for (size_t i = 0; i < batch->count; i++)
            add_miss(outbox, &batch->records[i], fate);
    }
    drop_oldest(lane);
}

void lane_return_batch(struct lane *lane, bool halve)
{
    if (halve)
        lane->most = (lane->oldest->count + 1) / 2;
    lane->oldest->since = 0; /* it has waited its time */
    lane->out = false;
}

void lane_abandon(struct outbox *outbox, struct lane *lane)
{
    while (lane->oldest)
        lane_settle_batch(outbox, lane, FATE_FAILED);
}
