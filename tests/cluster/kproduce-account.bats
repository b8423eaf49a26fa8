# Exit 0 means that all is stored; otherwise kproduce says exactly what is not.

load ../lib/helpers
load ../lib/producing

# Topics named blind-* do not show their settings, and those named locked-* take no records.
setup_file() {
    start_cluster --property allow.everyone.if.no.acl.found=true \
        --property authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
    local acl=(acls --bootstrap-server "$BROKER" --add --resource-pattern-type prefixed)
    apache "${acl[@]}" --topic blind- --topic locked- --allow-principal User:ANONYMOUS --operation All
    apache "${acl[@]}" --topic blind- --deny-principal User:ANONYMOUS --operation DescribeConfigs
    apache "${acl[@]}" --topic locked- --deny-principal User:ANONYMOUS --operation Write
}

# oversized_line_fails_alone [ARGUMENT...]
oversized_line_fails_alone() {
    make_topic max.message.bytes=1000
    { seq 500 && head -c 3750 /dev/urandom | base64 -w0 && printf '\n501\n'; } >input
    exits 1 send "$@" input
    assert_contains "$stderr" 'line 501 of input' RecordTooLargeException max.message.bytes \
        '501 delivered, 1 failed, 0 unknown' '--skip-lines 500. That repeats 1 record'
    client verify "$topic" 501
}

@test "an oversized line fails alone" {
    oversized_line_fails_alone
    assert_contains "$stderr" 'max.message.bytes, 1000'
    oversized_line_fails_alone --compression-codec zstd
}

@test "an oversized line fails alone for a user who may not read the limit" {
    PREFIX=blind oversized_line_fails_alone
    refute_contains "$stderr" 'max.message.bytes, 1000'
    PREFIX=blind oversized_line_fails_alone --compression-codec lz4
    PREFIX=blind oversized_line_fails_alone --request-required-acks 1
}

@test "batches shrink to a limit that cannot be read, and lose neither records nor order" {
    PREFIX=blind make_topic 6 max.message.bytes=20000
    seq 200000 | sed 's/.*/&:&/' | send "${KEYED[@]}"
    client verify "$topic" 200000

    PREFIX=blind make_topic max.message.bytes=500000
    for i in {1..8}; do echo "$i $(repeated x $((i % 4 ? 300000 : 1)))"; done | send
    client verify "$topic" 8
}

@test "refusals in several partitions leave the others' batches exact" {
    PREFIX=blind make_topic 6 max.message.bytes=50000
    seq 100000 | sed "s/.*/&:&/; 0~9000a x:$(repeated x 60000)" >input
    exits 1 send "${KEYED[@]}" input
    assert_contains "$stderr" '100000 delivered, 11 failed, 0 unknown'
    client verify "$topic" 100000
}

@test "a line that fits once it is compressed is stored" {
    make_topic max.message.bytes=1000
    repeated x 5000 | send --compression-codec gzip
    assert_equal "$(stored '.value | length')" 5000
}

@test "a compacted topic's refusal of keyless records spares the others" {
    { seq 100 | sed 's/.*/&:&/' && printf 'no\nkey\n' && seq 101 200 | sed 's/.*/&:&/'; } >input
    for PREFIX in open blind; do
        make_topic cleanup.policy=compact
        exits 1 send "${KEYED[@]}" --property ignore.error=true --failed-to "$PREFIX" input
        assert_contains "$stderr" 101 102 InvalidRecordException compacted '200 delivered, 2 failed'
        assert_equal "$(<"$PREFIX")" $'no\nkey'
        client verify "$topic" 200
    done
}

@test "a timestamp that the topic refuses spares the others" {
    make_topic message.timestamp.after.max.ms=60000
    exits 1 send --json --keep-timestamps <<<$'{"value":"1"}\n{"value":"x","timestamp":99999999999999}\n{"value":"2"}'
    assert_contains "$stderr" 'line 2:' InvalidTimestampException '2 delivered, 1 failed'
    client verify "$topic" 2
}

@test "a topic that may not be written stops the load" {
    PREFIX=locked make_topic
    exits 1 send < <(yes)
    assert_contains "$stderr" "$topic" TopicAuthorizationException '0 delivered' '0 unknown' '--skip-lines 0.'
}

@test "an illegal topic name stops the load" {
    topic='no spaces' exits 1 send <<<one
    assert_contains "$stderr" InvalidTopicException '0 delivered, 1 failed'
}

@test "--failed-to keeps lines verbatim, ready to be sent again" {
    make_topic max.message.bytes=1000
    long=$(repeated x 2000)
    printf 'a:1\r\nb:%s\r\nc:%s\rd:4\ne:\0\377%s' "$long" "$long" "$long" >first
    printf 'f:%s\ng:7\n' "$long" >second
    exits 1 send "${KEYED[@]}" --failed-to rest first second
    assert_contains "$stderr" 'lines 2 to 3 of first' 'line 5 of first' 'line 1 of second' \
        '3 delivered, 4 failed' 'rest holds the 4 lines'
    refute_contains "$stderr" Resume
    printf 'b:%s\r\nc:%s\re:\0\377%s\nf:%s\n' "$long" "$long" "$long" "$long" | cmp - rest

    make_topic
    send "${KEYED[@]}" --failed-to none rest
    assert_equal "$(stored_json .key)" '["b","c","e","f"]'
    [[ ! -e none ]]
}

@test "--failed-to gets all that was read from a pipe when a bad line stops the load" {
    make_topic
    exits 1 send "${KEYED[@]}" --failed-to rest <<<$'a:1\nbad\nc:3'
    assert_contains "$stderr" '1 delivered, 2 failed'
    assert_equal "$(<rest)" $'bad\nc:3'
}

@test "a --failed-to file that cannot be written is not relied on" {
    make_topic max.message.bytes=1000
    { echo one && repeated x 5000; } >input
    exits 1 bash -c 'trap "" XFSZ; ulimit -f 1; exec "$@"' - kproduce -b "$BROKER" -t "$topic" --failed-to rest input
    assert_contains "$stderr" 'could not write rest' 'Resume from line 2 of input'
}

@test "--skip-lines resumes across files" {
    make_topic
    printf 'title\n1:1\n\n2:2' >first
    printf '3:3\n4\n5:5\n' >second
    exits 1 send "${KEYED[@]}" --skip-lines 1 first second
    assert_contains "$stderr" 'second: No key separator found on line number 2' \
        'Resume from line 2 of second with --skip-lines 5.'
    sed -i 's/^4$/4:4/' second
    send "${KEYED[@]}" --skip-lines 5 first second
    exits 1 send --skip-lines 8 first second
    assert_contains "$stderr" 'the input has 7 lines'
    client verify "$topic" 5
}

@test "a load that is interrupted and resumed stores each line once" {
    make_topic 4
    seq 1000000 | sed 's/.*/&:&/' >input
    spawn load kproduce -b "$BROKER" -t "$topic" "${KEYED[@]}" --rate 50000 input
    wait_until has_records 1000
    signal INT load
    await load 130
    read_account
    assert_equal "$delivered $failed $unknown" "$skip 0 0"
    send "${KEYED[@]}" --skip-lines "$skip" input
    client verify "$topic" 1000000
}

@test "a signal ends an idle load, and half a line is never sent" {
    make_topic
    start_sending
    printf 'one\ntw' >&"$feed"
    wait_until has_records 1
    signal TERM load
    stop_feeding
    await load 143
    assert_equal "$stderr" "kproduce: stopped by a signal
kproduce: 1 delivered, 0 failed, 0 unknown
Skipping lines loses records if their order can change, as kconsume's does across partitions.
Start such a load afresh, through a file. If the pipe gives the same lines every time:
Resume from line 2 with --skip-lines 1."
    assert_equal "$(stored .value)" one
}

@test "--atomic commits a whole input" {
    make_topic 3
    seq 50000 | send --atomic
    client verify "$topic" 50000 --committed
}

# Nothing is visible, and no open transaction holds back a record that comes later.
assert_aborted() {
    echo later | send
    wait_until prints later stored .value --committed
}

@test "--atomic aborts on a bad line or a refused record" {
    make_topic
    start_sending --atomic "${KEYED[@]}"
    echo a:1 >&"$feed"
    wait_until has_records 1
    echo bad >&"$feed"
    await load 1
    assert_contains "$stderr" 'line number 2' '0 delivered, 2 failed, 0 unknown' 'was not committed'
    assert_aborted

    for PREFIX in open blind; do
        make_topic max.message.bytes=1000
        exits 1 send --atomic < <(seq 10 && repeated x 5000)
        assert_contains "$stderr" RecordTooLargeException '0 delivered, 11 failed, 0 unknown'
        assert_aborted
    done
}

@test "--atomic aborts on a signal" {
    make_topic
    spawn load kproduce -b "$BROKER" -t "$topic" --atomic <(yes)
    wait_until has_records 1000
    signal INT load
    await load 130
    assert_contains "$stderr" ' 0 delivered' ' 0 unknown'
    assert_aborted
}

@test "--atomic leaves nothing visible when it is killed" {
    make_topic
    start_sending --atomic --command-property "transactional.id=$topic"
    seq 100 >&"$feed"
    wait_until has_records 100
    signal KILL load
    await load 137
    assert_equal "$(stored .value --committed)" ''

    echo again | send --atomic --command-property "transactional.id=$topic"
    wait_until prints again stored .value --committed
}

@test "the advice says to mend a refusal, and to resume only where input is left" {
    make_topic 1 max.message.bytes=1000
    { echo one && repeated x 2000 && printf '\nthree\n'; } >input
    exits 1 send --sync --failed-to rest input
    assert_contains "$stderr" 'refused again unless' 'rest holds the 2 lines' 'the last 1 never went'
    refute_contains "$stderr" Resume
    exits 1 send --sync --failed-to more < <(cat input && seq 500000)
    assert_contains "$stderr" 'Send more first' 'Resume from line'
}

@test "skipping is advised for a pipe only if its order holds" {
    make_topic
    printf 'a:1\nb\n' >input
    exits 1 send "${KEYED[@]}" < <(cat input)
    assert_contains "$stderr" 'through a file' $'same lines every time:\nResume from line 2'
    exits 1 send "${KEYED[@]}" <input
    assert_contains "$stderr" $'0 unknown\nResume from line 2'
}

@test "--skip-lines past the end fails, unless the input is empty" {
    make_topic
    exits 1 send --skip-lines 3 <<<$'one\ntwo'
    assert_contains "$stderr" 'past the end: the input has 2 lines'
    exits 0 send --skip-lines 2 <<<$'one\ntwo'
    exits 0 send --skip-lines 1 </dev/null
    assert_equal "$(stored_json .value)" '[]'
}
