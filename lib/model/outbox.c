#include "model/outbox.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    HEADER_MEMORY = 128, /* what librdkafka spends on keeping one */
    MOST_SPARE_BYTES = 128 * 1024,
};

struct miss {
    int64_t line;
    int64_t position;
    enum fate fate;
    char *source; /* NULL if it is empty */
    size_t source_size;
};

/* With the request that it will become. */
static size_t memory_of_batch(const struct batch *batch)
{
    return batch->packed.capacity + batch->packed.size + HEADER_MEMORY * batch->header_count;
}

static size_t memory_of_miss(const struct miss *miss)
{
    return 2 * sizeof *miss + miss->source_size;
}

void outbox_widen(struct outbox *outbox, size_t count)
{
    if (count > outbox->lane_count)
        outbox->lanes = memory_resize(outbox->lanes, count, sizeof *outbox->lanes);
    while (outbox->lane_count < count)
        outbox->lanes[outbox->lane_count++] = (struct lane){.most = SIZE_MAX};
}

bool outbox_has_batch_out(const struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->lane_count; i++)
        if (outbox->lanes[i].out)
            return true;
    return false;
}

static void add_miss(struct outbox *outbox, struct origin origin, int64_t position, enum fate fate)
{
    struct miss miss = {origin.line, position, fate, .source_size = origin.source.size};

    if (outbox->miss_count == outbox->miss_capacity) {
        outbox->miss_capacity = 2 * outbox->miss_capacity + 1;
        outbox->misses =
            memory_resize(outbox->misses, outbox->miss_capacity, sizeof *outbox->misses);
    }
    if (miss.source_size)
        miss.source = memcpy(memory_new(miss.source_size, 1), origin.source.data, miss.source_size);
    outbox->misses[outbox->miss_count++] = miss;
    outbox->misses_sorted = false;
    outbox->count++;
    outbox->memory += memory_of_miss(&miss);
}

/* After `older`, which is NULL in an empty lane. */
static struct batch *insert_batch(struct outbox *outbox, struct lane *lane, struct batch *older,
                                  struct batch contents)
{
    struct batch **link = older ? &older->newer : &lane->oldest;
    struct batch *batch = memory_new(1, sizeof *batch);

    *batch = contents;
    batch->newer = *link;
    *link = batch;
    if (!batch->newer)
        lane->newest = batch;
    outbox->memory += memory_of_batch(batch);
    return batch;
}

static bool takes(const struct outbox *outbox, const struct batch *batch, size_t size)
{
    return batch->count < outbox->limits.batch_records &&
           batch->bytes + size <= outbox->limits.batch_bytes;
}

/* The lane's newest batch, which may take one more record of that size. */
static struct batch *batch_for(struct outbox *outbox, struct lane *lane, size_t size, int64_t now)
{
    struct batch *batch = lane->newest;

    if (batch && !(lane->out && batch == lane->oldest) && takes(outbox, batch, size))
        return batch;

    struct batch empty = {.since = now};
    buffer_reserve(&empty.packed, lane->usual_size);
    return insert_batch(outbox, lane, batch, empty);
}

void outbox_add(struct outbox *outbox, const struct record *record, const struct origin *origin,
                int32_t partition, int64_t now)
{
    if (partition == NO_LANE) {
        add_miss(outbox, *origin, outbox->added++, FATE_FAILED);
        return;
    }

    struct batch *batch = batch_for(outbox, &outbox->lanes[partition], batch_size_of(record), now);
    outbox->memory -= memory_of_batch(batch);
    batch_add(batch, record, origin, outbox->added++);
    outbox->memory += memory_of_batch(batch);
    outbox->count++;
}

static int64_t oldest_line_in_lanes(const struct outbox *outbox)
{
    int64_t line = INT64_MAX;

    for (size_t i = 0; i < outbox->lane_count; i++)
        if (outbox->lanes[i].oldest)
            line = min64(line, batch_first(outbox->lanes[i].oldest)->line);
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
        tally->first_gap = miss->line;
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
    while (outbox->miss_count && outbox->misses[outbox->miss_count - 1].line < waiting) {
        struct miss *miss = &outbox->misses[--outbox->miss_count];

        outbox->count--;
        outbox->memory -= memory_of_miss(miss);
        count_miss(&outbox->tally, miss);
        report(context, &(struct origin){miss->line, {miss->source, miss->source_size}});
        free(miss->source);
    }
}

/* It, and all that are newer. */
static void free_batches(struct batch *batch)
{
    for (struct batch *newer; batch; batch = newer) {
        newer = batch->newer;
        buffer_free(&batch->packed);
        free(batch);
    }
}

void outbox_free(struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->lane_count; i++)
        free_batches(outbox->lanes[i].oldest);
    for (size_t i = 0; i < outbox->miss_count; i++)
        free(outbox->misses[i].source);
    free_batches(outbox->unanswered);
    free(outbox->lanes);
    free(outbox->misses);
}

bool lane_has_full_batch(const struct outbox *outbox, const struct lane *lane)
{
    return lane->oldest->newer || !takes(outbox, lane->oldest, 1);
}

static void halve_oldest(struct outbox *outbox, struct lane *lane)
{
    struct batch *batch = lane->oldest;
    struct batch rest = {.since = batch->since};

    outbox->memory -= memory_of_batch(batch);
    batch_halve(batch, &rest);
    outbox->memory += memory_of_batch(batch);
    insert_batch(outbox, lane, batch, rest);
}

/* Small sizes go by powers of two, since the allocator sets memory aside for each in use. */
static size_t roomy_size(size_t size)
{
    size_t rounded = SIZE_MAX >> __builtin_clzl(size);

    return rounded - size < MOST_SPARE_BYTES ? rounded : size + MOST_SPARE_BYTES;
}

void lane_start_batch(struct outbox *outbox, struct lane *lane)
{
    const struct batch *batch = lane->oldest;

    /* Cutting off just what fits would copy the remainder again for each small piece. */
    while (batch->count > lane->most ||
           (batch->count > 1 && batch->bytes > outbox->limits.batch_bytes))
        halve_oldest(outbox, lane);
    lane->out = true;
    lane->answers = (struct answers){0};
    lane->usual_size = roomy_size(batch->packed.size);
}

/* Takes the oldest batch off the lane and into the account, and hands it to the caller. */
static struct batch *take_oldest(struct outbox *outbox, struct lane *lane, enum fate fate)
{
    struct batch *batch = lane->oldest;

    lane->oldest = batch->newer;
    if (!lane->oldest)
        lane->newest = NULL;
    lane->out = false;
    batch->newer = NULL;
    outbox->count -= batch->count;
    outbox->memory -= memory_of_batch(batch);
    if (fate == FATE_DELIVERED)
        outbox->tally.delivered += (int64_t)batch->count;
    else
        for (const struct outgoing *each = batch_first(batch); each; each = batch_next(batch, each))
            add_miss(outbox, outgoing_origin(each), each->position, fate);
    return batch;
}

void lane_settle_batch(struct outbox *outbox, struct lane *lane, enum fate fate)
{
    if (fate == FATE_DELIVERED && lane->most < outbox->limits.batch_records)
        lane->most *= 2;
    free_batches(take_oldest(outbox, lane, fate));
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
    if (lane->out) {
        struct batch *batch = take_oldest(outbox, lane, FATE_UNKNOWN);

        batch->newer = outbox->unanswered;
        outbox->unanswered = batch;
    }
    while (lane->oldest)
        lane_settle_batch(outbox, lane, FATE_FAILED);
}
