#include "account.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"

bool account_open(struct account *account, const char *path, struct error *err)
{
    int fd = path ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    bool exists = errno == EEXIST;

    if (path && fd < 0)
        return error_system(err, "could not create %s", path) ||
               (exists &&
                error_hint(err, "--failed-to needs a new file, so that it destroys nothing."));
    account->path = path;
    account->kept.fd = fd;
    return true;
}

static void tell_refusals(struct account *account)
{
    struct arena arena = {0};
    struct error *reason = &account->reason;

    if (!account->first_refused)
        return;
    snprintf(reason->what, sizeof reason->what, "%s: %s",
             input_place(account->input, account->first_refused, account->last_refused, &arena),
             arena_strdup(&arena, reason->what));
    app_report(account->app, reason);
    account->first_refused = 0;
    arena_free(&arena);
}

void account_refuse(struct account *account, int64_t line, const struct error *why)
{
    if (line != account->last_refused + 1 || !text_equal(why->what, account->reason.what) ||
        !text_equal(why->cause, account->reason.cause))
        tell_refusals(account);
    if (!account->first_refused) {
        account->first_refused = line;
        account->reason = *why;
    }
    account->last_refused = line;
}

/* Where lines meet that were not neighbours, adds what keeps them from being read otherwise. */
static void guard_start(struct account *account, struct slice source)
{
    struct slice bare = source;
    struct error ignored;

    if (!account->kept_count && (!file_skip_bom(&bare, "", &ignored) || bare.data != source.data))
        buffer_add_text(&account->kept.text, "\xef\xbb\xbf");
    if (account->kept_cr && source.data[0] == '\n')
        buffer_add_char(&account->kept.text, '\n');
}

void account_keep(struct account *account, struct slice source)
{
    struct buffer *text = &account->kept.text;
    struct splitter splitter = account->input->splitter;
    struct slice unread = source;
    struct piece piece;

    if (!account->path)
        return;
    if (splitter.rule == SPLIT_LINES)
        guard_start(account, source);
    buffer_add(text, source);
    if (!splitter_next(&splitter, &unread, SUPPLY_IDLE, &piece)) /* the last of its file */
        buffer_add(text, splitter.rule == SPLIT_LINES ? SLICE("\n") : splitter.delimiter);
    account->kept_cr = text->data[text->size - 1] == '\r';
    account->kept_count++;
}

static void lose_file(struct account *account)
{
    struct error err;

    error_system(&err, "could not write %s", account->path);
    error_hint(&err, "Do not send that file: it is incomplete.");
    app_report(account->app, &err);
    close(account->kept.fd);
    account->path = NULL;
    account->broken = true;
}

void account_flush(struct account *account)
{
    tell_refusals(account);
    if (account->path && !file_write(account->kept.fd, buffer_slice(&account->kept.text)))
        lose_file(account);
    account->kept.text.size = 0;
}

static void close_file(struct account *account)
{
    if (account->path && account->kept_count && fsync(account->kept.fd) != 0)
        lose_file(account);
    if (account->path)
        close(account->kept.fd);
    if (account->path && !account->kept_count)
        unlink(account->path);
    output_free(&account->kept);
}

static void tell_resumption(const struct account *account, int64_t line, int64_t repeats)
{
    struct app *app = account->app;
    struct buffer text = {0};

    if (account->input->piped && line > 1) {
        app_say(app, "Skipping lines loses records if their order can change, as kconsume's does "
                     "across partitions.");
        app_say(app, "Start such a load afresh, through a file. If the pipe gives the same lines "
                     "every time:");
    }
    buffer_printf(&text, "Resume from %s with --skip-lines %" PRId64 ".",
                  input_place(account->input, line, line, &app->arena), line - 1);
    if (repeats)
        buffer_printf(&text, " That repeats %" PRId64 " record%s delivered after it.", repeats,
                      text_plural(repeats));
    app_say(app, "%s", buffer_finish(&text, &app->arena));
}

static void tell_next_step(const struct account *account, const struct ending *ending)
{
    const struct tally *tally = &ending->tally;

    if (account->last_refused)
        app_say(account->app, "What was refused will be refused again unless its cause is mended.");
    if (account->path && account->kept_count) {
        app_say(account->app, "%s holds the %" PRId64 " line%s read but not delivered.",
                account->path, account->kept_count, text_plural(account->kept_count));
        if (ending->untried)
            app_say(account->app, "At least the last %" PRId64 " never went out.", ending->untried);
        if (!ending->input_ended) {
            app_say(account->app, "Send %s first, and give --failed-to a new name each time.",
                    account->path);
            tell_resumption(account, ending->next_line, 0);
        }
    } else if (ending->atomic && !tally->delivered) {
        if (!tally->unknown)
            app_say(account->app,
                    "The transaction was not committed, so send the whole input again.");
    } else if (tally->first_gap) {
        tell_resumption(account, tally->first_gap, tally->delivered - tally->delivered_before_gap);
    } else if (!ending->input_ended && !account->input->terminal) {
        tell_resumption(account, ending->next_line, 0);
    }
    if (tally->unknown)
        app_say(account->app, "Unknown records may be stored: sending them again may repeat them.");
}

void account_close(struct account *account, const struct ending *ending)
{
    const struct tally *tally = &ending->tally;

    account_flush(account);
    close_file(account);
    if (ending->input_ended && !tally->failed && !tally->unknown && !cancel_requested() &&
        account->app->status == STATUS_DONE)
        return;
    account->app->status = STATUS_FAILED;
    if (cancel_requested())
        app_warn(account->app, "stopped by a signal");
    app_warn(account->app, "%" PRId64 " delivered, %" PRId64 " failed, %" PRId64 " unknown",
             tally->delivered, tally->failed, tally->unknown);
    tell_next_step(account, ending);
}
