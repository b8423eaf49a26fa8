#include "model/fetch_gauge.h"

#include "model/record.h"

enum {
    FETCHES_PER_SAMPLE = 8, /* many more than can be waiting, with their records yet uncounted */
};

/* What was fetched and then passed over must not make the records look larger than they are. */
static int64_t fitting_size(const struct fetch_gauge *sample, int64_t bytes, int brokers)
{
    int64_t wire = min64(bytes, sample->content + sample->records * RECORD_FRAME_BYTES);
    int64_t memory = sample->content + sample->records * FETCHED_RECORD_BYTES;

    return max64(FETCH_LEAST_BYTES,
                 min64(FETCH_MEMORY_BYTES / brokers * wire / memory, FETCH_MOST_BYTES));
}

bool fetch_gauge_update(struct fetch_gauge *gauge, int64_t fetched, int brokers)
{
    int64_t bytes = fetched - gauge->fetched_before;
    bool begun = gauge->size > 0;

    if (begun &&
        (!gauge->records || !brokers || bytes < FETCHES_PER_SAMPLE * gauge->size * brokers))
        return false;
    *gauge = (struct fetch_gauge){
        .size = gauge->warm ? fitting_size(gauge, bytes, brokers) : FETCH_LEAST_BYTES,
        .warm = begun,
        .fetched_before = fetched,
    };
    return true;
}
