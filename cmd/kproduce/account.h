/* What the user is told, and what is kept, of the records that were not delivered. */
#pragma once

#include "app/app.h"
#include "input.h"
#include "model/outbox.h"

struct account {
    struct app *app;
    const struct input *input;

    /* Refusals of lines in a row for one reason are told together. */
    struct error reason;
    int64_t first_refused; /* 0 if none is untold */
    int64_t last_refused;

    const char *path; /* of --failed-to, while that file is in order */
    struct output kept;
    int64_t kept_count;
    bool kept_cr; /* the last byte */
    bool broken;  /* the file could not be written */
};

/* How the load ended. */
struct ending {
    struct tally tally;
    int64_t next_line; /* the first that is not in the tally */
    int64_t untried;   /* lines in the tally that were read after the load had stopped */
    bool input_ended;
    bool atomic;
};

/* Creates the file for --failed-to, unless `path` is NULL. */
bool account_open(struct account *account, const char *path, struct error *err);

void account_refuse(struct account *account, int64_t line, const struct error *why);

/* Adds a line, as it was read, to the file if there is one. */
void account_keep(struct account *account, struct slice source);

/* Tells and writes what has gathered. */
void account_flush(struct account *account);

/* Closes the file, and removes it if it is empty. Says how things stand unless all went well. */
void account_close(struct account *account, const struct ending *ending);
