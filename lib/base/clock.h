#pragma once

#include <stdint.h>

#define NEVER INT64_MAX

/* Milliseconds that only go forward, for deadlines and rates. */
int64_t clock_ms(void);

/* Milliseconds since 1970, as in record timestamps. */
int64_t clock_epoch_ms(void);

/* The time left until a deadline of clock_ms(), from 0 to `limit_ms`. */
int clock_left_ms(int64_t deadline, int limit_ms);
