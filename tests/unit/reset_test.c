#include "model/reset.h"

#include "model/commits_csv.h"
#include "model/partition_choice.h"
#include "unit.h"

static struct lag_row log_from_10_to_30(struct number commit)
{
    return (struct lag_row){.commit = commit, .start = number_of(10), .end = number_of(30)};
}

TEST(each_target_has_its_offset)
{
    static const struct {
        struct reset_target target;
        struct number commit;
        int64_t offset;
        enum reset_remark remark;
    } cases[] = {
        {{RESET_TO_EARLIEST}, {0}, 10},
        {{RESET_TO_LATEST}, {true, 20}, 30},
        {{RESET_TO_CURRENT}, {true, 99}, 99},
        {{RESET_TO_CURRENT}, {0}, 30},
        {{RESET_TO_OFFSET, 30}, {0}, 30},
        {{RESET_TO_OFFSET, 31}, {0}, 30, RESET_LOWERED},
        {{RESET_TO_OFFSET, 9}, {0}, 10, RESET_RAISED},
        {{RESET_SHIFT, -3}, {true, 20}, 17},
        {{RESET_SHIFT, INT64_MAX}, {true, 20}, 30, RESET_LOWERED},
        {{RESET_SHIFT, INT64_MIN}, {true, 20}, 10, RESET_RAISED},
        {{RESET_TO_TIME, 12345}, {true, 15}, 15},
        {{RESET_TO_TIME, 12345}, {0}, 30, RESET_NONE_SINCE},
        {{RESET_TO_COPY}, {true, 25}, 25},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct lag_row row = log_from_10_to_30(cases[i].commit);
        struct reset_step step = reset_decide(cases[i].target, &row);

        assert_null(step.fault);
        assert_int_equal(step.offset.value, cases[i].offset);
        assert_int_equal(step.remark, cases[i].remark);
    }
}

static struct number random_offset(void)
{
    return (struct number){random_below(5) > 0, (int64_t)(random_bits() >> (1 + random_below(63)))};
}

TEST(a_reset_never_rests_on_an_unknown_offset)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct reset_target target = {(enum reset_kind)random_below(RESET_TO_COPY + 1),
                                      (int64_t)random_bits()};
        struct lag_row row = {
            .commit = random_offset(), .start = random_offset(), .end = random_offset()};

        row.start.value = min64(row.start.value, row.end.value);
        struct reset_step step = reset_decide(target, &row);
        bool needs_commit = target.kind == RESET_SHIFT || target.kind == RESET_TO_COPY;

        assert_int_equal(step.offset.known,
                         row.start.known && row.end.known && (row.commit.known || !needs_commit));
        assert_int_equal(step.fault == NULL, step.offset.known);
        if (step.offset.known && target.kind != RESET_TO_CURRENT && target.kind != RESET_TO_TIME)
            assert_true(step.offset.value >= row.start.value && step.offset.value <= row.end.value);
    }
}

TEST(any_group_name_survives_export_and_import)
{
    for (int round = 0; round < ROUNDS; round++) {
        const char *name = random_bytes(30, SLICE("ab-,\" \t\r\n#\\\xc3\xa9")).data;
        struct lag_row row = {{"t", (int32_t)random_below(INT32_MAX)},
                              .commit = number_of(random_offset().value)};
        struct buffer text = {0};
        struct groups groups;
        struct error err;

        commits_csv_add(&text, name, &row);
        assert_true(commits_csv_parse(&test_arena, buffer_slice(&text), "f", NULL, &groups, &err));
        assert_int_equal(groups.count, 1);
        assert_string_equal(groups.items[0].name, name);
        assert_int_equal(group_row(groups.items, row.at)->commit.value, row.commit.value);
        buffer_free(&text);
    }
}

TEST(the_later_line_wins)
{
    struct groups groups;
    struct error err;

    assert_true(commits_csv_parse(&test_arena, SLICE("t,0,1\nh,t,0,5\ng,t,0,2\ns,0,3"), "f", "g",
                                  &groups, &err));
    assert_int_equal(groups.count, 2);
    assert_int_equal(groups.items[0].rows.count, 2);
    assert_int_equal(group_row(groups.items, (struct topic_partition){"t", 0})->commit.value, 2);
}

TEST(a_bad_line_is_named)
{
    static const char *const cases[][3] = {
        {"g,t,0,1\n\nt,0,1", "f, line 3", "a line without a group needs exactly one --group"},
        {"\"a\nb\",t,0,1\r\n\"g,t,0,1\n", "f, line 3", "a quote is never closed"},
        {"\"g\"x,t,0,1", "f, line 1", "text follows the closing quote"},
        {"g,t,0,-1", "f, line 1", "the offset must be a whole number from 0 up, not '-1'"},
        {"g,t,,1", "f, line 1", "the partition must be a whole number from 0 up, not ''"},
        {"g,a b,0,1", "f, line 1", "'a b' is not a legal topic name"},
        {"g,t,0,1,2", "f, line 1", "expected 3 or 4 fields, but found 5"},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct groups groups;
        struct error err;

        assert_false(
            commits_csv_parse(&test_arena, slice_of(cases[i][0]), "f", NULL, &groups, &err));
        assert_string_equal(err.what, cases[i][1]);
        assert_string_equal(err.cause, cases[i][2]);
    }
}

TEST(a_choice_names_each_partition_once)
{
    const char *words[] = {"t:1,1,", "t", "gone", "t:5"};
    static const struct fault missing = {FAULT_MISSING};
    struct topic described[] = {
        {"gone", .fault = &missing},
        {"t", .partitions = {(struct partition[]){{.id = 0}, {.id = 1}}, 2}},
    };
    struct topic_partitions choice;
    struct error err;

    assert_true(partition_choice_parse(&test_arena, &(struct strings){words, 4}, &choice, &err));
    struct lag_rows rows =
        partition_choice_rows(&test_arena, &choice, &(struct topics){described, 2});
    assert_int_equal(rows.count, 4);
    assert_ptr_equal(rows.items[0].fault, &missing);
    assert_int_equal(rows.items[3].at.partition, 5);
}

TEST(a_choice_is_never_empty)
{
    for (int round = 0; round < ROUNDS; round++) {
        const char *word = random_bytes(6, SLICE("t:,01- ")).data;
        struct topic_partitions choice;
        struct error err = {0};

        if (partition_choice_parse(&test_arena, &(struct strings){&word, 1}, &choice, &err))
            assert_true(choice.count > 0 && choice.items[0].partition >= WHOLE_TOPIC);
        else
            assert_int_equal(err.kind, ERROR_USAGE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_has_its_offset),
        cmocka_unit_test(a_reset_never_rests_on_an_unknown_offset),
        cmocka_unit_test(any_group_name_survives_export_and_import),
        cmocka_unit_test(the_later_line_wins),
        cmocka_unit_test(a_bad_line_is_named),
        cmocka_unit_test(a_choice_names_each_partition_once),
        cmocka_unit_test(a_choice_is_never_empty),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
