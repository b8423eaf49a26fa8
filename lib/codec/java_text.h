/* Values as Java turns them into text. */
#pragma once

#include "base/buffer.h"

/* The shortest digits that give the value back: 1.0, 0.001, 1.0E7, NaN. */
void java_add_double(struct buffer *out, double value);
void java_add_float(struct buffer *out, float value);

/* UTF-8, with U+FFFD for each malformed sequence. */
void java_add_utf8(struct buffer *out, struct slice bytes);

/* The same from another encoding. False if there is no such encoding. */
bool java_add_decoded(struct buffer *out, struct slice bytes, const char *encoding);

/* Parses as leniently as java.util.UUID does, and prints the usual form. False if it is no UUID. */
bool java_add_uuid(struct buffer *out, struct slice text);
