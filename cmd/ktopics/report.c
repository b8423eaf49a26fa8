/* Failures of single topics and partitions. */
#include <inttypes.h>

#include "ktopics.h"

void report_topic(struct app *app, const char *verb, const char *topic, const struct fault *fault)
{
    struct error err;

    error_fail(&err, "could not %s topic '%s'", verb, topic);
    if (fault->kind == FAULT_MISSING)
        error_hint(&err, "Run ktopics --list to see the topics.");
    else if (fault->kind == FAULT_EXISTS)
        error_hint(&err, "Add --if-not-exists to accept that.");
    fault_explain(fault, &err);
    app_report(app, &err);
}

void report_spans(struct app *app, const char *verb, const struct spans *spans)
{
    for_each (span, spans) {
        if (span->fault && span->partition.known)
            app_report_fault(app, span->fault, "could not %s partition %" PRId64 " of topic '%s'",
                             verb, span->partition.value, span->topic);
        else if (span->fault)
            report_topic(app, verb, span->topic, span->fault);
    }
}

const struct fault *refusal(struct app *app, const char *exception, const char *format, ...)
{
    struct fault *fault = ARENA_NEW(&app->arena, struct fault, 1);
    va_list args;

    va_start(args, format);
    fault->exception = exception;
    fault->message = arena_vprintf(&app->arena, format, args);
    va_end(args);
    return fault;
}
