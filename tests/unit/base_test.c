#include "unit.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/regex.h"
#include "base/text.h"
#include "base/timestamp.h"

static int64_t known(struct number number)
{
    assert_true(number.known);
    return number.value;
}

TEST(numbers_print_as_printf_does_and_parse_back)
{
    for (int round = 0; round < ROUNDS; round++) {
        int64_t value = round < 2 ? INT64_MIN + (round ? INT64_MAX : 0)
                                  : (int64_t)random_bits() / (INT64_C(1) << random_below(63));
        struct buffer out = {0};

        buffer_add_int(&out, value);
        const char *text = buffer_finish(&out, &test_arena);
        assert_string_equal(text, arena_printf(&test_arena, "%" PRId64, value));
        assert_int_equal(known(number_parse(slice_of(text))), value);
    }
}

TEST(malformed_numbers_are_absent)
{
    for (const char *const *text =
             (const char *const[]){"", "-", "1 ", " 1", "1.0", "0x1", "9223372036854775808", NULL};
         *text; text++)
        assert_false(number_parse(slice_of(*text)).known);
}

TEST(lists_grow_sort_and_find)
{
    struct strings names = {0};
    const char *present = "7";
    const char *absent = "x";

    for (int i = 0; i < 1000; i++)
        *list_add(&test_arena, &names) = arena_printf(&test_arena, "%d", i % 10);
    list_sort_unique(&names, compare_names);
    assert_string_equal(text_join(&test_arena, &names, ""), "0123456789");
    assert_ptr_equal(list_find(&names, &present, compare_names), &names.items[7]);
    assert_null(list_find(&names, &absent, compare_names));
}

TEST(base64_comes_back_whole)
{
    struct buffer bytes = {0};

    for (int round = 0; round < ROUNDS; round++) {
        struct slice original = random_bytes(40, (struct slice){0});
        struct buffer text = {0};

        bytes.size = 0;
        base64_encode(&text, original);
        assert_true(base64_decode(&bytes, buffer_slice(&text)));
        assert_true(slice_equal(buffer_slice(&bytes), original));
        buffer_free(&text);
    }
    assert_false(base64_decode(&bytes, SLICE("QQ")));
    assert_false(base64_decode(&bytes, SLICE("Q=Q=")));
    assert_false(base64_decode(&bytes, SLICE("Q!Q=")));
    buffer_free(&bytes);
}

TEST(utf8_is_strict)
{
    assert_true(text_is_utf8(SLICE("a\0\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80")));
    assert_false(text_is_utf8(SLICE("\xc0\x80")));
    assert_false(text_is_utf8(SLICE("\xed\xa0\x80")));
    assert_false(text_is_utf8(SLICE("\xf4\x90\x80\x80")));
    assert_false(text_is_utf8(SLICE("\xe2\x82")));
    assert_int_equal(text_length(SLICE("\xc3\xa9\xf0\x9f\x98\x80")), 3);
}

TEST(visible_text_has_no_control_characters)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct buffer out = {0};

        text_add_visible(&out, random_bytes(20, (struct slice){0}));
        assert_true(text_is_utf8(buffer_slice(&out)));
        for (size_t i = 0; i < out.size; i++)
            assert_true((unsigned char)out.data[i] >= ' ' && out.data[i] != 0x7f);
        buffer_free(&out);
    }
}

TEST(a_shell_reads_a_quoted_word_back)
{
    struct buffer script = {0};
    struct buffer expected = {0};
    char path[] = "/tmp/ktools-words-XXXXXX";
    int fd = mkstemp(path);

    buffer_add_text(&script, "printf '<%s>'");
    for (int round = 0; round < 300; round++) {
        const char *word = random_bytes(8, SLICE("a1 '\"\\$`(){}*?~#;&|<>=!\n\t\x1b\xc3\xa9")).data;

        buffer_printf(&script, " %s", text_shell_word(&test_arena, word));
        buffer_printf(&expected, "<%s>", word);
    }
    assert_true(file_write(fd, buffer_slice(&script)));

    /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the shell is the judge. */
    FILE *shell = popen(arena_printf(&test_arena, "bash %s", path), "r");
    char *actual = arena_alloc(&test_arena, expected.size + 2, 1);
    assert_int_equal(fread(actual, 1, expected.size + 1, shell), expected.size);
    assert_string_equal(actual, buffer_finish(&expected, &test_arena));
    pclose(shell);
    remove(path);
    buffer_free(&script);
}

TEST(suggestions_are_close)
{
    struct strings words = text_split(&test_arena, "partitions, topic, from-beginning", ',');

    assert_string_equal(text_nearest("partitons", &words), "partitions");
    assert_string_equal(text_nearest("from-begin", &words), "from-beginning");
    assert_null(text_nearest("colour", &words));
}

TEST(times_come_back_from_their_text)
{
    for (int round = 0; round < ROUNDS; round++) {
        int64_t time = (int64_t)random_below(253402300800000);

        assert_int_equal(known(timestamp_parse_iso(timestamp_text(&test_arena, time))), time);
    }
}

TEST(times_take_zones_ages_and_epochs)
{
    struct error err;
    int64_t time;

    assert_int_equal(known(timestamp_parse_iso("1970-01-02")), 86400000);
    assert_int_equal(known(timestamp_parse_iso("1970-01-01 02:00:00.5+01:30")), 1800500);
    assert_int_equal(known(timestamp_parse_iso("1970-01-01T00:00-0100")), 3600000);
    assert_false(timestamp_parse_iso("2023-02-29").known);
    assert_false(timestamp_parse_iso("2023-01-01T24:00").known);
    assert_false(timestamp_parse_iso("01-02-2023").known);

    assert_true(timestamp_parse("--since", "1h30m5ms", 10000000, &time, &err));
    assert_int_equal(time, 4599995);
    assert_false(timestamp_parse("--since", "1700000000", 0, &time, &err));
    assert_false(timestamp_parse("--since", "99999999999999999d", 0, &time, &err));
}

TEST(durations)
{
    assert_int_equal(known(duration_parse_iso("P1DT2H3M4.5S")), 93784500);
    assert_int_equal(known(duration_parse_iso("-pt1m")), -60000);
    assert_false(duration_parse_iso("P1DT").known);
    assert_false(duration_parse_iso("P1M").known);
    assert_string_equal(duration_text(&test_arena, 200000), "3m20s");
    assert_string_equal(duration_text(&test_arena, 250), "250ms");
}

TEST(patterns_take_any_bytes_and_give_up_on_a_blow_up)
{
    struct error err;
    struct regex *whole = regex_compile("a|ab", REGEX_WHOLE, &err);
    struct regex *costly = regex_compile("(a+)+$", REGEX_ANYWHERE, &err);

    assert_int_equal(regex_search(whole, SLICE("ab"), NULL), REGEX_MATCH);
    assert_int_equal(regex_search(whole, SLICE("abc"), NULL), REGEX_NO_MATCH);
    assert_int_equal(regex_search(costly, SLICE("\xff\0a"), NULL), REGEX_MATCH);
    assert_int_equal(
        regex_search(costly, SLICE("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"), NULL),
        REGEX_TOO_COSTLY);
    regex_free(whole);
    regex_free(costly);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_print_as_printf_does_and_parse_back),
        cmocka_unit_test(malformed_numbers_are_absent),
        cmocka_unit_test(lists_grow_sort_and_find),
        cmocka_unit_test(base64_comes_back_whole),
        cmocka_unit_test(utf8_is_strict),
        cmocka_unit_test(visible_text_has_no_control_characters),
        cmocka_unit_test(a_shell_reads_a_quoted_word_back),
        cmocka_unit_test(suggestions_are_close),
        cmocka_unit_test(times_come_back_from_their_text),
        cmocka_unit_test(times_take_zones_ages_and_epochs),
        cmocka_unit_test(durations),
        cmocka_unit_test(patterns_take_any_bytes_and_give_up_on_a_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
