/* The text of the progress line. */
#include "output/progress.h"
#include "unit.h"

static const char *line_of(int64_t done, int64_t total, int columns)
{
    const struct progress progress = {.unit = "records", .total = total};
    struct buffer line = {0};

    progress_describe(&progress, (struct progress_state){done, 5000}, 10000, columns, &line);
    return buffer_finish(&line, &test_arena);
}

TEST(a_narrow_line_keeps_what_matters_most)
{
    assert_string_equal(line_of(25, 100, 50), "[##------]   25%  31s left  5000 records  500/s");
    assert_string_equal(line_of(25, 100, 20), " 25%  31s left");
    assert_string_equal(line_of(25, 0, 80), "5000 records  500/s");
}

TEST(the_line_never_reaches_the_last_column)
{
    for (int columns = 1; columns < 150; columns++)
        for (int64_t done = 0; done <= 110; done += 5) /* a file can grow */
            assert_true(strlen(line_of(done, 100, columns)) < (size_t)columns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_narrow_line_keeps_what_matters_most),
        cmocka_unit_test(the_line_never_reaches_the_last_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
