# What kproduce makes of its input: files, delimiters, JSON, partitions and pace.

load ../lib/helpers
load ../lib/producing

@test "files are read in order, each with its own byte order mark and last line" {
    make_topic
    printf '\357\273\277a:1\r\n\r\nb:2' >first
    printf '\357\273\277' >mark
    printf '\357\273\277d:4\n' >last
    exits 0 send "${KEYED[@]}" first mark - last <<<c:3
    assert_equal "$output$stderr" ''
    assert_equal "$(stored_json '.key + "=" + .value')" '["a=1","b=2","c=3","d=4"]'
}

@test "a record goes out although the input never pauses and its batch never fills" {
    make_topic
    start_sending "${KEYED[@]}"
    echo a:1 >&"$feed"
    spawn blanks sh -c 'exec yes "" >feed'
    wait_until has_records 1
    echo b:2 >&"$feed"
    wait_until has_records 2
    signal TERM blanks
    stop_feeding
    await load 0
}

@test "NULs and bytes that are not UTF-8 pass unchanged" {
    make_topic
    printf 'a\0b\0\n\0\n\377\376\n' | send
    assert_equal "$(stored_json .value --hex)" '["61006200","00","fffe"]'
}

@test "lines of 70 KB and 5 MB are stored whole once the limits allow it" {
    make_topic max.message.bytes=8000000
    { repeated a 70000 && echo && repeated bc 2500000 && printf '\nlast'; } >input
    send --command-property max.request.size=8000000 input
    stored .value | cmp - <(cat input && echo)

    exits 1 send input
    assert_contains "$stderr" 'line 2 of input' RecordTooLargeException max.request.size \
        '2 delivered, 1 failed, 0 unknown'
}

@test "a wrong separator gets the line number and the likely cause" {
    make_topic
    printf 'id,name\n' >people.csv
    exits 1 send --property parse.key=true people.csv
    assert_contains "$stderr" 'people.csv: No key separator found on line number 1' \
        'key.separator is a tab' '--reader-property key.separator=,'
    exits 1 send --property parse.key=true --property 'key.separator=\t' <<<$'id\tname'
    assert_contains "$stderr" 'line number 1' 'a backslash and a t, not a tab'
}

@test "a line goes out while the input stays silent, even one that ends with CR" {
    make_topic
    start_sending
    echo one >&"$feed"
    wait_until has_records 1
    printf 'two\r' >&"$feed"
    wait_until has_records 2
    printf '\nthree\n' >&"$feed"
    stop_feeding
    await load 0
    assert_equal "$(stored_json .value)" '["one","two","three"]'
}

@test "--delimiter and --whole-file keep every byte" {
    make_topic
    printf '\357\273\277a\r\n\0\0b' >input
    : >empty
    send --delimiter '\0' input
    send --delimiter '\n' input
    send --whole-file input empty
    assert_equal "$(stored .value --hex | paste -sd' ')" \
        'efbbbf610d0a  62 efbbbf610d 000062 efbbbf610d0a000062 '
}

@test "--partition takes every record, and must exist" {
    make_topic 3
    printf 'a:1\nb:2\nc:3\n' | send "${KEYED[@]}" --partition 2
    exits 1 send --partition 3 <<<$'one\ntwo'
    assert_contains "$stderr" 'has no partition 3' 'the last is 2' '--skip-lines 0.'
    assert_equal "$(stored_json .partition)" '[2,2,2]'
}

@test "--round-robin deals records out in turn" {
    make_topic 3
    seq 7 | send --round-robin
    assert_equal "$(stored_json '[.partition, .value] | join(":")')" \
        '["0:1","0:4","0:7","1:2","1:5","2:3","2:6"]'
}

@test "without keys, a small input keeps its order and a large one is spread" {
    make_topic 4
    seq 500 | send
    assert_equal "$(stored .value)" "$(seq 500)"
    make_topic 4
    seq 100000 | send
    assert_json "$(stored_json .partition)" 'group_by(.) | length == 4 and all(length > 20000)'
}

@test "a topic with more partitions than may be in flight gets every record in order" {
    make_topic 40
    seq 600000 | sed 's/.*/&:&/' | send "${KEYED[@]}"
    client verify "$topic" 600000
}

@test "partitions that are added during a load are used" {
    make_topic
    seq 1000000 >input
    spawn load kproduce -b "$BROKER" -t "$topic" --round-robin --rate 500 --metadata-expiry-ms 100 input
    wait_until has_records 1
    ktopics -b "$BROKER" --alter -t "$topic" --partitions 2
    kconsume -b "$BROKER" -t "$topic" --partition 1 --offset 0 --max-messages 1 --timeout-ms 30000 | grep .
    signal INT load
    await load 130
    read_account
    client verify "$topic" "$delivered"
}

@test "--rate spreads records over time" {
    make_topic
    seq 101 | send --rate 100
    assert_json "$(stored_json .timestamp)" 'length == 101 and max - .[25] >= 500'
}

@test "a topic is copied exactly through JSON" {
    make_topic 3 retention.ms=-1
    original=$topic bytes=$(printf '%02x' {0..255})
    client produce "$original" --hex <<END
{"partition":0,"timestamp":1,"key":"$bytes","value":"$bytes"}
{"partition":0,"timestamp":86400000,"key":null,"value":null}
{"partition":2,"key":"","value":""}
{"partition":2,"key":"${bytes:0:256}","value":"f09f9880e280a800"}
{"partition":1,"timestamp":5,"value":"61","headers":[{"key":"h","value":"31"},{"key":"h","value":null},
    {"key":"h","value":""},{"key":"","value":"$bytes"},{"key":"é","value":"00"}]}
END
    make_topic 3 retention.ms=-1
    kconsume -b "$BROKER" -t "$original" --until-end --json >records
    exits 0 send --json --keep-partitions --keep-timestamps <records
    assert_equal "$stderr" ''
    assert_equal "$(stored . --hex)" "$(topic=$original stored . --hex)"
    assert_equal "$(wc -l <records)" 5
}

@test "JSON's partitions and timestamps count only when they are kept" {
    make_topic 2
    send --json <<<'{"topic":"other","partition":7,"offset":9,"timestamp":1000,"value":"a"}'
    assert_json "$(stored .)" '.value == "a" and .timestamp > 1e12'

    make_topic 2
    exits 1 send --json --keep-partitions --keep-timestamps <<END
{"partition":7,"value":"no such partition"}
{"partition":1,"timestamp":0,"value":"cannot be kept"}
{"partition":1,"timestamp":null,"value":"none"}
{"partition":1,"timestamp":1000,"value":"old"}
{"partition":1,"value":"now"}
END
    assert_contains "$stderr" "line 1: topic '$topic' has no partition 7" 'line 2:' 'a timestamp of 0' \
        '1970-01-01T00:00:01' retention.ms '3 delivered, 2 failed, 0 unknown'
    assert_json "$(stored_json .timestamp)" '.[:2] == [-1, 1000] and .[2] > 1e12'
}

@test "JSON that is not a record stops the load at its line" {
    make_topic
    printf '{"value":"a"}\r\n\n{\n  "value": "b"\n}\n' >input
    exits 1 send --json input
    assert_contains "$stderr" 'input: line number 3 is not a record in JSON' 'jq -c' \
        '1 delivered, 1 failed' 'Resume from line 3 of input with --skip-lines 2.'
}

# The cap is on address space, of which thread stacks take much and ASan far too much.
send_under_memory_cap() (
    [[ $KTOOLS_BIN == *asan* ]] || ulimit -d 200000
    send "$@"
)

@test "an endless line is refused in bounded memory" {
    make_topic
    exits 1 send_under_memory_cap < <(echo one && cat /dev/zero)
    assert_contains "$stderr" 'line 2 is longer than 8388608 bytes' '1 delivered' '--skip-lines 1.'
    { head -c 30000000 /dev/zero && printf '\ntwo\n'; } | send_under_memory_cap --skip-lines 1
    assert_equal "$(stored_json .value)" '["one","two"]'
}

total_offsets() {
    ktopics -b "$BROKER" --describe -t "$topic" --offsets --json | jq '.totals[0].difference'
}

# peaks_below_100_mb COUNT ARGUMENT...: sends stdin, which holds COUNT records.
peaks_below_100_mb() {
    make_topic 6
    start_sending "${@:2}"
    cat >&"$feed"
    wait_until prints "$1" total_offsets
    has_records "$1"
    peak_kb=$(peak_kb_of load)
    stop_feeding
    await load 0
    ktopics -b "$BROKER" --delete -t "$topic"
    [[ $KTOOLS_BIN == *asan* ]] || ((peak_kb < 100000)) || fail "the peak was $peak_kb KB"
}

@test "memory stays under 100 MB for tiny, large, blank and header-laden lines" {
    peaks_below_100_mb 2000000 < <(yes '' | head -2000000)
    peaks_below_100_mb 1500 < <(yes "$(repeated x 100000)" | head -1500)
    peaks_below_100_mb 1500 --json < <(yes '{"value":""}'"$(repeated ' ' 100000)" | head -1500)
    peaks_below_100_mb 300 --property parse.headers=true < <(yes "$(repeated a:, 9000)"$'\tv' | head -300)
}

@test "memory does not grow with the number of batches" {
    make_topic
    start_sending --sync
    seq 500 >&"$feed"
    wait_until prints 500 total_offsets
    before=$(peak_kb_of load)
    seq 10000 >&"$feed"
    wait_until prints 10500 total_offsets
    grown=$(($(peak_kb_of load) - before))
    stop_feeding
    await load 0
    [[ $KTOOLS_BIN == *asan* ]] || ((grown < 1500)) || fail "it grew by $grown KB"
}

# bats test_tags=slow
@test "memory is flat over 50 million lines" {
    peaks_below_100_mb 50000000 "${KEYED[@]}" < <(seq -f '%.0f:test key message sent test00000000000000' 50000000)
}
