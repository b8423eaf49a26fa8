/* How the size of a fetch follows the records. */
#include "model/fetch_gauge.h"
#include "unit.h"

struct stream {
    int64_t record_bytes;
    int64_t wire_bytes; /* of one record */
    int brokers;
};

struct reading {
    struct fetch_gauge gauge;
    int64_t fetched;
    int64_t waiting; /* bytes that have come, and whose records are yet to be counted */
};

/* The reader is a round of fetches behind. Returns the largest size that was chosen. */
static int64_t read_rounds(struct reading *reading, struct stream stream, int rounds)
{
    int64_t largest = 0;

    while (rounds--) {
        int64_t records = reading->waiting / stream.wire_bytes;

        reading->gauge.records += records;
        reading->gauge.content += records * stream.record_bytes;
        reading->waiting = reading->gauge.size * stream.brokers;
        reading->fetched += reading->waiting;
        fetch_gauge_update(&reading->gauge, reading->fetched, stream.brokers);
        if (reading->gauge.size > largest)
            largest = reading->gauge.size;
    }
    return largest;
}

TEST(the_size_follows_a_change_of_records_both_ways)
{
    const struct stream large = {.record_bytes = 100000, .wire_bytes = 100010, .brokers = 1};
    const struct stream tiny = {.record_bytes = 4, .wire_bytes = 13, .brokers = 1};
    const struct stream compressed = {.record_bytes = 100000, .wire_bytes = 1000, .brokers = 1};
    struct reading reading = {0};

    assert_int_equal(read_rounds(&reading, tiny, 50), FETCH_LEAST_BYTES);
    read_rounds(&reading, large, 20);
    assert_int_equal(reading.gauge.size, FETCH_MOST_BYTES);
    read_rounds(&reading, compressed, 20);
    assert_int_equal(reading.gauge.size, FETCH_LEAST_BYTES);
}

TEST(bytes_that_are_passed_over_do_not_raise_the_size)
{
    const struct stream few_of_each_batch = {.record_bytes = 4, .wire_bytes = 5000, .brokers = 1};

    assert_int_equal(read_rounds(&(struct reading){0}, few_of_each_batch, 50), FETCH_LEAST_BYTES);
}

TEST(a_steady_stream_never_takes_much_more_than_the_memory_allowed)
{
    for (int round = 0; round < ROUNDS; round++) {
        int64_t bytes = (int64_t)random_below((size_t)1 << random_below(17));
        const struct stream stream = {bytes, 9 + bytes / (1 + (int64_t)random_below(20)),
                                      1 + (int)random_below(8)};
        struct reading reading = {0};
        int64_t size = read_rounds(&reading, stream, 60);
        int64_t memory = size * stream.brokers / stream.wire_bytes * (FETCHED_RECORD_BYTES + bytes);

        assert_int_in_range(size, FETCH_LEAST_BYTES, FETCH_MOST_BYTES);
        assert_true(size == FETCH_LEAST_BYTES || memory <= FETCH_MEMORY_BYTES * 5L / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_follows_a_change_of_records_both_ways),
        cmocka_unit_test(bytes_that_are_passed_over_do_not_raise_the_size),
        cmocka_unit_test(a_steady_stream_never_takes_much_more_than_the_memory_allowed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
