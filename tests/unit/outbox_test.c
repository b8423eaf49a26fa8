/* The order and the account of records, whatever the brokers answer and when. */
#include "model/outbox.h"
#include "unit.h"

enum {
    LANES = 5,
    LINES = 3 * OUTBOX_RECORDS, /* so that the ring goes round */
};

static void add_line(struct outbox *outbox, int64_t line, int32_t partition)
{
    const struct record record = {.value = SLICE("four")};

    outbox_add(outbox, &record, &(struct origin){line, record.value}, partition, 0);
}

TEST(a_batch_keeps_to_both_limits_but_holds_one_record)
{
    struct outbox outbox = {.memory = 1000};

    outbox_widen(&outbox, 1);
    for (int line = 1; line <= 5; line++)
        add_line(&outbox, line, 0);

    struct lane *lane = outbox.lanes;
    size_t size = lane->records[0]->size;
    lane_start_batch(lane, 4, 1000);
    assert_int_equal(lane->batch.count, 4);
    lane_start_batch(lane, 4, 3 * size - 1);
    assert_int_equal(lane->batch.count, 2);
    lane_start_batch(lane, 4, 1);
    assert_int_equal(lane->batch.count, 1);
    outbox_free(&outbox);
}

TEST(nothing_is_counted_while_an_older_record_is_out)
{
    struct outbox outbox = {.memory = 1000, .most = 3};

    outbox_widen(&outbox, 2);
    add_line(&outbox, 1, 0);
    add_line(&outbox, 2, 1);
    add_line(&outbox, 3, 0);
    assert_true(outbox_is_full(&outbox));
    lane_start_batch(&outbox.lanes[1], 9, 1000);
    lane_settle_batch(&outbox.lanes[1], FATE_DELIVERED);
    assert_null(outbox_retire(&outbox));
    assert_int_equal(outbox.tally.delivered, 0);

    lane_start_batch(&outbox.lanes[0], 1, 1000);
    lane_settle_batch(&outbox.lanes[0], FATE_UNKNOWN);
    lane_abandon(&outbox.lanes[0]);
    assert_int_equal(outbox_retire(&outbox)->origin.line, 1);
    assert_int_equal(outbox_retire(&outbox)->origin.line, 3);
    assert_memory_equal(&outbox.tally, (&(struct tally){1, 1, 1, .first_gap = 1, 1}),
                        sizeof outbox.tally);
    outbox_free(&outbox);
}

static bool is_poison(int64_t line)
{
    return line % 997 == 0;
}

/* A broker that refuses any batch with a poisoned line in it. Returns how many lines it stored. */
static size_t answer(struct lane *lane, int64_t *newest_stored)
{
    size_t count = lane->batch.count;

    for (size_t i = 0; i < count; i++) {
        if (!is_poison(lane->records[i]->origin.line))
            continue;
        if (count > 1)
            lane_return_batch(lane, true);
        else
            lane_settle_batch(lane, FATE_FAILED);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        assert_true(lane->records[i]->origin.line > *newest_stored);
        *newest_stored = lane->records[i]->origin.line;
    }
    lane_settle_batch(lane, FATE_DELIVERED);
    return count;
}

TEST(halving_fails_exactly_the_poisoned_lines_and_keeps_order)
{
    struct outbox outbox = {.memory = 1000000};
    int64_t newest_stored[LANES] = {0};
    int64_t line = 0;
    size_t stored = 0;

    outbox_widen(&outbox, LANES);
    while (line < LINES || outbox_oldest(&outbox)) {
        size_t turn = random_below(LANES);
        struct lane *lane = &outbox.lanes[turn];

        for (size_t more = random_below(200); more && line < LINES && !outbox_is_full(&outbox);
             more--)
            add_line(&outbox, ++line, (int32_t)random_below(LANES));
        if (lane->batch.count)
            stored += answer(lane, &newest_stored[turn]);
        else if (lane->count)
            lane_start_batch(lane, OUTBOX_RECORDS, random_below(100000));
        for (const struct outgoing *failed; (failed = outbox_retire(&outbox));)
            assert_int_equal(failed->origin.line, 997 * outbox.tally.failed);
    }
    assert_int_equal(outbox.tally.failed, LINES / 997);
    assert_int_equal(outbox.tally.delivered, LINES - LINES / 997);
    assert_int_equal(outbox.tally.delivered, stored);
    assert_int_equal(outbox.used, 0);
    outbox_free(&outbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_keeps_to_both_limits_but_holds_one_record),
        cmocka_unit_test(nothing_is_counted_while_an_older_record_is_out),
        cmocka_unit_test(halving_fails_exactly_the_poisoned_lines_and_keeps_order),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
