#include <sys/prctl.h>

#include "kgroups.h"

int main(int argc, char **argv)
{
    struct groups_args args = {0};

    (void)argc;
    /* Huge pages would double the memory of a run, and take time to clear. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    return app_main(&groups_tool, argv, &args);
}
