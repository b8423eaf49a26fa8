#include "settings/jaas.h"

#include "base/memory.h"
#include "base/text.h"
#include "unit.h"

static struct error err;

static const char *password_in(const char *line)
{
    struct jaas_modules modules = {0};

    if (!jaas_parse_property(&test_arena, &(struct setting){"sasl.jaas.config", line}, &modules,
                             &err))
        return NULL;
    return setting_value(&modules.items[0].options, "password");
}

TEST(values_are_bare_or_quoted)
{
    assert_string_equal(password_in("M required password=a-b_c.$;"), "a-b_c.$");
    assert_string_equal(password_in("M Optional password = 'a\";//b' ;"), "a\";//b");
    assert_string_equal(password_in("M required password=\"\\t\\\"\\q\\101\\351\\400\";"),
                        "\t\"qAé 0");
}

TEST(comments_are_skipped_and_the_last_option_wins)
{
    assert_string_equal(password_in("/* ; */ M required password=a // ;\n password=b; // end"),
                        "b");
}

TEST(errors_give_the_cause_and_none_of_the_text)
{
    static const char *const cases[][2] = {
        {"M required password=\"hunter2\"", "semi-colon"},
        {"M required password=\"hunter2;", "quote is not closed"},
        {"M required password=\"a\"hunter2\";", "NAME=\"VALUE\""},
        {"M required hunter2;", "NAME=\"VALUE\""},
        {"M hunter2;", "'required'"},
        {"M required; hunter2", "one login module"},
        {"M required password=\"hunter2\\0\";", "\\0"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(password_in(cases[i][0]));
        assert_non_null(strstr(err.cause, cases[i][1]));
        assert_null(
            strstr(arena_printf(&test_arena, "%s%s%s", err.what, err.cause, err.hint), "hunter2"));
    }
}

TEST(a_file_gives_the_modules_of_its_client_section)
{
    struct jaas_modules modules = {0};

    assert_true(jaas_parse_file(&test_arena, "f",
                                "Client { Z required; };\r\n"
                                "KafkaClient {\r\n A required\r\n x=1;\r\n B optional; };",
                                &modules, &err));
    assert_int_equal(modules.count, 2);
    assert_string_equal(modules.items[1].class, "B");
    assert_string_equal(setting_find(&modules.items[0].options, "x")->origin, "f, line 4");
}

TEST(a_file_names_the_line_of_an_error)
{
    struct jaas_modules modules = {0};

    assert_false(jaas_parse_file(&test_arena, "f", "Other { A required; };", &modules, &err));
    assert_string_equal(err.what, "f has no section KafkaClient");
    assert_false(
        jaas_parse_file(&test_arena, "f", "/*\n*/KafkaClient {\nA required\n};", &modules, &err));
    assert_string_equal(err.what, "f, line 4");
}

TEST(any_password_survives_quoting)
{
    for (int round = 0; round < ROUNDS; round++) {
        const char *password =
            arena_printf(&test_arena, "%s.", random_bytes(12, SLICE("n7 \"'\\;=/*#{}\n\xc3")).data);
        char quote = "\"'"[random_below(2)];
        struct buffer line = {0};

        buffer_printf(&line, "M required password=%c", quote);
        for (const char *next = password; *next; next++) {
            if (*next == '\n')
                buffer_add_text(&line, random_below(2) ? "\\n" : "\\012");
            else
                buffer_printf(&line, "%s%c", *next == quote || *next == '\\' ? "\\" : "", *next);
        }
        buffer_printf(&line, "%c;", quote);
        assert_string_equal(password_in(buffer_finish(&line, &test_arena)), password);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_bare_or_quoted),
        cmocka_unit_test(comments_are_skipped_and_the_last_option_wins),
        cmocka_unit_test(errors_give_the_cause_and_none_of_the_text),
        cmocka_unit_test(a_file_gives_the_modules_of_its_client_section),
        cmocka_unit_test(a_file_names_the_line_of_an_error),
        cmocka_unit_test(any_password_survives_quoting),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
