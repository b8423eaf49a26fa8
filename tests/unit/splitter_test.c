/* Where records end, however their bytes arrive. */
#include "base/buffer.h"
#include "codec/splitter.h"
#include "unit.h"

static const struct splitter lines = {.rule = SPLIT_LINES};

static struct splitter ending_with(struct slice delimiter)
{
    return (struct splitter){.rule = SPLIT_AT_DELIMITER, .delimiter = delimiter};
}

/* Each text in brackets. Bytes arrive up to `step` at a time, and `sources` gets what was cut. */
static const char *split_in_steps(struct splitter splitter, struct slice input, size_t step,
                                  enum supply supply, struct buffer *sources)
{
    struct buffer texts = {0};
    struct slice unread = {input.data, 0};

    while (supply != SUPPLY_ENDED) {
        size_t left = (size_t)(slice_end(input) - slice_end(unread));
        size_t more = 1 + random_below(step);

        unread.size += more < left ? more : left;
        if (!left)
            supply = SUPPLY_ENDED;
        for (struct piece piece; splitter_next(&splitter, &unread, supply, &piece);) {
            buffer_printf(&texts, "[%.*s]", (int)piece.text.size, piece.text.data);
            buffer_add(sources, piece.source);
        }
    }
    return buffer_finish(&texts, &test_arena);
}

static const char *split(struct splitter splitter, struct slice input)
{
    struct buffer sources = {0};
    const char *texts = split_in_steps(splitter, input, SIZE_MAX, SUPPLY_FLOWING, &sources);

    buffer_free(&sources);
    return texts;
}

TEST(lines_end_as_in_java)
{
    assert_string_equal(split(lines, SLICE("a\n\nb\r\nc\rd\ne")), "[a][][b][c][d][e]");
    assert_string_equal(split(lines, SLICE("\n\r\r\na\r")), "[][][][a]");
    assert_string_equal(split(lines, SLICE("")), "");
}

TEST(a_delimiter_leaves_other_bytes_alone)
{
    assert_string_equal(split(ending_with(SLICE("--")), SLICE("a\r\n----b---")), "[a\r\n][][b][-]");
    assert_string_equal(split(ending_with(SLICE("\0")), SLICE("a\0b\0")), "[a][b]");
}

TEST(a_whole_stream_is_one_record_even_if_empty)
{
    const struct splitter whole = {.rule = SPLIT_NOWHERE};

    assert_string_equal(split(whole, SLICE("a\nb\n")), "[a\nb\n]");
    assert_string_equal(split(whole, SLICE("")), "[]");
}

TEST(a_last_cr_waits_only_while_more_is_coming)
{
    struct splitter splitter = lines;
    struct slice unread = SLICE("a\r");
    struct piece piece;

    assert_false(splitter_next(&splitter, &unread, SUPPLY_FLOWING, &piece));
    assert_true(splitter_next(&splitter, &unread, SUPPLY_IDLE, &piece));
    unread = SLICE("\nb\n");
    assert_true(splitter_next(&splitter, &unread, SUPPLY_IDLE, &piece));
    assert_true(slice_equal(piece.text, SLICE("b")));
}

TEST(discarding_keeps_the_start_of_a_delimiter)
{
    struct splitter splitter = ending_with(SLICE("END"));
    struct slice unread = {"a long lineENDnext", strlen("a long lineEN")};
    struct piece piece;

    assert_false(splitter_next(&splitter, &unread, SUPPLY_FLOWING, &piece));
    splitter_discard(&splitter, &unread);
    assert_true(unread.size <= 4);
    unread.size += strlen("Dnext");
    assert_true(splitter_next(&splitter, &unread, SUPPLY_FLOWING, &piece));
    assert_true(slice_equal(unread, SLICE("next")));
}

TEST(the_size_of_reads_changes_nothing)
{
    const struct splitter splitters[] = {lines, ending_with(SLICE("aba")),
                                         ending_with(SLICE("\r"))};

    for (size_t round = 0; round < 3 * ROUNDS; round++) {
        struct splitter splitter = splitters[round % 3];
        struct slice input = random_bytes(40, SLICE("ab\r\n"));
        const char *expected = split(splitter, input);
        struct buffer sources = {0};

        assert_string_equal(split_in_steps(splitter, input, 4, SUPPLY_FLOWING, &sources), expected);
        assert_true(slice_equal(buffer_slice(&sources), input));
        assert_string_equal(split_in_steps(splitter, input, 4, SUPPLY_IDLE, &sources), expected);
        buffer_free(&sources);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_end_as_in_java),
        cmocka_unit_test(a_delimiter_leaves_other_bytes_alone),
        cmocka_unit_test(a_whole_stream_is_one_record_even_if_empty),
        cmocka_unit_test(a_last_cr_waits_only_while_more_is_coming),
        cmocka_unit_test(discarding_keeps_the_start_of_a_delimiter),
        cmocka_unit_test(the_size_of_reads_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
