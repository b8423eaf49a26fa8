/* --describe --offsets */
#include <inttypes.h>

#include "base/text.h"
#include "cluster/spans.h"
#include "ktopics.h"
#include "output/table.h"

struct row {
    const char *topic;
    const char *label; /* the partition's number, or "total" */
    struct number partition;
    struct number first;
    struct number end;
    struct number difference;
    const struct fault *fault;
};

struct rows LIST_OF(struct row);

enum {
    OF_PARTITION = 1 << 0,
};

#define CELL(member) TABLE_CELL(struct row, member)

static const struct column columns[] = {
    {.title = "TOPIC", .key = "topic", CELL(topic), .width = 15, .grows = true},
    {.title = "PARTITION", CELL(label), .width = 10},
    {.key = "partition", CELL(partition), .only = OF_PARTITION},
    {.title = "FIRST-OFFSET", .key = "first_offset", CELL(first), .width = 15},
    {.title = "END-OFFSET", .key = "end_offset", CELL(end), .width = 15},
    {.title = "DIFFERENCE", .key = "difference", CELL(difference)},
    {0},
};

static struct row row_of(struct arena *arena, const struct span *span)
{
    return (struct row){
        .topic = span->topic,
        .label =
            span->partition.known ? arena_printf(arena, "%" PRId64, span->partition.value) : NULL,
        .partition = span->partition,
        .first = span->first,
        .end = span->end,
        /* The two are asked for side by side, so a deletion may come between them. */
        .difference = {!span->fault, max64(span->end.value - span->first.value, 0)},
        .fault = span->fault,
    };
}

/* A sum with an unknown part is unknown. */
static void add_to(struct number *sum, struct number part)
{
    sum->known = sum->known && part.known;
    sum->value += part.value;
}

static struct rows total_by_topic(struct arena *arena, const struct rows *rows)
{
    struct rows totals = {0};
    struct row *total = NULL;

    for_each (row, rows) {
        if (total && text_equal(total->topic, row->topic)) {
            add_to(&total->first, row->first);
            add_to(&total->end, row->end);
            add_to(&total->difference, row->difference);
        } else if (row->partition.known) {
            total = list_add(arena, &totals);
            *total = *row;
            total->label = "total";
        }
    }
    return totals;
}

static void print_text(struct app *app, const struct rows *rows, const struct rows *totals)
{
    struct rows lines = {0};

    for_each (row, rows)
        if (row->partition.known)
            *list_add(&app->arena, &lines) = *row;
    for_each (total, totals)
        *list_add(&app->arena, &lines) = *total;
    if (lines.count > 0)
        table_print(&app->out, &(struct table){columns, TABLE_ROWS(&lines)});
}

static void print_json(struct app *app, const struct rows *rows, const struct rows *totals)
{
    struct json *json = &app->json;

    json_begin_object(json, NULL);
    json_begin_array(json, "partitions");
    for_each (row, rows) {
        json_begin_object(json, NULL);
        table_json_members(json, columns, row, OF_PARTITION);
        app_json_fault(app, row->fault);
        json_end_object(json);
    }
    json_end_array(json);
    table_json(json, "totals", &(struct table){columns, TABLE_ROWS(totals)});
    json_end_object(json);
}

bool print_offsets(struct app *app, const struct topics *topics, struct error *err)
{
    struct spans spans;
    struct rows rows = {0};

    if (!cluster_list_spans(app->cluster, &app->arena, topics, (struct number){0}, &spans, err))
        return false;
    for_each (span, &spans)
        *list_add(&app->arena, &rows) = row_of(&app->arena, span);

    struct rows totals = total_by_topic(&app->arena, &rows);
    (app->common->json ? print_json : print_text)(app, &rows, &totals);
    report_spans(app, "find the offsets of", &spans);
    return true;
}
