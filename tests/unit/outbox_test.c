/* The order and the account of records, whatever the brokers answer and when. */
#include "model/outbox.h"
#include "unit.h"

enum {
    LANES = 5,
    LINES = 200000,
};

static struct outbox outbox_of(size_t lanes, struct outbox_limits limits)
{
    struct outbox outbox = {.limits = limits};

    outbox_widen(&outbox, lanes);
    return outbox;
}

static void add_line(struct outbox *outbox, int64_t line, int32_t partition)
{
    const struct record record = {.value = SLICE("four")};

    outbox_add(outbox, &record, &(struct origin){line, record.value}, partition, 0);
}

/* Returns how many records the batch had. */
static size_t send_and_settle(struct outbox *outbox, size_t lane, enum fate fate)
{
    lane_start_batch(outbox, &outbox->lanes[lane]);

    size_t count = outbox->lanes[lane].oldest->count;
    lane_settle_batch(outbox, &outbox->lanes[lane], fate);
    return count;
}

TEST(a_batch_keeps_to_both_limits_even_if_they_fall_but_holds_one_record)
{
    struct outbox outbox = outbox_of(1, (struct outbox_limits){10000, 0, 4, 1000});

    for (int line = 1; line <= 8; line++)
        add_line(&outbox, line, 0);

    size_t size = batch_first(outbox.lanes->oldest)->size;
    assert_int_equal(send_and_settle(&outbox, 0, FATE_DELIVERED), 4);
    outbox.limits.batch_bytes = 3 * size - 1;
    assert_int_equal(send_and_settle(&outbox, 0, FATE_DELIVERED), 2);
    outbox.limits.batch_bytes = 1;
    assert_int_equal(send_and_settle(&outbox, 0, FATE_DELIVERED), 1);
    assert_int_equal(batch_first(outbox.lanes->oldest)->line, 8);
    outbox_free(&outbox);
}

TEST(a_batch_that_is_out_takes_no_more_records)
{
    struct outbox outbox = outbox_of(1, (struct outbox_limits){10000, 0, 2, 1000});

    add_line(&outbox, 1, 0);
    assert_false(lane_has_full_batch(&outbox, outbox.lanes));
    lane_start_batch(&outbox, outbox.lanes);
    add_line(&outbox, 2, 0);
    add_line(&outbox, 3, 0);
    lane_settle_batch(&outbox, outbox.lanes, FATE_DELIVERED);
    assert_int_equal(outbox.tally.delivered, 1);
    assert_true(lane_has_full_batch(&outbox, outbox.lanes));
    outbox_free(&outbox);
}

static void note_line(void *lines, const struct origin *origin)
{
    assert_true(slice_equal(origin->source, SLICE("four")));
    *(int64_t *)lines = 10 * *(int64_t *)lines + origin->line;
}

TEST(misses_are_reported_in_input_order_once_nothing_older_is_out)
{
    struct outbox outbox = outbox_of(2, (struct outbox_limits){10000, 5, 1, 1000});
    const int32_t lanes[] = {1, 0, NO_LANE, 1, 0};
    int64_t reported = 0;

    for (int line = 1; line <= 5; line++)
        add_line(&outbox, line, lanes[line - 1]);
    assert_true(outbox_is_full(&outbox));
    send_and_settle(&outbox, 1, FATE_DELIVERED);
    send_and_settle(&outbox, 1, FATE_DELIVERED);
    outbox_retire(&outbox, note_line, &reported);
    assert_int_equal(reported, 0);

    lane_start_batch(&outbox, &outbox.lanes[0]);

    const struct outgoing *unanswered = batch_first(outbox.lanes[0].oldest);
    lane_abandon(&outbox, &outbox.lanes[0]);
    outbox_retire(&outbox, note_line, &reported);
    assert_int_equal(reported, 235);
    assert_memory_equal(&outbox.tally, (&(struct tally){2, 2, 1, .first_gap = 2, 1}),
                        sizeof outbox.tally);
    assert_int_equal(outbox.count, 0);
    assert_int_equal(unanswered->line, 2);
    outbox_free(&outbox);
}

static bool is_poison(int64_t line)
{
    return line % 997 == 0;
}

/* A broker that refuses any batch with a poisoned line in it. Returns how many lines it stored. */
static size_t answer(struct outbox *outbox, struct lane *lane, int64_t *newest_stored)
{
    const struct batch *batch = lane->oldest;
    size_t count = batch->count;

    for (const struct outgoing *each = batch_first(batch); each; each = batch_next(batch, each)) {
        if (!is_poison(each->line))
            continue;
        if (count > 1)
            lane_return_batch(lane, true);
        else
            lane_settle_batch(outbox, lane, FATE_FAILED);
        return 0;
    }
    for (const struct outgoing *each = batch_first(batch); each; each = batch_next(batch, each)) {
        assert_true(each->line > *newest_stored);
        *newest_stored = each->line;
    }
    lane_settle_batch(outbox, lane, FATE_DELIVERED);
    return count;
}

static void expect_next_poison(void *outbox, const struct origin *origin)
{
    assert_int_equal(origin->line, 997 * ((struct outbox *)outbox)->tally.failed);
}

TEST(halving_fails_exactly_the_poisoned_lines_and_keeps_order)
{
    struct outbox outbox = outbox_of(LANES, (struct outbox_limits){1000000, 0, 1000});
    int64_t newest_stored[LANES] = {0};
    int64_t line = 0;
    size_t stored = 0;

    while (line < LINES || outbox.count) {
        size_t turn = random_below(LANES);
        struct lane *lane = &outbox.lanes[turn];

        outbox.limits.batch_bytes = random_below(100000);
        for (size_t more = random_below(200); more && line < LINES && !outbox_is_full(&outbox);
             more--)
            add_line(&outbox, ++line, (int32_t)random_below(LANES));
        if (lane->out) {
            stored += answer(&outbox, lane, &newest_stored[turn]);
        } else if (lane->oldest) {
            lane_start_batch(&outbox, lane);
            assert_true(lane->oldest->count >= 1 && lane->oldest->count <= lane->most);
            assert_true(lane->oldest->count == 1 ||
                        lane->oldest->bytes <= outbox.limits.batch_bytes);
        }
        outbox_retire(&outbox, expect_next_poison, &outbox);
    }
    assert_int_equal(outbox.tally.failed, LINES / 997);
    assert_int_equal(outbox.tally.delivered, LINES - LINES / 997);
    assert_int_equal(outbox.tally.delivered, stored);
    assert_int_equal(outbox.tally.delivered_before_gap, 996);
    assert_int_equal(outbox.memory, 0);
    outbox_free(&outbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_keeps_to_both_limits_even_if_they_fall_but_holds_one_record),
        cmocka_unit_test(a_batch_that_is_out_takes_no_more_records),
        cmocka_unit_test(misses_are_reported_in_input_order_once_nothing_older_is_out),
        cmocka_unit_test(halving_fails_exactly_the_poisoned_lines_and_keeps_order),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
