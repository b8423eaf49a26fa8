#include "settings/profiles.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "unit.h"

static struct error err;
static struct profiles profiles;

static bool parse(const char *text)
{
    return profiles_parse(&test_arena, "/etc/k/p.yaml", slice_of(text), &profiles, &err);
}

/* Of the last profile by name. */
static const char *value_in(const char *text, const char *key)
{
    struct setting_list settings = {0};

    if (!parse(text) || !profile_settings(&profiles.all.items[profiles.all.count - 1], &test_arena,
                                          &settings, &err))
        fail_msg("%s: %s", err.what, err.cause);
    return setting_value(&settings, key);
}

static const char *password_of(const char *yaml)
{
    return value_in(arena_printf(&test_arena,
                                 "profiles:\n a:\n  tls: true\n  sasl:\n   mechanism: PLAIN\n"
                                 "   password: %s\n",
                                 yaml),
                    "sasl.password");
}

TEST(bare_values_stay_text)
{
    static const char *const values[] = {"007", "no", "1e3", "0x1F", "null", "~", "1:30", "a#b"};

    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_string_equal(password_of(values[i]), values[i]);
}

TEST(any_quoted_password_is_kept_exactly)
{
    for (int round = 0; round < ROUNDS; round++) {
        const char *password =
            arena_printf(&test_arena, "%s ", random_bytes(10, SLICE("a0 \t\"'\\:#&*!{[,$%~")).data);
        struct buffer quoted = {0};

        for (const char *next = password; *next; next++)
            buffer_add_repeated(&quoted, *next, *next == '\'' ? 2 : 1);
        assert_string_equal(
            password_of(arena_printf(&test_arena, "'%s'", buffer_finish(&quoted, &test_arena))),
            password);
    }
}

TEST(tls_and_sasl_give_the_protocol)
{
    static const char *const cases[][2] = {
        {"tls: true", "SSL"},
        {"tls: {}", "SSL"},
        {"tls: no", "PLAINTEXT"},
        {"tls: {ca: x}, sasl: {mechanism: PLAIN}", "SASL_SSL"},
        {"tls: false, sasl: {mechanism: PLAIN}", "SASL_PLAINTEXT"},
        {"tls: true, properties: {security.protocol: sasl_plaintext}", "SASL_SSL"},
        {"properties: {security.protocol: SASL_SSL}", "SASL_SSL"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(value_in(arena_printf(&test_arena, "profiles: {a: {%s}}", cases[i][0]),
                                     "security.protocol"),
                            cases[i][1]);
}

TEST(paths_start_from_the_file_or_the_home)
{
    const char *text = "profiles: {a: {tls: {ca: ca.pem, cert: ~/me.pem, key: /me.key},"
                       "properties: {ssl.crl.location: crl}}}";

    setenv("HOME", "/home/me", true);
    assert_string_equal(value_in(text, "ssl.ca.location"), "/etc/k/ca.pem");
    assert_string_equal(value_in(text, "ssl.certificate.location"), "/home/me/me.pem");
    assert_string_equal(value_in(text, "ssl.key.location"), "/me.key");
    assert_string_equal(value_in(text, "ssl.crl.location"), "/etc/k/crl");
}

TEST(a_profile_can_build_on_another)
{
    const char *text = "profiles:\n a: &a {bootstrap-servers: [x:1, y:2], tls: true}\n"
                       " b: {tls: false, <<: *a}";

    assert_string_equal(value_in(text, "bootstrap.servers"), "x:1,y:2");
    assert_string_equal(value_in(text, "security.protocol"), "PLAINTEXT");
}

TEST(errors_name_the_line_and_the_cause_but_no_password)
{
    static const char *const cases[][2] = {
        {"tls: true\n  sasl: {password:hunter2}", "unknown key"},
        {"tls: true\n  sasl: {password: a,hunter2}", "unknown key"},
        {"sasl:\n   password: *hunter2", "no anchor"},
        {"sasl:\n   password: !hunter2 x", "tag"},
        {"sasl:\n   password: #hunter2", "password is empty"},
        {"sasl:\n   password: &hunter2", "password is empty"},
        {"sasl:\n   password: \"hunter2\\0\"", "\\0"},
        {"sasl:\n   password: hunter2\xff", "UTF-8"},
        {"sasl: {password: hunter2,\n   password-env: X}", "second source"},
        {"tls: true\n  sasl: {password: hunter2}", "needs a mechanism"},
        {"read-only: true\n  sasl: {mechanism: PLAIN}", "sasl without tls"},
        {"read-only: true\n  read-only: false", "already on line 3"},
        {"tls: true\n  read-only: ture", "true or false"},
        {"tls: true\n  read-only:", "true or false"},
        {"tls: true\n  bootstrap-servers: [a: 1]", "list of values"},
        {"tls: true\n  properties: [a=1]", "KEY: VALUE"},
        {"properties:\n   clientid: a", "unknown key 'clientid'"},
        {"tls: true\n  properties: {sasl.password:hunter2}", "unknown key"},
        {"tls: true\n---\ndefault: a", "second document"},
        {"tls: true\ndefault: b", "no profile 'b'"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(parse(arena_printf(&test_arena, "profiles:\n a:\n  %s\n", cases[i][0])));
        assert_string_equal(err.what, "/etc/k/p.yaml, line 4");
        if (!strstr(err.cause, cases[i][1]) || strstr(err.cause, "hunter2"))
            fail_msg("%s: %s", cases[i][0], err.cause);
    }
}

TEST(aliases_cannot_multiply_a_long_text)
{
    assert_false(parse(arena_printf(
        &test_arena, "profiles: {a: {bootstrap-servers: [&x %0999999d, *x, *x, *x, *x, *x, *x]}}",
        0)));
    assert_non_null(strstr(err.cause, "with the aliases written out"));
}

TEST(a_file_may_be_empty)
{
    assert_true(parse("") && parse("# later\n") && parse("profiles:\n"));
    assert_int_equal(profiles.all.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_values_stay_text),
        cmocka_unit_test(any_quoted_password_is_kept_exactly),
        cmocka_unit_test(tls_and_sasl_give_the_protocol),
        cmocka_unit_test(paths_start_from_the_file_or_the_home),
        cmocka_unit_test(a_profile_can_build_on_another),
        cmocka_unit_test(errors_name_the_line_and_the_cause_but_no_password),
        cmocka_unit_test(aliases_cannot_multiply_a_long_text),
        cmocka_unit_test(a_file_may_be_empty),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
