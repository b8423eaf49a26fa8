#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/cancel.h"
#include "base/clock.h"

enum {
    READ_SIZE = 64 * 1024,
};

static bool read_all(int fd, const char *path, size_t limit, struct buffer *bytes,
                     struct error *err)
{
    for (;;) {
        ssize_t size = read(fd, buffer_reserve(bytes, READ_SIZE), READ_SIZE);

        if (size == 0)
            return true;
        if (size < 0)
            return errno == EINTR ? error_cancelled(err)
                                  : error_system(err, "could not read %s", path);
        bytes->size += (size_t)size;
        if (bytes->size > limit)
            return error_fail(err, "could not read %s", path) ||
                   error_because(err, "it is larger than the limit of %zu KiB", limit / 1024);
    }
}

bool file_read(struct arena *arena, const char *path, size_t limit, struct slice *bytes,
               struct error *err)
{
    struct buffer content = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return error_system(err, "could not open %s", path);
    bool ok = read_all(fd, path, limit, &content, err);
    close(fd);
    bytes->size = content.size;
    bytes->data = buffer_finish(&content, arena);
    return ok;
}

bool file_skip_bom(struct slice *text, const char *name, struct error *err)
{
    const struct slice utf8 = SLICE("\xef\xbb\xbf");

    if (slice_starts_with(*text, SLICE("\xff\xfe")) || slice_starts_with(*text, SLICE("\xfe\xff")))
        return error_fail(err, "%s is UTF-16 text", name) ||
               error_hint(err, "Save it as UTF-8, or convert it with iconv -f UTF-16 -t UTF-8.");
    if (slice_starts_with(*text, utf8))
        *text = slice_between(text->data + utf8.size, slice_end(*text));
    return true;
}

bool file_read_text(struct arena *arena, const char *path, size_t limit, struct slice *text,
                    struct error *err)
{
    return file_read(arena, path, limit, text, err) && file_skip_bom(text, path, err);
}

bool file_write(int fd, struct slice bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t size = write(fd, bytes.data + done, bytes.size - done);

        if (size >= 0)
            done += (size_t)size;
        else if (errno == EAGAIN) /* inherited in non-blocking mode */
            cancel_poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, NEVER);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static void on_tick(int number)
{
    (void)number;
}

/* While it ticks, a signal interrupts whatever call blocks. 0 stops it. */
static void tick_every(int ms)
{
    static timer_t timer;
    static bool made;
    const struct timespec period = {ms / 1000, ms % 1000 * 1000000L};

    if (!made) {
        sigaction(SIGURG, &(struct sigaction){.sa_handler = on_tick}, NULL);
        made = timer_create(CLOCK_MONOTONIC,
                            &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGURG},
                            &timer) == 0;
    }
    timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}

ssize_t file_write_some(int fd, struct slice bytes, int wait_ms)
{
    tick_every(wait_ms);
    ssize_t size = write(fd, bytes.data, bytes.size);
    int cause = errno;
    tick_every(0);

    if (size < 0 && cause == EAGAIN)
        cancel_poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, clock_ms() + wait_ms);
    errno = cause;
    return size < 0 && (cause == EAGAIN || cause == EINTR) ? 0 : size;
}
