/* JSON objects to records. */
#include "codec/json_out.h"
#include "codec/json_reader.h"
#include "record_text.h"

static struct error err;
static struct record record;

/* The record, "blank", or the error's cause. */
static const char *read_json(bool keep, const char *line)
{
    const struct json_reader reader = {keep, keep};
    enum reading reading = json_reader_read(&reader, slice_of(line), 1, &test_arena, &record, &err);

    if (reading == READ_BAD)
        return err.cause;
    return reading == READ_BLANK ? "blank" : record_text(&record);
}

static void check_refused(const char *line, const char *cause)
{
    const char *said = read_json(true, line);

    assert_ptr_equal(said, err.cause);
    if (!strstr(said, cause))
        fail_msg("%s: expected \"%s\" in \"%s\"", line, cause, said);
}

TEST(only_the_value_is_required)
{
    assert_string_equal(read_json(true, "{\"value\":null}"), "null=null");
    assert_string_equal(read_json(true, " {\"key\":\"\",\"value\":\"a\\u0000\"} "), "''='a\\x00'");
    assert_string_equal(read_json(true, "{\"key_base64\":\"\",\"value_base64\":\"/w==\"}"),
                        "''='\\xff'");
    assert_string_equal(read_json(true, " \t"), "blank");
}

TEST(partition_and_timestamp_count_only_when_kept)
{
    const char *line =
        "{\"value\":\"\",\"partition\":3,\"timestamp\":5,\"topic\":\"t\",\"offset\":1}";

    assert_string_equal(read_json(false, line), "null=''");
    assert_false(record.partition.known || record.timestamp.known);
    read_json(true, line);
    assert_int_equal(number_or(record.partition, 0), 3);
    assert_int_equal(number_or(record.timestamp, 0), 5);
    read_json(true, "{\"value\":\"\",\"partition\":null,\"timestamp\":null}");
    assert_false(record.partition.known);
    assert_int_equal(number_or(record.timestamp, 0), -1);
}

TEST(what_would_lose_or_change_data_is_refused)
{
    check_refused("{\"key\":\"k\"}", "\"value\" is missing");
    check_refused("{\"Key\":\"k\",\"value\":\"v\"}", "\"Key\"");
    check_refused("{\"value\":1.10}", "string or null");
    check_refused("{\"value\":\"a\",\"value\":\"b\"}", "duplicate");
    check_refused("{\"value\":\"a\",\"value_base64\":\"Yg==\"}", "both");
    check_refused("{\"value_base64\":\"a!\"}", "not base64");
    check_refused("{\"value\":\"\\ud800\"}", "invalid Unicode");
    check_refused("{\"value\":\"a\"}{\"value\":\"b\"}", "end of file expected");
    check_refused("[]", "must be an object");
    check_refused("{\"value\":\"\",\"headers\":{\"a\":\"b\"}}", "must be an array");
    check_refused("{\"value\":\"\",\"headers\":[{\"value\":\"b\"}]}", "must have a key");
    check_refused("{\"value\":\"\",\"partition\":-1}", "whole number");
    check_refused("{\"value\":\"\",\"timestamp\":\"5\"}", "whole number");
}

static const char *repeated(const char *start, const char *item, int count, const char *end)
{
    struct buffer line = {0};

    buffer_add_text(&line, start);
    for (int i = 0; i < count; i++)
        buffer_add_text(&line, item);
    buffer_add_text(&line, end);
    return buffer_finish(&line, &test_arena);
}

TEST(size_and_depth_are_limited)
{
    const char *start = "{\"value\":\"\",\"headers\":[{\"key\":\"a\",\"value\":\"b\"}";
    const char *header = ",{\"key\":\"a\",\"value\":\"b\"}";

    assert_ptr_not_equal(read_json(true, repeated(start, header, READER_MAX_HEADERS - 1, "]}")),
                         err.cause);
    assert_int_equal(record.header_count, READER_MAX_HEADERS);
    check_refused(repeated(start, header, READER_MAX_HEADERS, "]}"), "more than 10000 headers");
    check_refused(repeated("[", "{},", 1000000, "{}]"), "more parts");
    check_refused(repeated("", "[", 1000000, ""), "depth");
}

TEST(whatever_kconsume_writes_is_read_back)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct record written =
            random_record(round % 2 ? SLICE("a\0\"\\\n\x7f") : (struct slice){0});
        struct buffer line = {0};

        written.topic = SLICE("t");
        written.partition = number_of(round);
        written.timestamp = number_of(1000L * round);
        json_out_record(&written, &line);
        assert_string_equal(read_json(true, buffer_finish(&line, &test_arena)),
                            record_text(&written));
        assert_int_equal(record.partition.value, round);
        assert_int_equal(record.timestamp.value, 1000L * round);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_value_is_required),
        cmocka_unit_test(partition_and_timestamp_count_only_when_kept),
        cmocka_unit_test(what_would_lose_or_change_data_is_refused),
        cmocka_unit_test(size_and_depth_are_limited),
        cmocka_unit_test(whatever_kconsume_writes_is_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
