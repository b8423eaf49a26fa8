#pragma once

#include "app/app.h"

struct produce_args {
    struct common_args common;
    const char *topic;

    struct pairs reader_properties;
    const char *reader_config;
    const char *line_reader;
    const char *delimiter;
    bool whole_file;
    bool keep_partitions;
    bool keep_timestamps;
    struct number skip_lines;

    struct number partition;
    bool round_robin;
    bool sync;
    bool atomic;
    const char *failed_to;
    struct number rate;

    /* Each of these stands for a client property. */
    const char *compression;
    const char *acks;
    struct number batch_size;
    struct number partition_memory;
    struct number linger_ms;
    struct number retries;
    struct number retry_backoff_ms;
    struct number request_timeout_ms;
    struct number metadata_expiry_ms;
    struct number max_block_ms;
    struct number memory;
    struct number socket_buffer;
};

extern const struct tool produce_tool;

/* The client properties that the flags stand for, under Java's names. */
struct pairs produce_flag_properties(const struct produce_args *args, struct arena *arena);

action_fn produce_load;
