/* Which partition a record goes to. */
#include <librdkafka/rdkafka.h>

#include "base/buffer.h"
#include "model/partitioner.h"
#include "unit.h"

/* One partition for each letter, of which a '-' has no leader. */
static struct topic topic_like(const char *leaders)
{
    struct topic topic = {0};

    for (; *leaders; leaders++)
        list_add(&test_arena, &topic.partitions)->leader = *leaders == '-' ? NO_LEADER : 1;
    return topic;
}

static const char *choices(struct partitioner partitioner, const char *leaders, const char *key)
{
    const struct topic topic = topic_like(leaders);
    const struct record record = {.key = slice_of(key), .value = SLICE("twelve bytes")};
    struct buffer chosen = {0};

    for (int i = 0; i < 8; i++)
        buffer_add_int(&chosen, partitioner_choose(&partitioner, &topic, &record));
    return buffer_finish(&chosen, &test_arena);
}

TEST(a_key_goes_where_another_murmur2_sends_it)
{
    struct partitioner partitioner = {.method = PARTITION_BY_KEY};
    const struct topic topic = topic_like("xxxxxx-xxxxxx");

    for (int round = 0; round < ROUNDS; round++) {
        const struct record record = {.key = random_bytes(21, (struct slice){0})};

        assert_int_equal(partitioner_choose(&partitioner, &topic, &record),
                         rd_kafka_msg_partitioner_murmur2(NULL, record.key.data, record.key.size,
                                                          13, NULL, NULL));
    }
}

TEST(records_without_a_key_go_in_runs)
{
    assert_string_equal(choices((struct partitioner){PARTITION_BY_KEY, 60, 5}, "xxx", NULL),
                        "22200011");
    assert_string_equal(choices((struct partitioner){PARTITION_IN_RUNS, 60}, "x-x", "k"),
                        "00022200");
}

TEST(round_robin_passes_over_partitions_without_a_leader)
{
    const struct partitioner round_robin = {.method = PARTITION_ROUND_ROBIN, .run_bytes = 60};

    assert_string_equal(choices(round_robin, "xxx", "k"), "01201201");
    assert_string_equal(choices(round_robin, "-x-x", NULL), "13131313");
    assert_string_equal(choices(round_robin, "--", NULL), "01010101");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_goes_where_another_murmur2_sends_it),
        cmocka_unit_test(records_without_a_key_go_in_runs),
        cmocka_unit_test(round_robin_passes_over_partitions_without_a_leader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
