#include "model/fault.h"

bool fault_explain(const struct fault *fault, struct error *err)
{
    err->exception = fault->exception;
    if (fault->kind == FAULT_DENIED)
        error_hint(err,
                   "This user is denied by an ACL: ask the cluster's administrator for access.");
    return error_because(err, "%s", fault->message);
}
