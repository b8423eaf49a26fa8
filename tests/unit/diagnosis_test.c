/* A simulated group, stepped through time and sampled as --diagnose samples a real one. */
#include "model/diagnosis.h"

#include "unit.h"

enum {
    MOST_PARTITIONS = 6,
    TICK_MS = 25,
    WINDOW_MS = 10000,
    STEP_MS = WINDOW_MS / (HISTORY_LENGTH - 1),
    COMMIT_MS = 5000,
    RUNS = 300,
    UNLIMITED = 1000000,
};

struct log {
    int64_t per_second;
    int64_t start, end, position, commit;
    bool paused;
    bool leaderless;
};

/* Partition N belongs to member N modulo their number, who works on its partitions in turn. */
struct world {
    struct log logs[MOST_PARTITIONS];
    size_t partitions;
    size_t members;
    int64_t capacity;  /* records a second, for each member */
    int64_t burst_ms;  /* records arrive this seldom; 0 is at each tick */
    int64_t commit_ms; /* 0 is the usual */
    bool unreadable;
    bool unjoined; /* the members assign the partitions to themselves */
    int64_t now;
    int64_t phases[MOST_PARTITIONS]; /* of each member's commits */
};

static int64_t due(int64_t now, int64_t per_second, int64_t every_ms)
{
    return now % every_ms ? 0 : per_second * now / 1000 - per_second * (now - every_ms) / 1000;
}

static void tick(struct world *world)
{
    int64_t commit_ms = world->commit_ms ? world->commit_ms : COMMIT_MS;
    int64_t budgets[MOST_PARTITIONS];

    world->now += TICK_MS;
    for (size_t i = 0; i < MOST_PARTITIONS; i++)
        budgets[i] = due(world->now, world->capacity, TICK_MS);
    for (size_t i = 0; i < world->partitions; i++) {
        struct log *log = &world->logs[i];

        log->end += due(world->now, log->per_second, world->burst_ms ? world->burst_ms : TICK_MS);
        if (!world->members || log->paused)
            continue;

        size_t member = i % world->members;
        int64_t taken = min64(budgets[member], log->end - log->position);
        budgets[member] -= taken;
        log->position += taken;
        if ((world->now + world->phases[member]) % commit_ms == 0)
            log->commit = log->position;
    }
}

static void run_for(struct world *world, int64_t ms)
{
    for (int64_t until = world->now + ms; world->now < until;)
        tick(world);
}

static struct lag_row row_of(const struct world *world, size_t index, struct arena *arena)
{
    static const struct fault denied = {FAULT_DENIED};
    static const struct fault no_leader = {FAULT_TRANSIENT};
    const struct log *log = &world->logs[index];
    struct unread *unread = ARENA_NEW(arena, struct unread, 1);
    struct lag_row row = {{"t", (int32_t)index},
                          .commit = number_of(log->commit),
                          .start = number_of(log->start),
                          .stable_end = number_of(log->end),
                          .end = number_of(log->end)};

    if (log->leaderless)
        return (struct lag_row){row.at, .commit = row.commit, .fault = &no_leader};
    if (world->unreadable)
        unread->fault = &denied;
    else
        unread->offset = number_of(row_position(&row));
    row.unread = row_backlog(&row) > 0 ? unread : NULL;
    return row;
}

static struct snapshot sample(const struct world *world)
{
    struct snapshot snapshot = {.clock_ms = world->now, .epoch_ms = world->now};
    struct arena *arena = &snapshot.arena;
    struct group *group = list_add(arena, &snapshot.groups);
    size_t members = world->unjoined ? 0 : world->members;

    *group = (struct group){"g", members ? GROUP_STABLE : GROUP_EMPTY};
    for (size_t i = 0; i < members; i++)
        list_add(arena, &group->members)->id = arena_printf(arena, "m%zu", i);
    for (size_t i = 0; i < world->partitions; i++) {
        *list_add(arena, &group->rows) = row_of(world, i, arena);
        if (members)
            *list_add(arena, &group->members.items[i % members].assignment) =
                group->rows.items[i].at;
    }
    group_join_members(group, arena);
    return snapshot;
}

/* A bit for each kind of problem, after a warm-up of random length and with random commit times. */
static unsigned problems_of(struct world world)
{
    struct history history = {0};
    struct arena arena = {0};
    unsigned problems = 0;

    for (size_t i = 0; i < MOST_PARTITIONS; i++)
        world.phases[i] = TICK_MS * (int64_t)random_below(COMMIT_MS / TICK_MS);
    run_for(&world, COMMIT_MS + (int64_t)random_below(WINDOW_MS));
    for (int i = 0; i < HISTORY_LENGTH; i++, run_for(&world, STEP_MS)) {
        struct snapshot snapshot = sample(&world);

        history_add(&history, &snapshot, 0);
    }

    struct findings findings =
        diagnose(&arena, observe(&arena, &history, history_latest(&history)->groups.items));
    for_each (finding, &findings)
        problems |= (unsigned)(finding->severity == SEVERITY_PROBLEM) << finding->kind;
    assert_int_equal(problems != 0, findings_have_problem(&findings));
    arena_free(&arena);
    history_free(&history);
    return problems;
}

static struct world random_world(int64_t most_per_second)
{
    struct world world = {.partitions = 1 + random_below(MOST_PARTITIONS),
                          .members = 1 + random_below(MOST_PARTITIONS),
                          .capacity = UNLIMITED};

    for (size_t i = 0; i < world.partitions; i++)
        world.logs[i].per_second =
            (int64_t)random_below((size_t)most_per_second + 1) >> random_below(10);
    return world;
}

TEST(a_group_that_keeps_up_has_no_problem)
{
    for (int run = 0; run < 3 * RUNS; run++) {
        struct world world = random_world(2000);

        world.burst_ms = run % 2 ? TICK_MS * (int64_t)random_below(400) : 0;
        world.commit_ms = TICK_MS * (int64_t)(1 + random_below(COMMIT_MS / TICK_MS + 8));
        world.unreadable = run % 5 == 0;
        assert_int_equal(problems_of(world), 0);
    }
}

TEST(bursts_that_take_seconds_to_work_off_are_no_problem)
{
    for (int run = 0; run < RUNS; run++) {
        struct world world = {{{.per_second = 100}},
                              1,
                              1,
                              130 + (int64_t)random_below(200),
                              .burst_ms = TICK_MS * (int64_t)(1 + random_below(600))};

        assert_int_equal(problems_of(world), 0);
    }
}

TEST(a_backlog_that_shrinks_is_no_problem_though_partitions_wait_their_turn)
{
    for (int run = 0; run < RUNS; run++) {
        struct world world = random_world(20);

        world.capacity = 200;
        for (size_t i = 0; i < world.partitions; i++)
            world.logs[i].end = (int64_t)random_below(10000);
        assert_int_equal(problems_of(world), 0);
    }
}

TEST(a_member_a_third_too_slow_is_always_found)
{
    for (int run = 0; run < RUNS; run++) {
        int64_t rate = 30 + (int64_t)random_below(3000);
        struct world world = {{{.per_second = rate}},
                              1,
                              1,
                              rate * (10 + (int64_t)random_below(57)) / 100,
                              .unjoined = run % 2};

        assert_int_equal(problems_of(world), 1U << FINDING_FALLING_BEHIND);
    }
}

TEST(a_paused_partition_is_stuck_and_not_falling_behind)
{
    for (int run = 0; run < RUNS; run++) {
        struct world world = random_world(2000);

        world.members = 1;
        world.logs[0].paused = true;
        world.logs[0].end = 2;
        world.unreadable = run % 2;
        assert_int_equal(problems_of(world), 1U << FINDING_STUCK_PARTITION);
    }
}

TEST(a_hot_partition_needs_most_of_the_inflow)
{
    struct world world = {{{.per_second = 300}, {.per_second = 50}, {.per_second = 50}}, 3, 3, 100};

    assert_int_equal(problems_of(world),
                     1U << FINDING_HOT_PARTITION | 1U << FINDING_FALLING_BEHIND);
    world.logs[1].per_second = 290;
    assert_int_equal(problems_of(world), 1U << FINDING_FALLING_BEHIND);
}

TEST(a_partition_without_a_leader_does_not_hide_a_reader_that_never_joins)
{
    struct world world = {
        {{.per_second = 100}, {.leaderless = true}}, 2, 1, UNLIMITED, .unjoined = true};

    for (int run = 0; run < RUNS; run++)
        assert_int_equal(problems_of(world), 0);
}

TEST(one_offset_alone_may_be_a_marker)
{
    assert_int_equal(problems_of((struct world){{{.start = 1, .end = 1}}, 1}), 0);
    assert_int_equal(problems_of((struct world){{{.start = 2, .end = 2}}, 1}),
                     1U << FINDING_LOST_RECORDS);
    assert_int_equal(problems_of((struct world){{{.end = 1}}, 1, .unreadable = true}), 0);
    assert_int_equal(problems_of((struct world){{{.end = 1}}, 1}), 1U << FINDING_NO_MEMBERS);
}

TEST(a_total_is_never_partial_and_never_reduced_by_a_negative_lag)
{
    static const struct fault no_leader = {FAULT_OTHER};
    struct snapshot snapshot = sample(&(struct world){{{.end = 7}, {.commit = 50}, {.end = 3}}, 3});
    struct group *group = snapshot.groups.items;

    assert_int_equal(group_summary(group, 0).lag.value, 10);
    assert_int_equal(group_summary(group, 0).largest_lag.value, 7);
    group->rows.items[2].fault = &no_leader;
    assert_false(group_summary(group, 0).lag.known);
    arena_free(&snapshot.arena);
}

/* The numbers are Java's Math.abs(name.hashCode()), but for the one that has no positive. */
TEST(a_group_hashes_as_on_the_broker)
{
    assert_int_equal(group_hash("hello"), 99162322);
    assert_int_equal(group_hash("Hello World"), 862545276);
    assert_int_equal(group_hash("\xf0\x9f\x98\x80"), 1772899);
    assert_int_equal(group_hash("polygenelubricants"), 0);
}

TEST(large_snapshots_make_a_short_history)
{
    struct group group = {.rows.count = 25000};
    struct snapshot snapshot = {.groups = {&group, 1}};
    struct history history = {0};

    for (int i = 0; i < HISTORY_LENGTH; i++)
        history_add(&history, &snapshot, 0);
    assert_int_equal(history.count, 8);
    group.rows.count = 1000000;
    assert_int_equal(history_length_for(&snapshot), HISTORY_SHORTEST);
}

TEST(a_larger_last_sample_does_not_push_out_the_first)
{
    struct group usual = {.rows.count = 25000};
    struct group larger = {.rows.count = 50000};
    struct history history = {0};

    for (int i = 0; i < 7; i++)
        history_add(&history, &(struct snapshot){.groups = {&usual, 1}}, 0);
    history_add(&history, &(struct snapshot){.groups = {&larger, 1}}, 0);
    assert_int_equal(history.count, 8);
}

/* Samples every `every_ms`, and keeps them as --watch does. */
static struct flow flow_after(struct world *world, struct history *history, int samples,
                              int64_t every_ms)
{
    for (int i = 0; i < samples; i++) {
        run_for(world, every_ms);
        struct snapshot snapshot = sample(world);
        history_add(history, &snapshot, 700);
    }

    struct group_history past = history_of_group(history, "g");
    struct course course = course_of_group(&past);
    return course_flow(&course);
}

TEST(quick_refreshes_still_span_two_commits_and_a_reset_starts_afresh)
{
    struct world world = {{{.per_second = 100, .end = 100000}}, 1, 1, 300, .commit_ms = TICK_MS};
    struct history history = {0};
    struct flow flow = flow_after(&world, &history, 1000, 50);

    assert_true(flow.span_ms >= 2 * (int64_t)COMMIT_MS);
    assert_int_equal(flow.trend, TREND_FALLING);
    assert_string_equal(flow_rate_text(&test_arena, &flow, flow.committed), "300");
    assert_int_equal(flow.catch_up_ms.value, 90000 / 200 * 1000);

    world.logs[0].position = 0;
    assert_int_equal(flow_after(&world, &history, 1, 50).span_ms, 0);
    history_free(&history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_that_keeps_up_has_no_problem),
        cmocka_unit_test(bursts_that_take_seconds_to_work_off_are_no_problem),
        cmocka_unit_test(a_backlog_that_shrinks_is_no_problem_though_partitions_wait_their_turn),
        cmocka_unit_test(a_member_a_third_too_slow_is_always_found),
        cmocka_unit_test(a_paused_partition_is_stuck_and_not_falling_behind),
        cmocka_unit_test(a_hot_partition_needs_most_of_the_inflow),
        cmocka_unit_test(a_partition_without_a_leader_does_not_hide_a_reader_that_never_joins),
        cmocka_unit_test(one_offset_alone_may_be_a_marker),
        cmocka_unit_test(a_total_is_never_partial_and_never_reduced_by_a_negative_lag),
        cmocka_unit_test(a_group_hashes_as_on_the_broker),
        cmocka_unit_test(large_snapshots_make_a_short_history),
        cmocka_unit_test(a_larger_last_sample_does_not_push_out_the_first),
        cmocka_unit_test(quick_refreshes_still_span_two_commits_and_a_reset_starts_afresh),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
