/* The one action: read, send, and account for what was not delivered. */
#include <inttypes.h>
#include <unistd.h>

#include "account.h"
#include "base/clock.h"
#include "base/text.h"
#include "cluster/producer.h"
#include "format.h"
#include "output/progress.h"

enum {
    NS_PER_MS = 1000 * 1000,
    RATE_CATCH_UP_MS = 2, /* makes up for a sleep that ran over, but not for a pause in the input */
};

struct load {
    struct app *app;
    const struct produce_args *args;
    struct format format;
    struct input input;
    struct account account;
    struct progress progress;
    struct producer *producer;
    struct record record; /* zeroed once: that costs as much as reading a short line */
    struct line bad_line; /* the one that could not be read; its number is 0 if there is none */
    bool input_failed;
    bool prompting; /* the cursor stands after a prompt */
    int64_t next_send_ns;
};

static void on_refused(void *context, int64_t line, const struct error *why)
{
    account_refuse(&((struct load *)context)->account, line, why);
}

static void on_undelivered(void *context, const struct origin *origin)
{
    account_keep(&((struct load *)context)->account, origin->source);
}

static void on_tick(void *context)
{
    struct load *load = context;

    account_flush(&load->account);
    progress_update(&load->progress, (struct progress_state){
                                         .done = load->input.bytes,
                                         .count = producer_tally(load->producer).delivered,
                                     });
    load->app->progress_shown = load->progress.drawn != 0;
}

static bool configure(struct load *load, struct error *err)
{
    struct app *app = load->app;
    const struct produce_args *args = load->args;
    const struct settings_sources sources = {.role = ROLE_PRODUCER,
                                             .flags = produce_flag_properties(args, &app->arena)};

    if (!format_choose(&load->format, app, args, err) || !app_configure(app, sources, err))
        return false;
    if (!args->atomic && pairs_get(&app->settings.client, "transactional.id"))
        return error_usage(err, "transactional.id needs --atomic");
    if (args->atomic && !pairs_get_switch(&app->settings.client, "enable.idempotence", true))
        return error_usage(err, "--atomic needs idempotence, and so acks=all and retries");

    struct number max_block = pairs_get_number(&app->settings.own, "max.block.ms");
    if (max_block.known && !args->common.connect_timeout.known)
        cluster_set_timeout(app->cluster, max64(max_block.value, 1000));
    load->input.splitter = load->format.splitter;
    load->input.skip = number_or(args->skip_lines, 0);
    return true;
}

static bool connect_producer(struct load *load, struct error *err)
{
    const struct produce_args *args = load->args;
    const struct producer_plan plan = {
        .topic = load->format.topic,
        .partition = args->partition,
        .one_at_a_time = args->sync,
        .atomic = args->atomic,
        .delivery_timeout_ms = {args->common.connect_timeout.known,
                                1000 * args->common.connect_timeout.value},
        .context = load,
        .refused = on_refused,
        .undelivered = on_undelivered,
        .tick = on_tick,
    };

    if (!(load->producer = producer_open(load->app->cluster, &plan, err)))
        return false;
    load->input.line_limit =
        format_line_limit(&load->format, producer_record_limit(load->producer));
    if (load->app->files.count && !strings_contain(&load->app->files, "-"))
        load->progress = progress_start(STDERR_FILENO, "records", load->input.total_size);
    return true;
}

static bool keep_to_rate(struct load *load, struct error *err)
{
    int64_t now = clock_ms();
    int64_t send_ns = max64(load->next_send_ns, (now - RATE_CATCH_UP_MS) * NS_PER_MS);
    int64_t rate = load->args->rate.value;

    load->next_send_ns = send_ns + (1000L * NS_PER_MS + rate - 1) / rate;
    return send_ns / NS_PER_MS <= now ||
           producer_wait(load->producer, -1, send_ns / NS_PER_MS, err);
}

static bool send_line(struct load *load, const struct line *line, struct error *err)
{
    const struct origin origin = {line->number,
                                  load->account.path ? line->piece.source : (struct slice){0}};
    struct error ignored;

    switch (format_read(&load->format, line, &load->record, err)) {
    case READ_BLANK:
        return true;
    case READ_BAD:
        load->bad_line = *line;
        return false;
    case READ_RECORD:
        break;
    }
    /* A line that has been read is in the account, even if the load stops while it waits. */
    bool going = !load->args->rate.known || keep_to_rate(load, err);
    return producer_send(load->producer, &load->record, &origin, going ? err : &ignored) && going;
}

/* As Apache's tool does: on stdout, when both it and the input are a terminal. */
static bool prompt(struct load *load, struct error *err)
{
    struct output *out = &load->app->out;

    if (!load->input.terminal || !out->terminal || load->input.unread.size)
        return true;
    buffer_add_char(&out->text, '>');
    load->prompting = true;
    return output_flush(out, err);
}

__attribute__((noinline)) static bool read_more(struct load *load, struct error *err)
{
    struct input *input = &load->input;

    if (load->account.broken)
        return error_told(err);
    if (!prompt(load, err) || !producer_wait(load->producer, input->fd, NEVER, err) ||
        !input_read(input, err))
        return false;
    load->prompting = load->prompting && !input->unread.size;
    return true;
}

/* As one function, it keeps a line in registers. What would crowd them out is marked noinline. */
__attribute__((flatten)) static bool send_input(struct load *load, struct error *err)
{
    for (struct line line;;) {
        enum input_result result = input_next(&load->input, &line, err);

        load->input_failed = result == INPUT_FAILED;
        if (result == INPUT_ENDED || result == INPUT_FAILED)
            return result == INPUT_ENDED;
        if (!(result == INPUT_LINE ? send_line(load, &line, err) : read_more(load, err)))
            return false;
    }
}

static void count_unsent(struct load *load, const struct line *line, struct ending *ending)
{
    account_keep(&load->account, line->piece.source);
    ending->tally.failed++;
    if (!ending->tally.first_gap) {
        ending->tally.first_gap = line->number;
        ending->tally.delivered_before_gap = ending->tally.delivered;
    }
}

/* What was read from a pipe cannot be read again, so --failed-to gets every whole line of it. */
static void count_leftovers(struct load *load, struct ending *ending)
{
    enum input_result result = INPUT_FAILED;
    struct error ignored;
    struct line line;

    if (load->bad_line.number)
        count_unsent(load, &load->bad_line, ending);
    if (!load->account.path || load->input_failed)
        return;
    while ((result = input_next(&load->input, &line, &ignored)) == INPUT_LINE) {
        count_unsent(load, &line, ending);
        ending->untried++;
    }
    ending->input_ended = result == INPUT_ENDED || input_is_all_cut(&load->input);
}

static void report(struct load *load, const struct error *err)
{
    account_flush(&load->account);
    app_report(load->app, err);
}

/* The wrong file or number must not pass for a finished load. An empty input has no title. */
static bool check_skip(const struct input *input, struct error *err)
{
    return !input->lines || input->lines >= input->skip ||
           error_fail(err, "--skip-lines is past the end: the input has %" PRId64 " line%s",
                      input->lines, text_plural(input->lines));
}

static void run(struct load *load, struct ending *ending)
{
    struct app *app = load->app;
    struct error err;

    ending->input_ended = send_input(load, &err);
    if (load->prompting)
        buffer_add_char(&app->out.text, '\n');
    if (!ending->input_ended || !check_skip(&load->input, &err))
        report(load, &err);
    if (!producer_finish(load->producer, ending->input_ended, &err))
        report(load, &err);
    ending->tally = producer_tally(load->producer);
    count_leftovers(load, ending);
}

bool produce_load(struct app *app, const void *args, struct error *err)
{
    struct load load = {.app = app, .args = args, .account = {.app = app, .input = &load.input}};
    struct ending ending = {.atomic = load.args->atomic};
    bool started = configure(&load, err) &&
                   input_start(&load.input, &app->files, &app->arena, err) &&
                   account_open(&load.account, load.args->failed_to, err);

    if (started) {
        if (connect_producer(&load, err))
            run(&load, &ending);
        else
            app_report(app, err);
        progress_end(&load.progress);
        app->progress_shown = false;
        ending.next_line = max64(load.input.lines, load.input.skip) + 1;
        account_close(&load.account, &ending);
    }
    producer_close(load.producer);
    input_free(&load.input);
    format_free(&load.format);
    return started;
}
