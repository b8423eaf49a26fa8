/* A record as one line of JSON, from which kproduce --json makes the same record again. */
#pragma once

#include "base/buffer.h"
#include "model/record.h"

void json_out_record(const struct record *record, struct buffer *out);
