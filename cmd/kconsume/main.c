#include "kconsume.h"

int main(int argc, char **argv)
{
    struct consume_args args = {0};

    (void)argc;
    return app_main(&consume_tool, argv, &args);
}
