/* Times and durations as people write them. All values are milliseconds; times count from 1970. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/number.h"

/* ISO 8601, from a bare date to 2026-03-01T12:00:00.250+01:00. Without a zone it is UTC. */
struct number timestamp_parse_iso(const char *text);

/* ISO 8601 as Java's Duration reads it: PT15M, P1DT2.5S, -PT1H. */
struct number duration_parse_iso(const char *text);

/* ISO 8601, epoch milliseconds, or an age before `now` such as 15m. `flag` is for the error. */
bool timestamp_parse(const char *flag, const char *text, int64_t now, int64_t *time,
                     struct error *err);

/* 2026-03-01T11:00:00.250Z */
const char *timestamp_text(struct arena *arena, int64_t time);

/* To two units: 250ms, 12s, 3m20s, 5h, 2d4h. */
const char *duration_text(struct arena *arena, int64_t duration);
