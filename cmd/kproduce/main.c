#include <sys/prctl.h>

#include "kproduce.h"

int main(int argc, char **argv)
{
    struct produce_args args = {0};

    (void)argc;
    /* Batches come in all sizes, and huge pages would give each size megabytes of its own. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    return app_main(&produce_tool, argv, &args);
}
