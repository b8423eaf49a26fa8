/* Why one item of a request failed. Items point to their fault, and NULL means that all is well. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum fault_kind {
    FAULT_OTHER,
    FAULT_TRANSIENT, /* asking again may help */
    FAULT_MISSING,   /* no such topic, partition or group */
    FAULT_EXISTS,
    FAULT_DENIED,
};

struct fault {
    enum fault_kind kind;
    const char *exception; /* Java's short name; static */
    const char *message;
};

static inline bool fault_is(const struct fault *fault, enum fault_kind kind)
{
    return fault && fault->kind == kind;
}

__attribute__((format(printf, 4, 5))) const struct fault *fault_new(struct arena *arena,
                                                                    enum fault_kind kind,
                                                                    const char *exception,
                                                                    const char *message, ...);

/* NULL stays NULL. */
const struct fault *fault_copy(struct arena *arena, const struct fault *fault);

/* Makes the fault the cause of an error that was just started. Returns false. */
bool fault_explain(const struct fault *fault, struct error *err);
