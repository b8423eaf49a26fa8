# The tuning flags, by the batches that each tool leaves in the broker's log.

load ../lib/helpers
load ../lib/producing

setup_file() {
    start_cluster --property auto.create.topics.enable=false
}

# both_send ARGUMENT...: sends the file "input" to a topic for each side.
both_send() {
    name=$(unique tuning)
    for side in apache ktools; do
        ktopics -b "$BROKER" --create -t "$name-$side" >/dev/null
    done
    STDIN=input parity kproduce --topic "$name-@SIDE@" "$@"
}

# batches FIELD TOPIC_GLOB: that field of each batch, a line for each topic.
batches() {
    local logs
    logs=$(compgen -G "$CLUSTER/1/data/$2-0/*.log" | sort | paste -sd,)
    apache dump-log --files "$logs" | awk -v field="$1:" '
        /^Dumping/ && NR > 1 { print line; line = "" }
        /^baseOffset/ { for (i = 1; i < NF; i++) if ($i == field) line = line (line == "" ? "" : " ") $(i + 1) }
        END { print line }'
}

@test "--compression-codec compresses with each codec, and with gzip by default" {
    repeated text 100 >input
    for codec in '' none snappy lz4 zstd; do
        both_send --compression-codec ${codec:+"$codec"}
        assert_equal "$(batches compresscodec "$name-*" | xargs)" "${codec:-gzip} ${codec:-gzip}"
    done
}

@test "differs: compression.type counts when the flag is absent" {
    repeated text 100 >input
    both_send --command-property compression.type=lz4
    assert_equal "$(batches compresscodec "$name-*" | xargs)" 'none lz4'
}

@test "--batch-size limits a batch, and --max-partition-memory-bytes wins over it" {
    seq 1000 >input
    for flags in '--batch-size 500' '--max-partition-memory-bytes 500 --batch-size 90000'; do
        # shellcheck disable=SC2086 # several words
        both_send $flags
        assert_json "$(batches size "$name-*")" 'max <= 500 and max > 100' --slurp
    done
}

@test "--sync sends each record alone" {
    seq 3 >input
    both_send --sync
    assert_equal "$(batches count "$name-*")" $'1 1 1\n1 1 1'
}

@test "idempotence is on unless acks or retries rule it out" {
    echo one >input
    both_send --request-required-acks all
    assert_json "$(batches producerId "$name-*")" 'length == 2 and min >= 0' --slurp
    for flag in --request-required-acks={0,1} --message-send-max-retries=0; do
        both_send "$flag"
        topic=$name-ktools wait_until has_records 1
        assert_equal "$(batches producerId "$name-*" | xargs)" '-1 -1'
    done
}

@test "--timeout holds a record back until its batch is full or the input ends" {
    make_topic
    start_sending --timeout 600000 --batch-size 1000
    { repeated x 2000 && printf '\none\n'; } >&"$feed"
    wait_until has_records 1
    assert_equal "$(stored_json '.value | length')" '[2000]'
    echo two >&"$feed"
    stop_feeding
    await load 0
    assert_equal "$(batches count "$topic")" '1 2'
}

@test "--max-memory-bytes refuses a record that cannot fit" {
    make_topic
    repeated x 5000 >input
    STDIN=input parity_error 1 buffer.memory kproduce --topic "$topic" --max-memory-bytes 4096
    assert_equal "$(stored .)" ''
}

@test "--max-block-ms ends the wait for a topic that nobody creates" {
    echo one >input
    STDIN=input parity_error 1 'Topic missing not present in metadata after 1500 ms' \
        kproduce --topic missing --max-block-ms 1500
    assert_contains "$stderr" TimeoutException '0 delivered, 1 failed, 0 unknown'
    assert_equal "$apache_status" 0
}

@test "a topic that does not exist yet is waited for, until a signal" {
    topic=$(unique late)
    start_sending --failed-to rest
    echo one >&"$feed"
    wait_until grep -q 'does not exist; waiting' "$(stderr_of load)"
    signal TERM load
    await load 143
    assert_equal "$(<rest)" one

    spawn load kproduce -b "$BROKER" -t "$topic" rest
    wait_until grep -q 'does not exist; waiting' "$(stderr_of load)"
    client create "$topic"
    await load 0
    assert_equal "$(stored .value)" one
}

@test "the flags that leave no trace in the log reach the client" {
    echo one >input
    flags=(--request-timeout-ms 4321 --retry-backoff-ms 234 --socket-buffer-size 65536
        --message-send-max-retries 7 --metadata-expiry-ms 54321)
    both_send "${flags[@]}"
    topic=$name-ktools exits 0 send "${flags[@]}" --debug --command-property debug=conf input
    assert_contains "$stderr" 'request.timeout.ms = 4321' 'retry.backoff.ms = 234' \
        'socket.send.buffer.bytes = 65536' 'retries = 7' 'refresh.interval.ms = 54321' \
        'client.id = console-producer'
}
