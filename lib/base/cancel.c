#include "base/cancel.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/number.h"

enum {
    ECHO_MS =
        20, /* timeout(1) signals the process and then its group, which is still one request */
};

static atomic_int caught;
static _Atomic int64_t caught_at;
static const char *_Atomic parting;
static int wake_fd = -1;

static void die_by(int number)
{
    const char *text = parting;

    if (text)
        (void)!write(STDOUT_FILENO, text, strlen(text));
    signal(number, SIG_DFL);
    raise(number);
}

static void on_grace_over(int number)
{
    (void)number;
    die_by(caught);
}

static void on_signal(int number)
{
    static const struct itimerval grace = {
        .it_value = {CANCEL_GRACE_MS / 1000, CANCEL_GRACE_MS % 1000 * 1000L}};
    int saved_errno = errno;

    if (caught) {
        if (clock_ms() - caught_at >= ECHO_MS)
            die_by(number);
        return;
    }
    caught_at = clock_ms();
    caught = number;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_grace_over}, NULL);
    setitimer(ITIMER_REAL, &grace, NULL);
    eventfd_write(wake_fd, 1);
    errno = saved_errno;
}

void cancel_install(void)
{
    /* Without SA_RESTART, a signal also interrupts a read or write that is blocked. */
    const struct sigaction action = {.sa_handler = on_signal};
    struct sigaction hangup;

    wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool cancel_requested(void)
{
    return caught != 0;
}

int64_t cancel_deadline(int64_t deadline, int64_t after_ms)
{
    return caught ? min64(deadline, caught_at + after_ms) : deadline;
}

void cancel_poll(struct pollfd *fds, size_t count, int64_t deadline)
{
    struct pollfd all[CANCEL_MAX_FDS + 1] = {{.fd = wake_fd, .events = POLLIN}};
    eventfd_t signals;

    assert(count <= CANCEL_MAX_FDS);
    for (size_t i = 0; i < count; i++)
        all[i + 1] = (struct pollfd){.fd = fds[i].fd, .events = fds[i].events};
    if (poll(all, count + 1, clock_left_ms(deadline, INT_MAX)) < 0 || all[0].revents)
        eventfd_read(wake_fd, &signals);
    for (size_t i = 0; i < count; i++)
        fds[i].revents = all[i + 1].revents;
}

bool cancel_sleep(int64_t ms)
{
    int64_t deadline = clock_ms() + ms;

    while (!caught && clock_ms() < deadline)
        cancel_poll(NULL, 0, deadline);
    return !caught;
}

void cancel_set_parting(const char *text)
{
    parting = text;
}

void cancel_reraise(void)
{
    if (caught)
        die_by(caught);
}
