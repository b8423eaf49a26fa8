/* RFC 4648 base64, padded. */
#pragma once

#include "base/buffer.h"

void base64_encode(struct buffer *out, struct slice bytes);

/* Adds nothing and returns false if `text` is not base64. */
bool base64_decode(struct buffer *out, struct slice text);
