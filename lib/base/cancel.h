/*
 * SIGINT, SIGTERM and SIGHUP ask the run to finish: they set a flag and wake every wait.
 * A second signal ends the process at once, and so does the end of CANCEL_GRACE_MS, so that
 * nothing can hang. SIGPIPE is ignored: writes report EPIPE.
 */
#pragma once

#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CANCEL_GRACE_MS = 4500,
    CANCEL_MAX_FDS = 3,
};

void cancel_install(void);
bool cancel_requested(void);

/* `deadline`, or if sooner `after_ms` past the signal: how long a step of finishing may take. */
int64_t cancel_deadline(int64_t deadline, int64_t after_ms);

/*
 * poll(2) on up to CANCEL_MAX_FDS descriptors until a deadline of clock_ms(). The signal ends
 * one wait, even if it came just before; later waits, which finish the work, block as usual.
 */
void cancel_poll(struct pollfd *fds, size_t count, int64_t deadline);

/* False if the run is cancelled. */
bool cancel_sleep(int64_t ms);

/* Static text to write to stdout if a signal ends the process abruptly, or NULL: it restores a
 * terminal. */
void cancel_set_parting(const char *text);

/* If a signal was caught, dies by it, as a shell expects. */
void cancel_reraise(void);
