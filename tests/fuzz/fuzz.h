/* What every fuzz target includes. A target aborts when a property that it checks is broken. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "base/arena.h"

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool property)
{
    if (!property)
        abort();
}
