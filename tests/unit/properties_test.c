#include "settings/properties.h"

#include "base/text.h"
#include "unit.h"

static struct setting_list parse(struct slice text)
{
    struct setting_list entries = {0};
    struct error err = {0};

    if (!properties_parse(&test_arena, "f", text, &entries, &err))
        fail_msg("%s", err.what);
    return entries;
}

/* As "[key][value]" for each entry. */
static const char *read_back(const char *text)
{
    struct setting_list entries = parse(slice_of(text));
    struct buffer out = {0};

    for_each (entry, &entries)
        buffer_printf(&out, "[%s][%s]", entry->key, entry->value);
    return buffer_finish(&out, &test_arena);
}

static const char *refusal(struct slice text)
{
    struct setting_list entries = {0};
    struct error err = {0};

    assert_false(properties_parse(&test_arena, "f", text, &entries, &err));
    return arena_strdup(&test_arena, err.what);
}

TEST(separators)
{
    assert_string_equal(read_back("a=1\nb:2\nc 3\n \td \t= \t4 \ne\nf==\n=g"),
                        "[a][1][b][2][c][3][d][4 ][e][][f][=][][g]");
}

TEST(comments_are_whole_lines_and_never_continue)
{
    assert_string_equal(read_back("# a=1\\\nb=2 # c\n  ! d\ne=\\\n#f"), "[b][2 # c][e][#f]");
}

TEST(continuations)
{
    assert_string_equal(read_back("a=1\\\r\n  2\\\\\rb=3\\\n\nc=4\\"), "[a][12\\][b][3][c][4]");
}

TEST(escapes_and_latin_1)
{
    assert_string_equal(read_back("a\\ \\=b=\\t\\n\\q\\u00E9\xe9\\ud83d\\ude00\\ud83d."),
                        "[a =b][\t\nqéé😀?.]");
}

TEST(errors_name_the_line)
{
    assert_true(
        text_starts_with(refusal(SLICE("a=\\\n1\r\n\rb=C:\\users")), "f, line 4: \\u must"));
    assert_true(text_starts_with(refusal(SLICE("a=\\u0000")), "f, line 1: \\u must"));
    assert_string_equal(refusal(SLICE("\na\0=\0")), "f, line 2: there is a NUL byte");
}

TEST(the_number_of_entries_is_limited)
{
    struct buffer text = {0};

    for (int i = 0; i < PROPERTIES_MAX_COUNT; i++)
        buffer_add_text(&text, "a=1\n");
    assert_int_equal(parse(buffer_slice(&text)).count, PROPERTIES_MAX_COUNT);
    buffer_add_text(&text, "b");
    assert_string_equal(refusal(buffer_slice(&text)), "f has more than 5000 properties");
    buffer_free(&text);
}

static const char *pick(const char *const choices[static 3])
{
    return choices[random_below(3)];
}

static void write_escaped(struct buffer *out, const char *text, const char *line_end)
{
    for (; *text; text++) {
        if (strchr("\r\n", *text) || random_below(4) == 0)
            buffer_printf(out, "\\u%04x", *text);
        else
            buffer_printf(out, "%s%c", strchr(" \t=:#!\\", *text) ? "\\" : "", *text);
        if (text[1] && random_below(5) == 0)
            buffer_printf(out, "\\%s \t", line_end);
    }
}

TEST(whatever_is_written_in_any_style_is_read_back)
{
    const struct slice alphabet = SLICE("aun09 \t\r\n=:#!\\\"");

    for (int round = 0; round < ROUNDS; round++) {
        const char *key = arena_printf(&test_arena, "%sk", random_bytes(6, alphabet).data);
        const char *value = random_bytes(12, alphabet).data;
        const char *line_end = pick((const char *[]){"\n", "\r\n", "\r"});
        struct buffer text = {0};

        buffer_printf(&text, "%s%s", pick((const char *[]){"", "# x\\", " \t"}), line_end);
        write_escaped(&text, key, line_end);
        buffer_add_text(&text, pick((const char *[]){"=", " : ", "\t"}));
        write_escaped(&text, value, line_end);

        struct setting_list entries = parse(buffer_slice(&text));
        assert_int_equal(entries.count, 1);
        assert_string_equal(entries.items[0].key, key);
        assert_string_equal(entries.items[0].value, value);
        assert_string_equal(entries.items[0].origin, "f, line 2");
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators),
        cmocka_unit_test(comments_are_whole_lines_and_never_continue),
        cmocka_unit_test(continuations),
        cmocka_unit_test(escapes_and_latin_1),
        cmocka_unit_test(errors_name_the_line),
        cmocka_unit_test(the_number_of_entries_is_limited),
        cmocka_unit_test(whatever_is_written_in_any_style_is_read_back),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
