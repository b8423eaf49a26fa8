#include "ktopics.h"

int main(int argc, char **argv)
{
    struct topics_args args = {0};

    (void)argc;
    return app_main(&topics_tool, argv, &args);
}
