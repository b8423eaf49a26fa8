/* The result of --diagnose, as text or as JSON. */
#include <inttypes.h>

#include "advice.h"
#include "base/text.h"
#include "base/timestamp.h"

#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[33m"

/* One group's result. */
struct report {
    struct app *app;
    struct arena arena;
    const char *connection;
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

/* The caller frees the report's arena. */
static void examine(struct report *report, const struct history *history, const struct group *group)
{
    report->seen = observe(&report->arena, history, group);
    report->findings = diagnose(&report->arena, report->seen);
}

static bool print_all_json(struct report *report, const struct history *history)
{
    const struct snapshot *latest = history_latest(history);
    bool problem = false;

    groups_json_begin(report->app);
    for_each (group, &latest->groups) {
        examine(report, history, group);
        problem |= findings_have_problem(&report->findings);
        print_json(report);
        arena_free(&report->arena);
    }
    groups_json_end(report->app, latest->fault);
    return problem;
}

/* Groups with a problem come first, under a count. Until then, the text waits in two piles. */
static bool print_all_text(struct report *report, const struct history *history)
{
    struct buffer *out = &report->app->out.text;
    struct buffer piles[2] = {0};
    size_t counts[2] = {0};

    for_each (group, &history_latest(history)->groups) {
        if (group->fault)
            continue;
        examine(report, history, group);
        bool problem = findings_have_problem(&report->findings);
        buffer_add_char(out, '\n');
        print_text(report);
        buffer_add(&piles[problem], buffer_slice(out));
        counts[problem]++;
        out->size = 0;
        arena_free(&report->arena);
    }

    size_t total = counts[true] + counts[false];
    if (total > 1)
        buffer_printf(out, "%zu of %zu groups %s a problem.\n", counts[true], total,
                      counts[true] == 1 ? "has" : "have");
    buffer_add(&piles[true], buffer_slice(&piles[false]));
    if (total)
        buffer_add(out, slice_between(piles[true].data + (total == 1),
                                      slice_end(buffer_slice(&piles[true]))));
    buffer_free(&piles[false]);
    buffer_free(&piles[true]);
    return counts[true] > 0;
}

bool verdict_print(struct app *app, const struct history *history, const char *connection)
{
    struct report report = {.app = app, .connection = connection};

    return (app->common->json ? print_all_json : print_all_text)(&report, history);
}
