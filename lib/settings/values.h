/* The converters that the rows in keys.c name. */
#pragma once

#include "settings/keys.h"

/* Not negative, and clamped to the key's range. */
convert_fn value_number;
/* The same, but Java's -1 for "as the system likes" is librdkafka's 0. */
convert_fn value_number_or_default;
/* The same, but librdkafka's 0 for "no limit" is the largest number. */
convert_fn value_time_limit;
/* A number of bytes, in KiB. */
convert_fn value_kibibytes;
/* A compression level. Those below librdkafka's range become the codec's default. */
convert_fn value_level;

/* One of the key's words, in any case. "all=-1" in the list accepts "all" for "-1". */
convert_fn value_choice;
convert_fn value_offset_reset;

/* Classes of Kafka's own, whose short names are the key's words. */
convert_fn value_class;
convert_fn value_serializer;
convert_fn value_assignors;

convert_fn value_unsupported;

/* "RangeAssignor" for a class in Kafka's packages; any other name stays whole. */
const char *value_short_class(const char *name);
