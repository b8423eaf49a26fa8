#include "unit.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"
#include "cluster/consumer/spool.h"
#include "codec/java_text.h"
#include "model/tail.h"

enum {
    LANES = 4,
    LONGEST_LANE = 700,
};

TEST(a_double_comes_back_from_its_java_text)
{
    for (int round = 0; round < ROUNDS; round++) {
        union {
            uint64_t bits;
            double value;
        } number = {random_bits()};
        struct buffer out = {0};

        if (round % 2)
            number.value = (double)random_below(100000000) / pow(10, (double)random_below(14));
        java_add_double(&out, number.value);
        const char *text = buffer_finish(&out, &test_arena);
        bool plain = number.value == 0 || (fabs(number.value) >= 1e-3 && fabs(number.value) < 1e7);
        assert_true(isnan(number.value) ||
                    (strtod(text, NULL) == number.value && plain == !strchr(text, 'E')));
    }
}

TEST(decoded_text_is_utf8_and_utf8_is_unchanged)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct slice bytes = random_bytes(6, SLICE("a\xc3\xa9\xe2\x82\xf0\x9f\xed\xa0"));
        struct buffer out = {0};

        java_add_utf8(&out, bytes);
        assert_true(text_is_utf8(buffer_slice(&out)));
        assert_int_equal(slice_equal(buffer_slice(&out), bytes), text_is_utf8(bytes));
        buffer_free(&out);
    }
}

/* A timestamp for each offset; negative where the record is no match. */
struct log {
    int64_t timestamps[LANES][LONGEST_LANE];
    int64_t ends[LANES];
};

static const char *label(size_t lane, int64_t offset)
{
    return arena_printf(&test_arena, "%zu@%d ", lane, (int)offset);
}

/* The rule, with the whole log at hand. */
static const char *newest_by_the_rule(struct log log, int64_t wanted)
{
    const char *newest = "";

    for (; wanted > 0; wanted--) {
        size_t best = LANES;

        for (size_t lane = 0; lane < LANES; lane++) {
            while (log.ends[lane] > 0 && log.timestamps[lane][log.ends[lane] - 1] < 0)
                log.ends[lane]--;
            if (log.ends[lane] > 0 &&
                (best == LANES || log.timestamps[lane][log.ends[lane] - 1] >=
                                      log.timestamps[best][log.ends[best] - 1]))
                best = lane;
        }
        if (best < LANES)
            newest = arena_printf(&test_arena, "%s%s", label(best, --log.ends[best]), newest);
    }
    return newest;
}

static const char *newest_by_windows(const struct log *log, int64_t wanted)
{
    struct tail_lane lanes[LANES] = {0};
    struct tail tail = {.lanes = lanes, .lane_count = LANES, .wanted = wanted};
    struct buffer newest = {0};

    for (size_t lane = 0; lane < LANES; lane++)
        lanes[lane].from = lanes[lane].to = log->ends[lane];
    while (tail_plan(&tail))
        for (size_t lane = 0; lane < LANES; lane++)
            for (int64_t offset = lanes[lane].from; offset < lanes[lane].to; offset++)
                if (log->timestamps[lane][offset] >= 0)
                    tail_add(&tail, &lanes[lane], log->timestamps[lane][offset],
                             slice_of(label(lane, offset)));
    for (struct slice text; tail_next(&tail, &text);)
        buffer_add(&newest, text);
    tail_free(&tail);
    return buffer_finish(&newest, &test_arena);
}

TEST(reading_back_in_windows_finds_the_same_tail)
{
    static struct log log;

    for (int round = 0; round < 100; round++) {
        int64_t wanted = (int64_t)random_below(round % 2 ? 300 : 5);

        for (size_t lane = 0; lane < LANES; lane++) {
            size_t rarity = 1 + random_below(2) * random_below(300);

            log.ends[lane] = (int64_t)random_below(LONGEST_LANE);
            for (int64_t offset = 0; offset < log.ends[lane]; offset++)
                log.timestamps[lane][offset] =
                    random_below(rarity) ? -1 : offset + (int64_t)random_below(50);
        }
        assert_string_equal(newest_by_windows(&log, wanted), newest_by_the_rule(log, wanted));
    }
}

static void add_record(struct spool *spool, struct cursor *cursor, const char *text)
{
    buffer_add_text(&spool->text, text);
    cursor->next.offset++;
    spool_mark(spool, cursor, cursor->next);
}

TEST(a_revoked_partition_keeps_only_its_half_written_record_and_is_not_advanced)
{
    static struct spool spool;
    struct cursor kept = {.active = true};
    struct cursor revoked = {0};
    struct error err;
    char written[32] = "";

    spool.fd = memfd_create("spool", 0);
    add_record(&spool, &revoked, "r1 ");
    add_record(&spool, &kept, "k1 ");
    add_record(&spool, &revoked, "r2 ");
    add_record(&spool, &kept, "k2 ");
    spool.text_written = 1;

    assert_int_equal(spool_drop_inactive(&spool), 1);
    assert_int_equal(kept.written.offset, 0);
    assert_true(spool_write(&spool, &err) && spool_is_empty(&spool));
    assert_true(pread(spool.fd, written, sizeof written - 1, 0) > 0);
    assert_string_equal(written, "1 k1 k2 ");
    assert_int_equal(kept.written.offset, 2);
    assert_int_equal(revoked.written.offset, 0);
    buffer_free(&spool.text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_double_comes_back_from_its_java_text),
        cmocka_unit_test(decoded_text_is_utf8_and_utf8_is_unchanged),
        cmocka_unit_test(reading_back_in_windows_finds_the_same_tail),
        cmocka_unit_test(
            a_revoked_partition_keeps_only_its_half_written_record_and_is_not_advanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
