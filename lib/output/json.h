/*
 * Compact JSON, streamed into a buffer. Each call adds one value: under `key` inside an object,
 * and with a NULL key inside an array or at the top. A top-level value ends with a newline.
 */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "base/number.h"

struct json {
    struct buffer *out;
    int depth;
    bool comma; /* is one due before the next value? */
};

void json_begin_object(struct json *json, const char *key);
void json_end_object(struct json *json);
void json_begin_array(struct json *json, const char *key);
void json_end_array(struct json *json);

void json_absent(struct json *json, const char *key);
void json_bool(struct json *json, const char *key, bool value);
void json_int(struct json *json, const char *key, int64_t value);
void json_number(struct json *json, const char *key, struct number number); /* absent is null */
void json_decimal(struct json *json, const char *key,
                  double value); /* to 3 decimals; NaN is null */

/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void json_text(struct json *json, const char *key, const char *text);
void json_slice(struct json *json, const char *key, struct slice text);
void json_strings(struct json *json, const char *key, const struct strings *strings);

/* Adds `text` in quotes, for callers that write their own frame. If it is not UTF-8, adds nothing
 * and returns false. */
bool json_add_quoted(struct buffer *out, struct slice text);
