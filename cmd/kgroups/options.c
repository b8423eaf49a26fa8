#include "kgroups.h"

#define ARG(member) OPTION_FIELD(struct groups_args, member)

enum action {
    LIST = 1 << 0,
    DESCRIBE = 1 << 1,
    DIAGNOSE = 1 << 2,
    RESET = 1 << 3,
    DELETE = 1 << 4,
    DELETE_OFFSETS = 1 << 5,
    VALIDATE_REGEX = 1 << 6,
};

enum exclusive {
    ONE_CHOICE = 1 << 0,
    ONE_VIEW = 1 << 1,
    ONE_TARGET = 1 << 2,
    ONE_MODE = 1 << 3,
};

#define VIEW .allowed_with = DESCRIBE, .exclusive = ONE_VIEW
#define TARGET .allowed_with = RESET, .exclusive = ONE_TARGET

static const struct option_spec options[] = {
    {.section = "Actions", .name = "list", .run = groups_list, .action = LIST,
     .help = "List the consumer groups."},
    {.name = "describe", .run = groups_describe, .action = DESCRIBE,
     .help = "Show a group's offsets and lag, its members or its state."},
    {.name = "diagnose", .run = groups_diagnose, .action = DIAGNOSE, .help = "Watch a group for a while, and say why it is behind. Exits 3 if it finds a problem."},
    {.name = "reset-offsets", .run = groups_reset, .action = RESET, .help = "Move the commits of a group that has no members."},
    {.name = "delete", .run = groups_delete, .action = DELETE,
     .help = "Delete groups that have no members, with their commits."},
    {.name = "delete-offsets", .run = groups_delete_offsets, .action = DELETE_OFFSETS, .help = "Delete one group's commits on topics that it no longer reads."},
    {.name = "validate-regex", .run = groups_validate_regex, .action = VALIDATE_REGEX, ARG(regex), .metavar = "REGEX", .help = "Check a subscription pattern against RE2's syntax, which the brokers use."},

    {.section = "Which groups and topics", .name = "group", .letter = "g", ARG(groups),
     .metavar = "NAME", .complete = COMPLETE_GROUPS,
     .allowed_with = DESCRIBE | DIAGNOSE | RESET | DELETE | DELETE_OFFSETS,
     .required_with = DELETE_OFFSETS, .exclusive = ONE_CHOICE,
     .help = "The group to act on. Repeat it for several."},
    {.name = "all-groups", ARG(all_groups),
     .allowed_with = LIST | DESCRIBE | DIAGNOSE | RESET | DELETE, .exclusive = ONE_CHOICE,
     .help = "Act on every group."},
    {.name = "topic", .letter = "t", ARG(topics), .metavar = "NAME[:0,1,2]",
     .complete = COMPLETE_TOPICS, .allowed_with = RESET | DELETE_OFFSETS,
     .required_with = DELETE_OFFSETS,
     .help = "A topic, or some of its partitions. Repeat it for several."},
    {.name = "all-topics", ARG(all_topics), .allowed_with = RESET, .ignored_with = LIST | DESCRIBE | DELETE | DELETE_OFFSETS,
     .help = "Every partition that the group has a commit on."},

    {.section = "Listing and describing", .name = "offsets", ARG(offsets), VIEW,
     .help = "A row for each partition, with its lag and its owner. This is the default."},
    {.name = "members", ARG(members), VIEW, .help = "A row for each member."},
    {.name = "summary", ARG(summary), VIEW, .help = "A row for each group: members, lag and the age of the oldest unread record."},
    {.name = "state", ARG(state), .metavar = "STATES", .implied = "",
     .suggestions = WORDS("Stable", "Empty", "PreparingRebalance", "CompletingRebalance",
                          "Assigning", "Reconciling", "Dead"),
     .allowed_with = LIST | DESCRIBE, .exclusive = ONE_VIEW,
     .help = "Show each group's state. With --list, keep only these states."},
    {.name = "type", ARG(type), .metavar = "TYPES", .implied = "",
     .suggestions = WORDS("Classic", "Consumer"), .allowed_with = LIST,
     .help = "Show each group's protocol, and keep only these."},
    {.name = "verbose", ARG(verbose), .allowed_with = DESCRIBE,
     .help = "Add leader epochs to the offsets, and assignments to the members."},
    {.name = "watch", ARG(watch), .metavar = "SECONDS", .implied = "2", .allowed_with = DESCRIBE, .help = "Refresh every 2 seconds or as given, with rates, a trend and the time to catch up."},
    {.name = "window", ARG(window), .metavar = "SECONDS", .allowed_with = DIAGNOSE, .help = "How long --diagnose watches: at least two commit intervals. The default is 10."},

    {.section = "Resetting offsets", .name = "to-earliest", ARG(to_earliest), TARGET,
     .help = "To the oldest record that is still there."},
    {.name = "to-latest", ARG(to_latest), TARGET, .help = "To the end, which skips all that is unread."},
    {.name = "to-current", ARG(to_current), TARGET,
     .help = "To the present commit, or to the end where there is none."},
    {.name = "to-offset", ARG(to_offset), .metavar = "N", TARGET, .help = "To this offset."},
    {.name = "shift-by", ARG(shift_by), .metavar = "N", TARGET,
     .help = "Forward by N records, or back if N is negative."},
    {.name = "to-datetime", ARG(to_datetime), .metavar = "TIME", TARGET,
     .help = "To the first record since a time such as 2026-03-01T12:00:00.000. No zone is UTC."},
    {.name = "by-duration", ARG(by_duration), .metavar = "DURATION", TARGET,
     .help = "To the first record of the last PT15M, P1DT6H or other ISO 8601 duration."},
    {.name = "from-file", ARG(from_file), .metavar = "FILE", .complete = COMPLETE_FILES, TARGET,
     .help = "To the offsets in a CSV file, as --export writes it."},
    {.name = "to-group", ARG(to_group), .metavar = "NAME", .complete = COMPLETE_GROUPS, TARGET,
     .help = "To another group's commits."},
    {.name = "dry-run", ARG(dry_run), .allowed_with = RESET, .exclusive = ONE_MODE,
     .help = "Only show the new offsets. This is the default."},
    {.name = "execute", ARG(execute), .allowed_with = RESET | DELETE | DELETE_OFFSETS,
     .exclusive = ONE_MODE, .help = "Commit the new offsets."},
    {.name = "export", ARG(export), .allowed_with = RESET, .help = "Print the new offsets as CSV."},

    {.section = "Waiting", .name = "timeout", ARG(timeout), .metavar = "MS", .min = 0,
     .max = INT32_MAX,
     .help = "How long each request may take, retries included. The default is --connect-timeout."},
    {0},
};

static const struct example examples[] = {
    {"Show a group's lag", "kgroups -b localhost:9092 --describe --group billing"},
    {"Find out why it is behind", "kgroups -b localhost:9092 --diagnose --group billing"},
    {"Keep an eye on every group",
     "kgroups -b localhost:9092 --describe --all-groups --summary --watch"},
    {"Read the last hour again",
     "kgroups -b localhost:9092 --reset-offsets -g billing -t orders --by-duration PT1H --execute"},
    {0},
};

const struct tool groups_tool = {
    .name = "kgroups",
    .summary = "list, describe, diagnose, reset and delete Kafka consumer groups",
    .replaces = "kafka-consumer-groups.sh",
    .usage = "-b HOST:PORT ACTION [OPTION]...",
    .options = options,
    .shared_options = app_options,
    .examples = examples,
};
