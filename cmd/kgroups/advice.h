/* Findings in words, for someone who was woken at night. */
#pragma once

#include "kgroups.h"
#include "model/diagnosis.h"

struct step {
    const char *text;
    const char *command; /* ready for a shell, or NULL */
};

struct advice {
    const char *kind;
    const char *verdict;     /* what is wrong, in one sentence */
    struct strings evidence; /* the numbers */
    struct LIST_OF(struct step) steps;
};

/* `connection` is the flags that every command needs to reach this cluster. */
struct advice advise(struct arena *arena, const struct observation *seen,
                     const struct finding *finding, const char *connection);

/* Prints the verdict and the findings of each group. Returns whether any has a problem. */
bool verdict_print(struct app *app, const struct history *history, const char *connection);
