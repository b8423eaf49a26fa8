#include "model/partitioner.h"

#include <endian.h>

uint32_t partitioner_hash(struct slice key)
{
    const uint32_t factor = 0x5bd1e995;
    const unsigned char *bytes = (const unsigned char *)key.data;
    size_t left = key.size;
    uint32_t hash = 0x9747b28c ^ (uint32_t)key.size;

    for (uint32_t word; left >= sizeof word; bytes += sizeof word, left -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        word = le32toh(word) * factor;
        hash = (hash * factor) ^ ((word ^ word >> 24) * factor);
    }
    for (size_t i = 0; i < left; i++)
        hash ^= (uint32_t)bytes[i] << 8 * i;
    if (left)
        hash *= factor;
    hash = (hash ^ hash >> 13) * factor;
    return hash ^ hash >> 15;
}

/* Passes over partitions without a leader. If all are, it comes back to where it began. */
static int32_t whose_turn(struct partitioner *partitioner, const struct topic *topic)
{
    uint32_t count = (uint32_t)topic->partitions.count;

    partitioner->turn %= count;
    for (uint32_t i = 0; i < count; i++) {
        if (topic->partitions.items[partitioner->turn].leader != NO_LEADER)
            break;
        partitioner->turn = (partitioner->turn + 1) % count;
    }
    return (int32_t)partitioner->turn;
}

int32_t partitioner_choose(struct partitioner *partitioner, const struct topic *topic,
                           const struct record *record)
{
    if (partitioner->method == PARTITION_BY_KEY && record->key.data)
        return (int32_t)((partitioner_hash(record->key) & INT32_MAX) %
                         (uint32_t)topic->partitions.count);

    int32_t partition = whose_turn(partitioner, topic);

    partitioner->run_done += RECORD_FRAME_BYTES + record->key.size + record->value.size;
    if (partitioner->method == PARTITION_ROUND_ROBIN ||
        partitioner->run_done >= partitioner->run_bytes) {
        partitioner->run_done = 0;
        partitioner->turn++;
    }
    return partition;
}
