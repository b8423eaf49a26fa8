/* Topic filters, replica assignments, and when a change counts as seen. */
#include "unit.h"

#include "base/text.h"
#include "model/topic_change.h"
#include "model/topic_filter.h"

static struct error err;

static const char *random_name(void)
{
    return arena_printf(&test_arena, "t%s", random_bytes(2, SLICE("a.-")).data);
}

static bool matches(const char *text, const char *topic)
{
    struct topic_filter filter;
    bool matched = false;

    assert_true(topic_filter_parse(&filter, text, &test_arena, &err));
    assert_true(topic_filter_match(&filter, topic, &matched, &err));
    topic_filter_free(&filter);
    return matched;
}

TEST(a_list_of_legal_names_matches_only_those)
{
    for (int round = 0; round < ROUNDS; round++) {
        const char *a = random_name();
        const char *b = random_name();
        const char *topic = random_name();

        assert_int_equal(matches(arena_printf(&test_arena, "%s, %s", a, b), topic),
                         text_equal(topic, a) || text_equal(topic, b));
    }
}

TEST(anything_else_is_a_regex_for_the_whole_name)
{
    assert_true(matches("pay.*", "pay-eu"));
    assert_false(matches("ay.*", "pay-eu"));
    assert_false(matches("pay|x", "pay-eu"));
    assert_true(matches("pay|pay-eu", "pay-eu"));
    assert_true(matches(" 'a, (b,c)+' ", "cb"));
    assert_true(matches("a{1,2}", "aa"));
    assert_false(matches("pay.eu,x.*", "pay-eu"));
    assert_false(matches("", "a"));
}

TEST(a_costly_regex_fails_rather_than_guesses)
{
    struct topic_filter filter;
    bool matched;

    assert_true(topic_filter_parse(&filter, "(a+)+[bc]", &test_arena, &err));
    assert_false(topic_filter_match(&filter, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-",
                                    &matched, &err));
    topic_filter_free(&filter);
}

TEST(any_filter_parses_or_is_a_usage_error)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct topic_filter filter;

        err = (struct error){0};
        bool parsed = topic_filter_parse(&filter, random_bytes(8, SLICE("a,.*()[]{}\\'\" ")).data,
                                         &test_arena, &err);
        assert_int_equal(err.kind, parsed ? ERROR_NONE : ERROR_USAGE);
        topic_filter_free(&filter);
    }
}

TEST(an_assignment_keeps_its_order)
{
    struct replica_assignment assignment;

    assert_true(replica_assignment_parse(&assignment, "2 : 1, 3:0,", &test_arena, &err));
    assert_int_equal(assignment.count, 2);
    assert_memory_equal(assignment.items[0].items, ((int32_t[]){2, 1}), 2 * sizeof(int32_t));
    assert_memory_equal(assignment.items[1].items, ((int32_t[]){3, 0}), 2 * sizeof(int32_t));
    assert_false(replica_assignment_parse(&assignment, "1,,2", &test_arena, &err));
    assert_false(replica_assignment_parse(&assignment, "4294967297", &test_arena, &err));
}

TEST(an_accepted_assignment_is_even_and_has_no_repeats)
{
    int accepted = 0;

    for (int round = 0; round < ROUNDS; round++) {
        struct replica_assignment assignment;

        if (!replica_assignment_parse(&assignment, random_bytes(7, SLICE("1122::,-")).data,
                                      &test_arena, &err))
            continue;
        accepted++;
        for_each (ids, &assignment) {
            assert_true(ids->count > 0 && ids->count == assignment.items[0].count);
            for (size_t i = 1; i < ids->count; i++)
                assert_int_not_equal(ids->items[i], ids->items[0]);
        }
    }
    assert_true(accepted > ROUNDS / 10);
}

TEST(a_change_is_pending_until_a_broker_shows_it)
{
    const struct topic missing = {.fault = &(struct fault){.kind = FAULT_MISSING}};
    const struct topic denied = {.fault = &(struct fault){.kind = FAULT_DENIED}};
    struct topic topic = {0};
    struct topic_change change = {0};

    list_add(&test_arena, &topic.partitions)->id = 0;
    *list_add(&test_arena, &topic.configs) = (struct topic_config){"k", "old", .is_override = true};
    assert_true(topic_change_is_pending(TOPIC_CREATE, &change, &missing));
    assert_false(topic_change_is_pending(TOPIC_CREATE, &change, &denied));
    assert_false(topic_change_is_pending(TOPIC_CREATE, &change, &topic));
    assert_true(topic_change_is_pending(TOPIC_DELETE, &change, &topic));
    assert_false(topic_change_is_pending(TOPIC_DELETE, &change, &missing));

    pairs_set(&test_arena, &change.configs, "k", "new");
    assert_true(topic_change_is_pending(TOPIC_ALTER, &change, &topic));
    pairs_set(&test_arena, &change.configs, "k", NULL);
    assert_true(topic_change_is_pending(TOPIC_ALTER, &change, &topic));
    pairs_set(&test_arena, &change.configs, "k", "old");
    assert_false(topic_change_is_pending(TOPIC_ALTER, &change, &topic));
    change.partitions = number_of(2);
    assert_true(topic_change_is_pending(TOPIC_ALTER, &change, &topic));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_of_legal_names_matches_only_those),
        cmocka_unit_test(anything_else_is_a_regex_for_the_whole_name),
        cmocka_unit_test(a_costly_regex_fails_rather_than_guesses),
        cmocka_unit_test(any_filter_parses_or_is_a_usage_error),
        cmocka_unit_test(an_assignment_keeps_its_order),
        cmocka_unit_test(an_accepted_assignment_is_even_and_has_no_repeats),
        cmocka_unit_test(a_change_is_pending_until_a_broker_shows_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
