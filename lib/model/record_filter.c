#include "model/record_filter.h"

bool record_filter_is_set(const struct record_filter *filter)
{
    return filter->since.known || filter->until.known || filter->key.data || filter->key_pattern ||
           filter->value_pattern || filter->headers.count;
}

static bool is_in_time(const struct record_filter *filter, struct number timestamp)
{
    return (!filter->since.known || (timestamp.known && timestamp.value >= filter->since.value)) &&
           (!filter->until.known || (timestamp.known && timestamp.value < filter->until.value));
}

static enum regex_result match_bytes(struct regex *pattern, struct slice bytes, struct error *err)
{
    if (!pattern)
        return REGEX_MATCH;

    enum regex_result result = bytes.data ? regex_search(pattern, bytes, NULL) : REGEX_NO_MATCH;
    if (result == REGEX_TOO_COSTLY)
        regex_give_up(pattern, err);
    return result;
}

static enum regex_result match_header(const struct header_pattern *pattern,
                                      const struct record *record, struct error *err)
{
    enum regex_result result = REGEX_NO_MATCH;

    for (size_t i = 0; i < record->header_count && result == REGEX_NO_MATCH; i++)
        if (slice_equal(record->headers[i].key, pattern->name))
            result = match_bytes(pattern->value, record->headers[i].value, err);
    return result;
}

enum regex_result record_filter_match(const struct record_filter *filter,
                                      const struct record *record, struct error *err)
{
    if (!is_in_time(filter, record->timestamp) ||
        (filter->key.data && !slice_equal(filter->key, record->key)))
        return REGEX_NO_MATCH;

    enum regex_result result = match_bytes(filter->key_pattern, record->key, err);
    for_each (header, &filter->headers)
        if (result == REGEX_MATCH)
            result = match_header(header, record, err);
    if (result == REGEX_MATCH)
        result = match_bytes(filter->value_pattern, record->value, err);
    return result;
}

void record_filter_free(struct record_filter *filter)
{
    regex_free(filter->key_pattern);
    regex_free(filter->value_pattern);
    for_each (header, &filter->headers)
        regex_free(header->value);
    *filter = (struct record_filter){0};
}
