#include "ktopics.h"

#define ARG(member) OPTION_FIELD(struct topics_args, member)

enum {
    LIST = 1 << 0,
};

static const struct option_spec options[] = {
    {.section = "Actions",
     .name = "list",
     .run = topics_list,
     .action = LIST,
     .help = "List the topics' names."},

    {.section = "Which topics",
     .name = "exclude-internal",
     ARG(exclude_internal),
     .allowed_with = LIST,
     .help = "Leave out Kafka's own topics."},
    {0},
};

static const struct example examples[] = {
    {"List the topics", "ktopics -b localhost:9092 --list"},
    {0},
};

const struct tool topics_tool = {
    .name = "ktopics",
    .summary = "create, list, describe, change and delete Kafka topics",
    .replaces = "kafka-topics.sh",
    .usage = "-b HOST:PORT ACTION [OPTION]...",
    .options = options,
    .shared_options = app_options,
    .examples = examples,
};
