#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Formats the calling function's variable arguments into an array. */
#define FORMAT_INTO(array, format)                     \
    do {                                               \
        va_list args;                                  \
        va_start(args, format);                        \
        vsnprintf(array, sizeof(array), format, args); \
        va_end(args);                                  \
    } while (0)

bool error_fail(struct error *err, const char *what, ...)
{
    *err = (struct error){.kind = ERROR_FAILED};
    FORMAT_INTO(err->what, what);
    return false;
}

bool error_usage(struct error *err, const char *what, ...)
{
    *err = (struct error){.kind = ERROR_USAGE};
    FORMAT_INTO(err->what, what);
    return false;
}

bool error_system(struct error *err, const char *what, ...)
{
    const char *cause = strerror(errno);

    *err = (struct error){.kind = ERROR_FAILED};
    FORMAT_INTO(err->what, what);
    return error_because(err, "%s", cause);
}

bool error_cancelled(struct error *err)
{
    *err = (struct error){.kind = ERROR_CANCELLED};
    return false;
}

bool error_told(struct error *err)
{
    *err = (struct error){.kind = ERROR_TOLD};
    return false;
}

bool error_because(struct error *err, const char *cause, ...)
{
    FORMAT_INTO(err->cause, cause);
    return false;
}

bool error_hint(struct error *err, const char *hint, ...)
{
    FORMAT_INTO(err->hint, hint);
    return false;
}
