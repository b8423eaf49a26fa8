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
