/* The options that every tool has. */
#include "app/app.h"

#define ARG(member) OPTION_FIELD(struct common_args, member)

const struct option_spec app_options[] = {
    {.section = "Connection",
     .name = "bootstrap-server",
     .letter = "b",
     ARG(bootstrap),
     .metavar = "HOST:PORT",
     .help = "A broker of the cluster, or several with commas between them."},
    {.name = "broker-list", .same_as = "bootstrap-server"},
    {.name = "zookeeper", .refusal = "Use --bootstrap-server HOST:PORT, with a broker's address."},
    {.name = "profile",
     ARG(profile),
     .metavar = "NAME",
     .complete = COMPLETE_PROFILES,
     .help = "Take the address and the login from this profile."},
    {.name = "command-config",
     ARG(config_file),
     .metavar = "FILE",
     .complete = COMPLETE_FILES,
     .help = "A file of client properties, Java's or librdkafka's."},
    {.name = "command-property",
     ARG(properties),
     .metavar = "KEY=VALUE",
     .complete = COMPLETE_CLIENT_PROPERTIES,
     .help = "One client property. It wins over the file."},
    {.name = "connect-timeout",
     ARG(connect_timeout),
     .metavar = "SECONDS",
     .min = 1,
     .max = 86400,
     .help = "How long to wait for the cluster. The default is 60."},

    {.section = "General", .name = "json", ARG(json), .help = "Use JSON rather than text."},
    {.name = "debug", ARG(debug), .help = "Show librdkafka's log on stderr, with secrets hidden."},
    {.name = "help", .letter = "h", .help = "Show this help."},
    {.name = "version", .help = "Show the version."},
    {0},
};
