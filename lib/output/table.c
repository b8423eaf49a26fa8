#include "output/table.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

static bool is_shown(const struct column *column, unsigned views)
{
    return (column->only & views) == column->only;
}

static const void *row_at(const struct table *table, size_t index)
{
    return (const char *)table->rows + index * table->row_size;
}

static const void *cell_of(const struct column *column, const void *row)
{
    return (const char *)row + column->offset;
}

static struct number number_in(const struct column *column, const void *cell)
{
    if (column->type == CELL_INT32)
        return number_of(*(const int32_t *)cell);
    if (column->type == CELL_INT64)
        return number_of(*(const int64_t *)cell);
    return *(const struct number *)cell;
}

/* Adds a row's cell, or for a NULL row the title, and returns its length. */
static size_t add_cell(struct output *out, const struct column *column, const void *row)
{
    const void *cell = row ? cell_of(column, row) : NULL;
    size_t start = out->text.size;

    if (!cell)
        buffer_add_text(&out->text, column->title);
    else if (column->type == CELL_TEXT)
        output_name(out, *(const char *const *)cell ? *(const char *const *)cell : "-");
    else if (column->type == CELL_BOOL)
        buffer_add_text(&out->text, *(const bool *)cell ? "true" : "false");
    else if (number_in(column, cell).known)
        buffer_add_int(&out->text, number_in(column, cell).value);
    else
        buffer_add_char(&out->text, '-');
    return text_length(
        (struct slice){buffer_slice(&out->text).data + start, out->text.size - start});
}

static size_t width_of(struct output *out, const struct table *table, const struct column *column)
{
    size_t start = out->text.size;
    size_t width = column->width;

    for (size_t i = 0; column->grows && i < table->count; i++) {
        size_t length = add_cell(out, column, row_at(table, i));

        width = length > width ? length : width;
        out->text.size = start;
    }
    return width + column->margin;
}

size_t table_width(struct output *out, const struct table *table)
{
    size_t width = 0;

    for (const struct column *column = table->columns; column->type; column++)
        if (column->title && is_shown(column, table->views))
            width += (width > 0) + width_of(out, table, column);
    return width;
}

static void add_line(struct output *out, const struct table *table, const size_t *widths,
                     const void *row)
{
    const char *gap = "";

    for (const struct column *column = table->columns; column->type; column++, widths++) {
        if (!column->title || !is_shown(column, table->views))
            continue;
        buffer_add_text(&out->text, gap);
        size_t length = add_cell(out, column, row);
        if (length < *widths)
            buffer_add_repeated(&out->text, ' ', *widths - length);
        gap = " ";
    }
    buffer_add_char(&out->text, '\n');
}

void table_print(struct output *out, const struct table *table)
{
    size_t count = 0;

    while (table->columns[count].type)
        count++;

    size_t *widths = memory_new(count, sizeof *widths);
    for (size_t i = 0; i < count; i++)
        widths[i] = width_of(out, table, &table->columns[i]);
    add_line(out, table, widths, NULL);
    for (size_t i = 0; i < table->count; i++)
        add_line(out, table, widths, row_at(table, i));
    free(widths);
}

void table_json_members(struct json *json, const struct column *columns, const void *row,
                        unsigned views)
{
    for (const struct column *column = columns; column->type; column++) {
        const void *cell = cell_of(column, row);

        if (!column->key || !is_shown(column, views))
            continue;
        if (column->type == CELL_TEXT)
            json_text(json, column->key, *(const char *const *)cell);
        else if (column->type == CELL_BOOL)
            json_bool(json, column->key, *(const bool *)cell);
        else
            json_number(json, column->key, number_in(column, cell));
    }
}

void table_json(struct json *json, const char *key, const struct table *table)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < table->count; i++) {
        json_begin_object(json, NULL);
        table_json_members(json, table->columns, row_at(table, i), table->views);
        json_end_object(json);
    }
    json_end_array(json);
}
