/*
 * One array of columns turns an array of structs into padded text or into JSON.
 * An absent value (a NULL string, an unknown number) is "-" in text and null in JSON.
 *
 *     #define CELL(member) TABLE_CELL(struct lag_row, member)
 *     static const struct column columns[] = {
 *         {.title = "TOPIC", .key = "topic", CELL(topic), .width = 15, .grows = true},
 *         {.title = "LAG", .key = "lag", CELL(lag)},
 *         {0},
 *     };
 *     table_print(out, &(struct table){columns, TABLE_ROWS(&rows)});
 */
#pragma once

#include "output/json.h"
#include "output/output.h"

enum cell_type {
    CELL_END,
    CELL_TEXT,
    CELL_BOOL,
    CELL_INT32,
    CELL_INT64,
    CELL_NUMBER,
};

#define TABLE_CELL(row, member)                                           \
    .offset = offsetof(row, member), .type = _Generic(((row *)0)->member, \
                                         const char *: CELL_TEXT,         \
                                         bool: CELL_BOOL,                 \
                                         int32_t: CELL_INT32,             \
                                         int64_t: CELL_INT64,             \
                                         struct number: CELL_NUMBER)

struct column {
    const char *title; /* NULL: not in text */
    const char *key;   /* NULL: not in JSON */
    size_t offset;
    enum cell_type type;
    unsigned only; /* if set, the column shows only when the table's `views` has all these bits */
    size_t width;  /* shorter cells are padded to it, in the last column too */
    size_t margin; /* more padding, after growing */
    bool grows;    /* to the longest cell */
};

#define TABLE_ROWS(list) \
    .rows = (list)->items, .count = (list)->count, .row_size = sizeof *(list)->items

struct table {
    const struct column *columns;
    const void *rows;
    size_t count;
    size_t row_size;
    unsigned views;
};

/* A line of titles and a line a row, with one space between columns. */
void table_print(struct output *out, const struct table *table);

/* How long its lines are, if every cell fits its column. */
size_t table_width(struct output *out, const struct table *table);

/* An array with one object a row. */
void table_json(struct json *json, const char *key, const struct table *table);

/* One row's members, into an object that the caller opens and closes. */
void table_json_members(struct json *json, const struct column *columns, const void *row,
                        unsigned views);
