/* Lines to keys, values and headers. */
#include "codec/line_reader.h"
#include "record_text.h"

static struct error err;

/* The record, "blank", or the error. The properties have spaces between them. */
static const char *read_bytes(const char *properties, struct slice line)
{
    struct strings words = text_split(&test_arena, properties, ' ');
    struct pairs pairs = {0};
    struct line_reader reader;
    struct record record = {0};
    enum reading reading = READ_BAD;

    for_each (word, &words) {
        const char *equals = strchr(*word, '=');

        if (equals)
            pairs_set(&test_arena, &pairs, arena_copy(&test_arena, slice_between(*word, equals)),
                      equals + 1);
    }
    if (line_reader_init(&reader, &pairs, &err))
        reading = line_reader_read(&reader, line, 7, &test_arena, &record, &err);
    line_reader_free(&reader);
    if (reading == READ_BAD)
        return err.what;
    return reading == READ_BLANK ? "blank" : record_text(&record);
}

static void check(const char *properties, const char *line, const char *expected)
{
    assert_string_equal(read_bytes(properties, slice_of(line)), expected);
}

TEST(a_key_ends_at_the_first_separator)
{
    check("", "a\tb", "null='a\\x09b'");
    check("parse.key=true", "a\tb\tc", "'a'='b\\x09c'");
    check("parse.key=TRUE key.separator=::", ":a::", "':a'=''");
    check("parse.key=true key.separator=", "ab", "''='ab'");
    check("parse.key=true key.separator=: null.marker=NIL", "NIL:NIL", "null=null");
}

TEST(a_line_without_its_separator_says_why)
{
    check("parse.key=true", "a,b", "No key separator found on line number 7: 'a,b'");
    assert_non_null(strstr(err.hint, "key.separator=,"));
    check("parse.key=true key.separator=\\t", "a\tb",
          "No key separator found on line number 7: 'a\tb'");
    assert_non_null(strstr(err.hint, "backslash"));
    check("parse.key=true ignore.error=true", "ab", "null='ab'");
}

TEST(an_empty_line_is_skipped_only_where_it_cannot_be_read)
{
    check("", "", "null=''");
    check("parse.key=true", "", "blank");
    check("parse.headers=true", "  ", "blank");
    check("parse.key=true ignore.error=true", "", "null=''");
}

TEST(headers_are_split_as_java_splits)
{
    check("parse.headers=true", "a:1,a:b:c,:,,\tv", "null='v' 'a':'1' 'a':'b:c' '':''");
    check("parse.headers=true", ",,\tv", "null='v'");
    check("parse.headers=true", "\tv", "No header key separator found in pair '' on line number 7");
    check("parse.headers=true ignore.error=true", ",a\tv", "null='v' '':null 'a':null");
    check("parse.headers=true null.marker=N", "N\tv", "null='v'");
    check("parse.headers=true headers.separator=[;,]+", "a:1;,b:2\tv", "null='v' 'a':'1' 'b':'2'");
    check("parse.headers=true headers.separator=| ignore.error=true", "a|\tv",
          "null='v' 'a':null '|':null");
}

TEST(marks_must_differ)
{
    check("headers.separator=:", "",
          "headers.separator and headers.key.separator may not be equal");
    check("null.marker=,", "", "null.marker and headers.separator may not be equal");
}

TEST(too_many_headers_are_refused)
{
    struct buffer line = {0};

    for (int i = 0; i <= READER_MAX_HEADERS; i++)
        buffer_add_text(&line, "a:1,");
    buffer_add_text(&line, "\tv");
    check("parse.headers=true", buffer_finish(&line, &test_arena),
          "line number 7 has more than 10000 headers");
}

static void add_or_mark(struct buffer *line, struct slice field, const char *after)
{
    buffer_add(line, field.data ? field : SLICE("NIL"));
    buffer_add_text(line, after);
}

TEST(any_record_that_is_written_as_a_line_is_read_back)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct record record = random_record(SLICE("ab\0\xff ="));
        struct buffer line = {0};

        for (size_t i = 0; i < record.header_count; i++) {
            add_or_mark(&line, record.headers[i].key, ":");
            add_or_mark(&line, record.headers[i].value, ",");
        }
        buffer_add_text(&line, record.header_count ? "\t" : "NIL\t");
        add_or_mark(&line, record.key, "\t");
        add_or_mark(&line, record.value, "");
        assert_string_equal(
            read_bytes("parse.headers=true parse.key=true null.marker=NIL", buffer_slice(&line)),
            record_text(&record));
        buffer_free(&line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_ends_at_the_first_separator),
        cmocka_unit_test(a_line_without_its_separator_says_why),
        cmocka_unit_test(an_empty_line_is_skipped_only_where_it_cannot_be_read),
        cmocka_unit_test(headers_are_split_as_java_splits),
        cmocka_unit_test(marks_must_differ),
        cmocka_unit_test(too_many_headers_are_refused),
        cmocka_unit_test(any_record_that_is_written_as_a_line_is_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
