#include "model/fault.h"

const struct fault *fault_new(struct arena *arena, enum fault_kind kind, const char *exception,
                              const char *message, ...)
{
    struct fault *fault = ARENA_NEW(arena, struct fault, 1);
    va_list args;

    va_start(args, message);
    *fault = (struct fault){kind, exception, arena_vprintf(arena, message, args)};
    va_end(args);
    return fault;
}

const struct fault *fault_copy(struct arena *arena, const struct fault *fault)
{
    return fault ? fault_new(arena, fault->kind, fault->exception, "%s", fault->message) : NULL;
}

bool fault_explain(const struct fault *fault, struct error *err)
{
    err->exception = fault->exception;
    if (fault->kind == FAULT_DENIED)
        error_hint(err,
                   "This user is denied by an ACL: ask the cluster's administrator for access.");
    return error_because(err, "%s", fault->message);
}
