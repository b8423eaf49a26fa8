#include <inttypes.h>

#include "base/memory.h"
#include "codec/line_reader.h"
#include "kproduce.h"

#define ARG(member) OPTION_FIELD(struct produce_args, member)

/* Options that exclude each other. */
enum {
    CUTTING = 1 << 0,
    PLACING = 1 << 1,
    ALL_OR_SOME = 1 << 2,
    FILES_OR_LINES = 1 << 3,
};

static const struct option_spec options[] = {
    {.section = "Where records go",
     .name = "topic",
     .letter = "t",
     ARG(topic),
     .metavar = "NAME",
     .complete = COMPLETE_TOPICS,
     .required_with = ~0U,
     .help = "The topic to write to."},
    {.name = "partition",
     ARG(partition),
     .metavar = "N",
     .max = INT32_MAX,
     .exclusive = PLACING,
     .help = "Send every record to this partition."},
    {.name = "round-robin",
     ARG(round_robin),
     .exclusive = PLACING,
     .help = "Send one record to each partition in turn, whatever its key."},

    {.section = "Reading the input",
     .name = "reader-property",
     ARG(reader_properties),
     .metavar = "KEY=VALUE",
     .suggestions = line_reader_properties,
     .help = "How a line is read. With parse.key=true it is KEY, key.separator (a tab) and VALUE. "
             "With parse.headers=true it begins with H1:V1,H2:V2 and a tab; headers.key.separator, "
             "headers.separator and headers.delimiter change those three. A field that equals "
             "null.marker is null. With ignore.error=true a line may lack its separators."},
    {.name = "property", .same_as = "reader-property"},
    {.name = "reader-config",
     ARG(reader_config),
     .metavar = "FILE",
     .complete = COMPLETE_FILES,
     .help = "A file of such properties. --reader-property wins over it."},
    {.name = "line-reader",
     ARG(line_reader),
     .metavar = "CLASS",
     .suggestions = WORDS("org.apache.kafka.tools.LineMessageReader"),
     .help = "Only Kafka's own LineMessageReader, which is the default."},
    {.name = "delimiter",
     ARG(delimiter),
     .metavar = "STR",
     .exclusive = CUTTING,
     .help = "Records end with this, and all other bytes stay. It understands \\n, \\r, \\t, \\0 "
             "and \\\\."},
    {.name = "whole-file",
     ARG(whole_file),
     .exclusive = CUTTING | FILES_OR_LINES,
     .help = "Each file is one record, byte for byte."},
    {.name = "keep-partitions",
     ARG(keep_partitions),
     .needs = "json",
     .exclusive = PLACING,
     .help = "With --json, which reads what kconsume --json writes: keep each record's partition."},
    {.name = "keep-timestamps",
     ARG(keep_timestamps),
     .needs = "json",
     .help = "With --json: keep each record's timestamp. Retention may delete old ones at once."},

    {.section = "Safe loads",
     .name = "atomic",
     ARG(atomic),
     .exclusive = ALL_OR_SOME,
     .help = "Use one transaction: readers at read_committed see the whole input or none of it."},
    {.name = "failed-to",
     ARG(failed_to),
     .metavar = "FILE",
     .complete = COMPLETE_FILES,
     .exclusive = ALL_OR_SOME | FILES_OR_LINES,
     .help = "Keep the input that was read but not delivered in this new file, to send again."},
    {.name = "skip-lines",
     ARG(skip_lines),
     .metavar = "N",
     .max = INT64_MAX - 1,
     .help =
         "Pass over the first N lines, counted across all files: to skip a title, or to resume an "
         "input that comes in the same order again."},
    {.name = "rate",
     ARG(rate),
     .metavar = "N",
     .min = 1,
     .max = 1000000000,
     .help = "Send at most N records a second."},
    {.name = "sync",
     ARG(sync),
     .help = "Wait for each record's answer before the next, and stop at the first failure."},

    {.section = "Tuning",
     .name = "compression-codec",
     ARG(compression),
     .metavar = "CODEC",
     .implied = "gzip",
     .choices = WORDS("none", "gzip", "snappy", "lz4", "zstd"),
     .help = "Compress batches; with gzip if none is named."},
    {.name = "batch-size",
     ARG(batch_size),
     .metavar = "BYTES",
     .max = INT32_MAX,
     .help = "The largest batch for one partition (batch.size). The default is 1 MB."},
    {.name = "max-partition-memory-bytes",
     ARG(partition_memory),
     .metavar = "BYTES",
     .max = INT32_MAX,
     .help = "The same as --batch-size, and wins over it."},
    {.name = "timeout",
     ARG(linger_ms),
     .metavar = "MS",
     .max = INT64_MAX,
     .help = "How long a record may wait for its batch to fill (linger.ms)."},
    {.name = "request-required-acks",
     ARG(acks),
     .metavar = "ACKS",
     .choices = WORDS("all", "-1", "1", "0"),
     .help = "Whose answer to wait for (acks). Less than all, the default, can lose or repeat "
             "records."},
    {.name = "request-timeout-ms",
     ARG(request_timeout_ms),
     .metavar = "MS",
     .max = INT32_MAX,
     .help = "How long a leader waits for its replicas (request.timeout.ms)."},
    {.name = "message-send-max-retries",
     ARG(retries),
     .metavar = "N",
     .max = INT32_MAX,
     .help = "How often a batch is sent again (retries). By default, for two minutes."},
    {.name = "retry-backoff-ms",
     ARG(retry_backoff_ms),
     .metavar = "MS",
     .max = INT64_MAX,
     .help = "The pause before the first retry (retry.backoff.ms)."},
    {.name = "metadata-expiry-ms",
     ARG(metadata_expiry_ms),
     .metavar = "MS",
     .max = INT64_MAX,
     .help = "How often to look for new partitions (metadata.max.age.ms)."},
    {.name = "max-block-ms",
     ARG(max_block_ms),
     .metavar = "MS",
     .max = INT64_MAX,
     .help = "How long to wait for the cluster, the topic or room in the buffer (max.block.ms)."},
    {.name = "max-memory-bytes",
     ARG(memory),
     .metavar = "BYTES",
     .max = INT64_MAX,
     .help = "The memory for records that await an answer (buffer.memory). The default is 32 MiB."},
    {.name = "socket-buffer-size",
     ARG(socket_buffer),
     .metavar = "BYTES",
     .min = -1,
     .max = INT32_MAX,
     .help = "The socket's send buffer (send.buffer.bytes)."},
    {.name = "producer-property", .same_as = "command-property"},
    {.name = "producer.config", .same_as = "command-config"},
    {0},
};

static const struct example examples[] = {
    {"Type records, one a line", "kproduce -b localhost:9092 -t orders"},
    {"Load KEY:VALUE lines, and keep any that are not delivered",
     "kproduce -b localhost:9092 -t orders --reader-property parse.key=true --reader-property "
     "key.separator=: --failed-to rest.txt orders.txt"},
    {"Copy a topic exactly",
     "kconsume -b localhost:9092 -t orders --until-end --json | kproduce -b localhost:9092 -t copy "
     "--json --keep-partitions --keep-timestamps"},
    {0},
};

const struct tool produce_tool = {
    .name = "kproduce",
    .summary = "send lines, files or JSON to a Kafka topic",
    .replaces = "kafka-console-producer.sh",
    .usage = "-b HOST:PORT -t TOPIC [OPTION]... [FILE]...",
    .options = options,
    .shared_options = app_options,
    .examples = examples,
    .run = produce_load,
    .takes_files = true,
};

struct pairs produce_flag_properties(const struct produce_args *args, struct arena *arena)
{
    const struct {
        const char *key;
        struct number number;
    } numbers[] = {
        {"batch.size", args->batch_size},
        {"batch.size", args->partition_memory},
        {"linger.ms", args->linger_ms},
        {"retries", args->retries},
        {"retry.backoff.ms", args->retry_backoff_ms},
        {"request.timeout.ms", args->request_timeout_ms},
        {"metadata.max.age.ms", args->metadata_expiry_ms},
        {"max.block.ms", args->max_block_ms},
        {"buffer.memory", args->memory},
        {"send.buffer.bytes", args->socket_buffer},
    };
    struct pairs properties = {0};

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i].number.known)
            pairs_set(arena, &properties, numbers[i].key,
                      arena_printf(arena, "%" PRId64, numbers[i].number.value));
    if (args->compression)
        pairs_set(arena, &properties, "compression.type", args->compression);
    if (args->acks)
        pairs_set(arena, &properties, "acks", args->acks);
    if (args->round_robin)
        pairs_set(arena, &properties, "partitioner.class",
                  "org.apache.kafka.clients.producer.RoundRobinPartitioner");
    return properties;
}
