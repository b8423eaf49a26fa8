#include "format.h"

#include <stdio.h>
#include <strings.h>

#include "base/text.h"
#include "settings/properties.h"

enum {
    SHORTEST_LINE_LIMIT = 8 * 1024 * 1024, /* up to here, a record that is too large fails alone */
    JSON_GROWTH = 7,                       /* \u0000 for a byte, and the frame */
};

static bool read_delimiter(const char *typed, struct arena *arena, struct slice *delimiter,
                           struct error *err)
{
    char *bytes = arena_strdup(arena, typed);
    size_t size = 0;

    for (const char *at = typed; *at; at++) {
        bool escaped = at[0] == '\\' && at[1];
        int byte = escaped ? text_unescape(*++at) : (unsigned char)*at;

        if (byte < 0)
            return error_usage(err, "--delimiter does not know \\%c", *at) ||
                   error_hint(err, "It understands \\n, \\r, \\t, \\0 and \\\\.");
        bytes[size++] = (char)byte;
    }
    *delimiter = (struct slice){bytes, size};
    return size || error_usage(err, "--delimiter cannot be empty") ||
           error_hint(err, "For one record a file, use --whole-file; for a NUL, write '\\0'.");
}

static bool choose_splitter(struct splitter *splitter, const struct produce_args *args,
                            struct arena *arena, struct error *err)
{
    splitter->rule = args->whole_file ? SPLIT_NOWHERE : SPLIT_LINES;
    if (!args->delimiter)
        return true;
    splitter->rule = SPLIT_AT_DELIMITER;
    return read_delimiter(args->delimiter, arena, &splitter->delimiter, err);
}

static bool check_class(const char *class, struct error *err)
{
    if (!class || text_equal(class, "org.apache.kafka.tools.LineMessageReader") ||
        text_equal(class, "kafka.tools.ConsoleProducer$LineMessageReader"))
        return true;
    error_usage(err, "cannot use the line reader %s", class);
    err->exception = "ClassNotFoundException";
    return error_because(err, "no Java class can be loaded") ||
           error_hint(err,
                      "Kafka's own LineMessageReader is built in; for other input, try --json.");
}

/* Anything but true is false to Kafka, so "true" in quotes would drop every key in silence. */
static void warn_of_switches(struct app *app, const struct pairs *properties)
{
    for (const char *const *name = WORDS("parse.key", "parse.headers", "ignore.error"); *name;
         name++) {
        const char *value = pairs_get(properties, *name);

        if (value && !pairs_get_switch(properties, *name, false) &&
            strcasecmp(arena_copy(&app->arena, text_trim(slice_of(value))), "false") != 0)
            app_warn(app, "%s=%s counts as false; only the bare word true turns it on", *name,
                     value);
    }
}

static bool choose_reader(struct format *format, struct app *app, const struct produce_args *args,
                          struct error *err)
{
    struct pairs properties = {0};

    if (format->json)
        return !(args->reader_properties.count || args->reader_config || args->line_reader) ||
               error_usage(err, "--json cannot be used with the line reader or its properties");
    if (args->reader_config && !properties_load(&app->arena, args->reader_config, &properties, err))
        return false;
    pairs_set_all(&app->arena, &properties, &args->reader_properties);
    app_warn_of_unknown(app, "reader", &properties, line_reader_properties);
    warn_of_switches(app, &properties);
    return check_class(args->line_reader, err) &&
           line_reader_init(&format->line_reader, &properties, err);
}

bool format_choose(struct format *format, struct app *app, const struct produce_args *args,
                   struct error *err)
{
    const char *topic = pairs_get(&args->reader_properties, "topic");

    *format = (struct format){
        .topic = topic ? topic : args->topic,
        .json = args->common.json,
        .json_reader = {args->keep_partitions, args->keep_timestamps},
    };
    return choose_splitter(&format->splitter, args, &app->arena, err) &&
           choose_reader(format, app, args, err);
}

enum reading format_read(struct format *format, const struct line *line, struct record *record,
                         struct error *err)
{
    enum reading reading = format->json
                               ? json_reader_read(&format->json_reader, line->piece.text,
                                                  line->number_in_file, line->arena, record, err)
                               : line_reader_read(&format->line_reader, line->piece.text,
                                                  line->number_in_file, line->arena, record, err);

    if (reading == READ_BAD && line->path)
        snprintf(err->what, sizeof err->what, "%s: %s", line->path,
                 arena_strdup(line->arena, err->what));
    return reading;
}

size_t format_line_limit(const struct format *format, size_t record_bytes)
{
    return (size_t)max64(SHORTEST_LINE_LIMIT,
                         (int64_t)record_bytes * (format->json ? JSON_GROWTH : 1));
}

void format_free(struct format *format)
{
    line_reader_free(&format->line_reader);
}
