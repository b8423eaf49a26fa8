/* The result of --diagnose, as text or as JSON. */
#include <inttypes.h>

#include "advice.h"
#include "base/text.h"
#include "base/timestamp.h"

#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[33m"

struct report {
    struct app *app;
    const struct history *history;
    const char *connection;

    /* For the group at hand: */
    struct arena arena;
    const struct observation *seen;
    struct findings findings;
};

static void print_label(struct output *out, const char *color, const char *label)
{
    buffer_printf(&out->text, "%s%s%s", out->color ? color : "", label, out->color ? "\033[m" : "");
}

__attribute__((format(printf, 2, 3))) static void print_line(struct report *report,
                                                             const char *format, ...)
{
    va_list args;

    va_start(args, format);
    output_line(&report->app->out, arena_vprintf(&report->arena, format, args));
    va_end(args);
}

static struct advice advice_for(struct report *report, const struct finding *finding)
{
    return advise(&report->arena, report->seen, finding, report->connection);
}

/* What the verdict does not cover. */
static struct strings limits_of(struct report *report)
{
    const struct observation *seen = report->seen;
    struct arena *arena = &report->arena;
    struct strings limits = {0};

    if (group_has_gaps(seen->group))
        *list_add(arena, &limits) = "partitions whose offsets are unknown";
    if (seen->uncommitted)
        *list_add(arena, &limits) =
            arena_printf(arena, "the lag on %zu partition%s with records but no commit",
                         seen->uncommitted, text_plural((int64_t)seen->uncommitted));
    if (seen->fresh)
        *list_add(arena, &limits) = arena_printf(
            arena, "whether %zu partition%s stuck: the first commit came only now, so ask again",
            seen->fresh, seen->fresh == 1 ? " is" : "s are");
    if (seen->unseen)
        *list_add(arena, &limits) = arena_printf(
            arena, "the age and kind of the records on %zu partition%s that could not be read",
            seen->unseen, text_plural((int64_t)seen->unseen));
    return limits;
}

static void print_vitals(struct report *report)
{
    const struct observation *seen = report->seen;
    const struct flow *flow = &seen->flow;
    struct arena *arena = &report->arena;
    struct buffer line = {0};

    buffer_printf(&line, "  %s, %zu member%s", group_state_name(seen->group->state),
                  seen->group->members.count, text_plural((int64_t)seen->group->members.count));
    if (seen->summary.lag.known)
        buffer_printf(&line, ", lag %" PRId64, seen->summary.lag.value);
    if (flow->span_ms)
        buffer_printf(
            &line, "; %s/s in and %s/s out over %s", flow_rate_text(arena, flow, flow->arrived),
            flow_rate_text(arena, flow, flow->committed), duration_text(arena, flow->span_ms));
    if (number_or(flow->catch_up_ms, 0) > 0)
        buffer_printf(&line, "; caught up in about %s",
                      duration_text(arena, flow->catch_up_ms.value));
    print_line(report, "%s.", buffer_finish(&line, arena));
}

static void print_finding(struct report *report, const struct finding *finding)
{
    struct advice advice = advice_for(report, finding);
    bool problem = finding->severity == SEVERITY_PROBLEM;
    struct output *out = &report->app->out;

    buffer_add_text(&out->text, "\n  ");
    print_label(out, problem ? RED : YELLOW, problem ? "problem" : "note");
    print_line(report, " [%s] %s", advice.kind, advice.verdict);
    for_each (line, &advice.evidence)
        print_line(report, "      %s", *line);
    for_each (step, &advice.steps) {
        print_line(report, "    - %s", step->text);
        if (step->command)
            print_line(report, "        %s", step->command);
    }
}

static void print_text(struct report *report)
{
    const struct group *group = report->seen->group;
    struct strings limits = limits_of(report);
    bool problem = findings_have_problem(&report->findings);

    if (problem) {
        print_label(&report->app->out, RED, "PROBLEM");
        print_line(report, " in group '%s': %s", group->name,
                   advice_for(report, report->findings.items).verdict);
    } else {
        print_label(&report->app->out, GREEN, "No problem");
        print_line(report, " found in group '%s'%s.", group->name,
                   limits.count ? ", as far as it could be checked" : "");
    }
    print_vitals(report);
    for_each (limit, &limits)
        print_line(report, "  Not checked: %s.", *limit);
    for_each (finding, &report->findings)
        print_finding(report, finding);
}

static void add_finding_json(struct report *report, const struct finding *finding)
{
    struct json *json = &report->app->json;
    struct arena *arena = &report->arena;
    struct advice advice = advice_for(report, finding);
    struct strings lines = {0};
    struct strings commands = {0};

    for_each (step, &advice.steps) {
        *list_add(arena, &lines) = step->text;
        if (step->command) {
            *list_add(arena, &lines) = step->command;
            *list_add(arena, &commands) = step->command;
        }
    }
    json_begin_object(json, NULL);
    json_text(json, "kind", advice.kind);
    json_text(json, "severity", finding->severity == SEVERITY_PROBLEM ? "problem" : "note");
    json_text(json, "summary", advice.verdict);
    json_text(json, "evidence", text_join(arena, &advice.evidence, "\n"));
    json_text(json, "advice", text_join(arena, &lines, "\n"));
    json_strings(json, "commands", &commands);
    json_begin_array(json, "partitions");
    for_each (track, &finding->tracks)
        groups_json_partition(json, (*track)->row->at);
    json_end_array(json);
    json_end_object(json);
}

static void print_json(struct report *report)
{
    struct app *app = report->app;
    struct strings limits = limits_of(report);

    groups_json_begin_group(app, report->seen->group);
    json_begin_array(&app->json, "findings");
    for_each (finding, &report->findings)
        add_finding_json(report, finding);
    json_end_array(&app->json);
    json_strings(&app->json, "not_checked", &limits);
    groups_json_end_item(app, report->seen->group->fault);
}

/* Replaces the report's previous group. Returns whether this one has a problem. */
static bool examine(struct report *report, const struct group *group)
{
    arena_free(&report->arena);
    report->seen = observe(&report->arena, report->history, group);
    report->findings = diagnose(&report->arena, report->seen);
    return findings_have_problem(&report->findings);
}

static bool print_all_json(struct report *report)
{
    const struct snapshot *latest = history_latest(report->history);
    bool problem = false;

    groups_json_begin(report->app);
    for_each (group, &latest->groups) {
        problem |= examine(report, group);
        print_json(report);
    }
    groups_json_end(report->app, latest->fault);
    return problem;
}

struct pile LIST_OF(const struct group *);

static void print_pile(struct report *report, const struct pile *pile, bool spaced)
{
    for_each (group, pile) {
        buffer_add_text(&report->app->out.text, spaced ? "\n" : "");
        examine(report, *group);
        print_text(report);
    }
}

/* Groups with a problem come first, under a count. */
static bool print_all_text(struct report *report)
{
    struct pile troubled = {0};
    struct pile fine = {0};

    for_each (group, &history_latest(report->history)->groups) {
        struct pile *pile = examine(report, group) ? &troubled : &fine;

        if (!group->fault)
            *list_add(&report->app->arena, pile) = group;
    }

    size_t total = troubled.count + fine.count;
    if (total > 1)
        print_line(report, "%zu of %zu groups %s a problem.", troubled.count, total,
                   troubled.count == 1 ? "has" : "have");
    print_pile(report, &troubled, total > 1);
    print_pile(report, &fine, total > 1);
    return troubled.count > 0;
}

bool verdict_print(struct app *app, const struct history *history, const char *connection)
{
    struct report report = {.app = app, .history = history, .connection = connection};
    bool problem = (app->common->json ? print_all_json : print_all_text)(&report);

    arena_free(&report.arena);
    return problem;
}
