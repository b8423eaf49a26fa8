#include "base/clock.h"

#include <time.h>

#include "base/number.h"

static int64_t read_ms(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_ms(void)
{
    return read_ms(CLOCK_MONOTONIC);
}

int64_t clock_epoch_ms(void)
{
    return read_ms(CLOCK_REALTIME);
}

int clock_left_ms(int64_t deadline, int limit_ms)
{
    return (int)max64(0, min64(deadline - clock_ms(), limit_ms));
}
