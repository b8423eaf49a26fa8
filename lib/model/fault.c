#include "model/fault.h"

const struct fault *fault_copy(struct arena *arena, const struct fault *fault)
{
    if (!fault)
        return NULL;

    struct fault *copy = ARENA_NEW(arena, struct fault, 1);
    *copy = (struct fault){fault->kind, fault->exception, arena_strdup(arena, fault->message)};
    return copy;
}

bool fault_explain(const struct fault *fault, struct error *err)
{
    err->exception = fault->exception;
    if (fault->kind == FAULT_DENIED)
        error_hint(err,
                   "This user is denied by an ACL: ask the cluster's administrator for access.");
    return error_because(err, "%s", fault->message);
}
