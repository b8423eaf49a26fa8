#include "unit.h"

#include <jansson.h>

#include "base/base64.h"
#include "base/text.h"
#include "codec/json_out.h"
#include "output/table.h"

static const char *text_of(struct buffer *buffer)
{
    return buffer_finish(buffer, &test_arena);
}

/* Mostly text, so that both the string and the base64 form are common. */
static struct slice random_field(void)
{
    if (random_below(8) == 0)
        return (struct slice){0};
    return random_bytes(50, random_below(2) ? SLICE("abcdefghijklmnop \"\\\n\0\x7f")
                                            : SLICE("abcdefgh\xc2\x85\xa9"));
}

static void assert_member(const json_t *object, const char *name, struct slice expected)
{
    const json_t *text = json_object_get(object, name);
    const json_t *encoded = json_object_get(object, arena_printf(&test_arena, "%s_base64", name));
    struct buffer decoded = {0};

    if (text_is_utf8(expected)) {
        assert_true(text && !encoded);
        assert_true(slice_equal((struct slice){json_string_value(text), json_string_length(text)},
                                expected));
    } else {
        assert_true(!text && base64_decode(&decoded, slice_of(json_string_value(encoded))));
        assert_true(slice_equal(buffer_slice(&decoded), expected));
    }
    buffer_free(&decoded);
}

TEST(another_parser_gets_a_record_back_from_its_json)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct header header = {SLICE("name"), random_field()};
        struct record record = {.key = random_field(),
                                .value = random_field(),
                                .headers = &header,
                                .header_count = 1,
                                .topic = SLICE("t")};
        struct buffer line = {0};

        json_out_record(&record, &line);
        assert_ptr_equal(memchr(line.data, '\n', line.size), line.data + line.size - 1);

        json_t *object = json_loadb(line.data, line.size, JSON_ALLOW_NUL, NULL);
        assert_member(object, "key", record.key);
        assert_member(object, "value", record.value);
        assert_member(json_array_get(json_object_get(object, "headers"), 0), "value", header.value);
        json_decref(object);
        buffer_free(&line);
    }
}

struct row {
    const char *name;
    struct number lag;
    int32_t extra;
};

#define CELL(member) TABLE_CELL(struct row, member)

static const struct column columns[] = {
    {.title = "NAME", .key = "name", CELL(name), .width = 4, .grows = true},
    {.title = "EXTRA", .key = "extra", CELL(extra), .only = 1},
    {.title = "LAG", .key = "lag", CELL(lag)},
    {0},
};
static const struct row rows[] = {{"\xc3\xa9\x1b\xff", {true, -5}, 1}, {NULL, {false}, 2}};
static const struct table table = {
    .columns = columns, .rows = rows, .count = 2, .row_size = sizeof *rows};

TEST(a_table_pads_by_characters_and_escapes_on_a_terminal)
{
    struct output pipe = {0};
    struct output terminal = {.terminal = true};

    table_print(&pipe, &table);
    assert_string_equal(text_of(&pipe.text), "NAME LAG\n\xc3\xa9\x1b\xff -5\n-    -\n");
    table_print(&terminal, &table);
    assert_string_equal(text_of(&terminal.text),
                        "NAME      LAG\n\xc3\xa9\\x1b\\xff -5\n-         -\n");
}

TEST(the_same_table_as_json)
{
    struct buffer out = {0};

    table_json(&(struct json){.out = &out}, NULL, &table);
    assert_string_equal(
        text_of(&out),
        "[{\"name\":\"\xc3\xa9\\u001B\xef\xbf\xbd\",\"lag\":-5},{\"name\":null,\"lag\":null}]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_parser_gets_a_record_back_from_its_json),
        cmocka_unit_test(a_table_pads_by_characters_and_escapes_on_a_terminal),
        cmocka_unit_test(the_same_table_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
