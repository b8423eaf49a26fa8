/* Chooses how records are printed, and prints them. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "codec/coordinator.h"
#include "codec/json_out.h"
#include "kconsume.h"
#include "settings/properties.h"

#define PACKAGE "org.apache.kafka.tools.consumer."

const char *const printer_classes[] = {
    PACKAGE "DefaultMessageFormatter",       PACKAGE "LoggingMessageFormatter",
    PACKAGE "NoOpMessageFormatter",          PACKAGE "OffsetsMessageFormatter",
    PACKAGE "GroupMetadataMessageFormatter", NULL,
};

/* In the order of printer_classes. The logging formatter logs only at a level that Apache's script
 * hides. */
static const enum print_style class_styles[] = {PRINT_LAYOUT, PRINT_LAYOUT, PRINT_NOTHING,
                                                PRINT_OFFSETS, PRINT_GROUPS};

static const char *const packages[] = {PACKAGE, "kafka.tools.",
                                       "kafka.coordinator.group.GroupMetadataManager$"};

static bool find_style(const char *class, enum print_style *style, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        for (size_t j = 0; j < COUNT_OF(class_styles); j++) {
            if (text_starts_with(class, packages[i]) &&
                text_equal(class + strlen(packages[i]), printer_classes[j] + strlen(PACKAGE))) {
                *style = class_styles[j];
                return true;
            }
        }
    }
    return error_usage(
               err,
               "the formatter %s is not one that kconsume has, and Java classes cannot be loaded",
               class) ||
           error_hint(err, "Use --format or --json, or Kafka's default, no-op, logging, offsets or "
                           "group-metadata formatter.");
}

static bool gather_properties(struct app *app, const struct consume_args *args,
                              struct pairs *properties, struct error *err)
{
    if (args->formatter_config &&
        !properties_load(&app->arena, args->formatter_config, properties, err))
        return false;
    if (args->key_deserializer && *args->key_deserializer)
        pairs_set(&app->arena, properties, "key.deserializer", args->key_deserializer);
    if (args->value_deserializer && *args->value_deserializer)
        pairs_set(&app->arena, properties, "value.deserializer", args->value_deserializer);
    pairs_set_all(&app->arena, properties, &args->formatter_properties);
    app_warn_of_unknown(app, "formatter", properties, layout_properties);
    return true;
}

bool printer_open(struct printer *printer, struct app *app, const struct consume_args *args,
                  struct error *err)
{
    struct pairs properties = {0};

    if (!gather_properties(app, args, &properties, err))
        return false;
    if (args->common.json) {
        printer->style = PRINT_JSON;
        return !(args->format || args->formatter || properties.count) ||
               error_usage(err, "--json prints each record whole and exact, so it takes no format, "
                                "formatter, property or deserializer");
    }
    if (args->formatter && !find_style(args->formatter, &printer->style, err))
        return false;

    bool ok =
        args->format
            ? layout_from_format(&printer->layout, args->format, &properties, &app->arena, err)
            : layout_from_properties(&printer->layout, &properties, &app->arena, err);
    printer->layout.on_terminal = app->out.terminal;
    return ok;
}

bool printer_wants_headers(const struct printer *printer)
{
    return printer->style == PRINT_JSON || layout_shows(&printer->layout, FIELD_HEADERS);
}

static bool write_in_style(const struct printer *printer, const struct record *record,
                           struct buffer *out, struct error *err)
{
    switch (printer->style) {
    case PRINT_LAYOUT:
        return layout_write(&printer->layout, record, out, err);
    case PRINT_JSON:
        json_out_record(record, out);
        return true;
    case PRINT_OFFSETS:
        return coordinator_write(COORDINATOR_OFFSETS, record, out, err);
    case PRINT_GROUPS:
        return coordinator_write(COORDINATOR_GROUPS, record, out, err);
    default:
        return true;
    }
}

bool printer_write(const struct printer *printer, const struct record *record, struct buffer *out,
                   struct error *err)
{
    size_t start = out->size;
    struct error fault;

    fault.exception = NULL;
    if (write_in_style(printer, record, out, &fault))
        return true;
    out->size = start;
    error_fail(err, "could not format the record of %s-%" PRId64 " at offset %" PRId64,
               record->topic.data, record->partition.value, record->offset);
    err->exception = fault.exception;
    return error_because(err, "%s", fault.cause);
}
