#include "kgroups.h"

int main(int argc, char **argv)
{
    struct groups_args args = {0};

    (void)argc;
    return app_main(&groups_tool, argv, &args);
}
