#include "model/fetch_gauge.h"

#include "base/number.h"

enum {
    FETCHES_PER_SAMPLE = 8, /* many more than can be waiting, with their records yet uncounted */
};

bool fetch_gauge_update(struct fetch_gauge *gauge, int64_t fetched, int brokers)
{
    const struct fetch_gauge sample = *gauge;
    int64_t bytes = fetched - sample.fetched_before;

    if (!sample.memory || !brokers || bytes < FETCHES_PER_SAMPLE * sample.size * brokers)
        return false;
    *gauge = (struct fetch_gauge){.size = sample.size, .fetched_before = fetched};
    if (!sample.fetched_before) /* the first also has the bytes that filled the queue */
        return false;

    int64_t fitting = FETCH_MEMORY_BYTES / brokers * bytes / sample.memory;
    gauge->size = max64(FETCH_LEAST_BYTES, min64(fitting, FETCH_MOST_BYTES));
    return gauge->size != sample.size;
}
