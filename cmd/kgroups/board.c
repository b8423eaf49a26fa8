/* Our own table, for --summary and --watch: a row for each group or for each partition. */
#include <math.h>

#include "base/text.h"
#include "base/timestamp.h"
#include "cluster/snapshot.h"
#include "model/summary.h"
#include "views.h"

enum {
    BY_GROUP = 1 << 0,
    BY_PARTITION = 1 << 1,
    MOVING = 1 << 2,
    GRAPHS = 1 << 3,

    /* A narrow screen gives these up, the last first. */
    ROOM_1 = 1 << 4,
    ROOM_2 = 1 << 5,
    ROOM_3 = 1 << 6,
    ROOM_4 = 1 << 7,
    ALL_ROOM = ROOM_1 | ROOM_2 | ROOM_3 | ROOM_4,

    BAR_WIDTH = 10,
    EIGHTHS = 8,
};

struct board_row {
    const char *group;
    const char *state;
    const char *topic;
    struct number partition;
    struct number commit;
    struct number end;
    const char *client;
    struct summary summary;
    const char *age;
    const char *bar;
    const char *in;
    const char *out;
    const char *trend;
    const char *sparkline;
    const char *catch_up;
};

struct board LIST_OF(struct board_row);

#define COLUMN(title, key, member, bits) \
    {title, key, TABLE_CELL(struct board_row, member), bits, sizeof(title) - 1, .grows = true}

static const struct column columns[] = {
    COLUMN("GROUP", NULL, group, BY_GROUP),
    COLUMN("GROUP", NULL, group, BY_PARTITION | ROOM_2),
    COLUMN("TOPIC", NULL, topic, BY_PARTITION),
    COLUMN("PARTITION", NULL, partition, BY_PARTITION),
    COLUMN("CURRENT-OFFSET", NULL, commit, BY_PARTITION | ROOM_4),
    COLUMN("LOG-END-OFFSET", NULL, end, BY_PARTITION | ROOM_4),
    COLUMN("STATE", NULL, state, BY_GROUP | ROOM_2),
    COLUMN("MEMBERS", "members", summary.members, BY_GROUP | ROOM_2),
    COLUMN("IDLE", "idle_members", summary.idle_members, BY_GROUP | ROOM_4),
    COLUMN("LAG", "lag", summary.lag, 0),
    COLUMN("", NULL, bar, GRAPHS | ROOM_1),
    COLUMN("MAX-LAG", "max_lag", summary.largest_lag, BY_GROUP | ROOM_4),
    COLUMN("OLDEST-UNREAD", NULL, age, BY_GROUP | ROOM_3),
    {NULL, "oldest_unread_age_ms", TABLE_CELL(struct board_row, summary.unread_age)},
    COLUMN("IN/S", NULL, in, MOVING | ROOM_1),
    COLUMN("OUT/S", NULL, out, MOVING | ROOM_1),
    COLUMN("TREND", NULL, trend, MOVING),
    COLUMN("", NULL, sparkline, GRAPHS | ROOM_3),
    COLUMN("CATCH-UP", NULL, catch_up, MOVING | ROOM_1),
    COLUMN("CLIENT-ID", NULL, client, BY_PARTITION | ROOM_3),
    {0},
};

static const char *duration_cell(struct arena *arena, struct number duration)
{
    return duration.known ? duration_text(arena, duration.value) : NULL;
}

/* Rounds up, so that only nothing looks like nothing. */
static int scale(int64_t value, int64_t largest, int steps)
{
    return value > 0 ? (int)ceil((double)value / (double)largest * steps) : 0;
}

static const char *draw_bar(struct arena *arena, int64_t lag, int64_t largest)
{
    static const char *const blocks[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int filled = scale(lag, largest, BAR_WIDTH * EIGHTHS);
    struct buffer bar = {0};

    for (int cell = 0; cell < BAR_WIDTH; cell++, filled -= EIGHTHS)
        buffer_add_text(&bar, blocks[max64(0, min64(filled, EIGHTHS))]);
    return buffer_finish(&bar, arena);
}

static const char *draw_sparkline(struct arena *arena, const struct course *course)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    struct buffer line = {0};
    int64_t largest = 0;

    for (size_t i = 0; i < course->count; i++)
        largest = max64(largest, course->points[i].lag);
    buffer_add_repeated(&line, ' ', HISTORY_LENGTH - course->count);
    for (size_t i = course->count; i-- > 0;)
        buffer_add_text(&line, blocks[scale(course->points[i].lag, largest, EIGHTHS - 1)]);
    return buffer_finish(&line, arena);
}

static void add_flow(struct arena *arena, struct board_row *row, const struct course *course)
{
    struct flow flow = course_flow(course);

    row->in = flow_rate_text(arena, &flow, flow.arrived);
    row->out = flow_rate_text(arena, &flow, flow.committed);
    row->trend = trend_name(flow.trend);
    row->sparkline = draw_sparkline(arena, course);
    row->catch_up =
        course->count && !course->points[0].lag ? "done" : duration_cell(arena, flow.catch_up_ms);
}

void board_add_flow_json(struct json *json, const struct course *course)
{
    struct flow flow = course_flow(course);

    json_decimal(json, "in_per_second", flow_rate(&flow, flow.arrived));
    json_decimal(json, "out_per_second", flow_rate(&flow, flow.committed));
    json_text(json, "trend", trend_name(flow.trend));
    json_number(json, "catch_up_ms", flow.catch_up_ms);
}

static struct board_row group_cells(const struct scene *scene, const struct group *group)
{
    struct board_row row = {
        .group = group->name,
        .state = group->fault ? NULL : group_state_name(group->state),
        .topic = "(all)",
        .summary = group_summary(group, scene->snapshot->epoch_ms),
    };

    row.age = duration_cell(scene->arena, row.summary.unread_age);
    return row;
}

static void add_group(const struct scene *scene, const struct group *group, struct board *board)
{
    struct board_row *row = list_add(scene->arena, board);

    *row = group_cells(scene, group);
    if (scene->history) {
        struct group_history past = history_of_group(scene->history, group->name);
        struct course course = course_of_group(&past);

        add_flow(scene->arena, row, &course);
    }
}

static void add_partitions(const struct scene *scene, const struct group *group,
                           struct board *board)
{
    struct group_history past = history_of_group(scene->history, group->name);

    for_each (row, &group->rows) {
        struct course course = course_of_row(&past, row->at);
        struct board_row *cells = list_add(scene->arena, board);

        *cells = (struct board_row){
            .group = group->name,
            .topic = row->at.topic,
            .partition = number_of(row->at.partition),
            .commit = row->commit,
            .end = row->end,
            .client = row->owner ? row->owner->client_id : NULL,
            .summary.lag = row_lag(row),
        };
        add_flow(scene->arena, cells, &course);
    }
}

static void add_bars(struct arena *arena, struct board *board)
{
    int64_t largest = 0;

    for_each (row, board)
        largest = max64(largest, number_or(row->summary.lag, 0));
    for_each (row, board)
        row->bar = draw_bar(arena, number_or(row->summary.lag, 0), largest);
}

static void print_board(const struct scene *scene, struct board *board, unsigned views)
{
    struct output *out = &scene->app->out;
    struct table table = {columns, TABLE_ROWS(board), .views = views | ALL_ROOM};

    table.views |= scene->history ? MOVING : 0;
    if (scene->history && out->terminal) {
        size_t room = (size_t)output_size(out).columns;

        add_bars(scene->arena, board);
        table.views |= GRAPHS;
        for (unsigned bit = ROOM_4; bit >= ROOM_1 && table_width(out, &table) > room; bit >>= 1)
            table.views &= ~bit;
    }
    table_print(out, &table);
}

void board_print_partitions(const struct scene *scene)
{
    struct board board = {0};

    for_each (group, &scene->snapshot->groups) {
        if (group->rows.count != 1)
            add_group(scene, group, &board);
        add_partitions(scene, group, &board);
    }
    print_board(scene, &board, BY_PARTITION);
}

static void print_summary(const struct scene *scene)
{
    struct board board = {0};

    for_each (group, &scene->snapshot->groups)
        if (!fault_is(group->fault, FAULT_MISSING))
            add_group(scene, group, &board);
    if (board.count || !scene->snapshot->groups.count)
        print_board(scene, &board, BY_GROUP);
}

static void add_summary_json(const struct scene *scene, const struct group *group)
{
    struct board_row row = group_cells(scene, group);

    table_json_members(&scene->app->json, columns, &row, BY_GROUP | ALL_ROOM);
}

const struct view summary_view = {SNAPSHOT_LAG | SNAPSHOT_BOUNDS | SNAPSHOT_UNREAD,
                                  .print_board = print_summary, .add_json = add_summary_json};
