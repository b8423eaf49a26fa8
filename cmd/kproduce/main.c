#include "kproduce.h"

int main(int argc, char **argv)
{
    struct produce_args args = {0};

    (void)argc;
    return app_main(&produce_tool, argv, &args);
}
