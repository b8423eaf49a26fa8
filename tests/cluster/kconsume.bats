# Reading outside a group.

load ../lib/helpers
load ../lib/consumer

# stamped PARTITIONS PARTITION:TIMESTAMP:KEY:VALUE...: prints a new topic with those records.
stamped() {
    local topic
    topic=$(new_topic "$1" retention.ms=-1)
    printf '%s\n' "${@:2}" |
        jq -cR 'split(":") | {partition: (.[0] | tonumber), timestamp: (.[1] | tonumber), key: .[2], value: .[3]}' |
        client produce "$topic" && echo "$topic"
}

# reads EXPECTED ARGUMENT...: kconsume succeeds, and prints these words.
reads() {
    exits 0 consume "${@:2}"
    assert_equal "${output//$'\n'/ }" "$1"
}

@test "it starts at the end, and a record comes through a pipe at once" {
    topic=$(numbered_topic 5)
    spawn reader bash -c "kconsume -b $BROKER -t $topic | cat"
    arrives() {
        echo new | kproduce -b "$BROKER" -t "$topic" && has_lines 1 "$(stdout_of reader)"
    }
    wait_until arrives
    assert_equal "$(sort -u "$(stdout_of reader)")" new
}

@test "a signal ends it cleanly, and then it dies by that signal" {
    topic=$(numbered_topic 5)
    for pair in INT:130 TERM:143; do
        spawn reader kconsume -b "$BROKER" -t "$topic" --from-beginning
        wait_until has_lines 5 "$(stdout_of reader)"
        signal "${pair%:*}" reader
        await reader "${pair#*:}"
        assert_equal "$stderr" "Processed a total of 5 messages"
    done
}

@test "it waits for a topic, and reads a late topic or partition from its first record" {
    topic=$(unique topic)
    spawn one kconsume -b "$BROKER" -t "$topic"
    spawn many kconsume -b "$BROKER" --include "$topic.*"
    spawn member kconsume -b "$BROKER" -t "$topic" -g "$(unique group)"
    wait_until grep -q "topic '$topic' does not exist yet; waiting" "$(stderr_of one)"
    wait_until grep -q "no topic matches" "$(stderr_of many)"
    wait_until grep -q waiting "$(stderr_of member)"
    client create "$topic"
    echo first | kproduce -b "$BROKER" -t "$topic"
    wait_until has_lines 3 "$(stdout_of one)" "$(stdout_of many)" "$(stdout_of member)"

    ktopics -b "$BROKER" --alter --topic "$topic" --partitions 2
    echo second | kproduce -b "$BROKER" -t "$topic" --partition 1
    client create "$topic-b"
    echo third | kproduce -b "$BROKER" -t "$topic-b"
    wait_until prints $'first\nsecond' cat "$(stdout_of one)"
    wait_until prints $'first\nsecond' cat "$(stdout_of member)"
    wait_until prints $'first\nsecond\nthird' sort "$(stdout_of many)"
}

@test "a read with an end fails for a topic or partition that is missing" {
    exits 1 consume -t "$(unique topic)" --until-end
    assert_contains "$stderr" UnknownTopicOrPartitionException
    exits 1 consume -t "$(new_topic)" --partition 1 --tail 1
    assert_contains "$stderr" "partition 1 of topic"
}

@test "--until-end stops at the ends that it saw first, while the topic grows" {
    topic=$(numbered_topic 6 2)
    spawn reader kconsume -b "$BROKER" -t "$topic" --until-end --delay-ms 100
    wait_until has_lines 1 "$(stdout_of reader)"
    seq 100 200 | kproduce -b "$BROKER" -t "$topic" --round-robin
    await reader 0
    assert_equal "$(sort <<<"$output")" "$(seq 6)"
    reads "" -t "$(new_topic 3)" --until-end
}

@test "transaction markers, aborted records and an empty partition do not hold up the end" {
    for policy in delete compact; do
        topic=$(new_topic 2 cleanup.policy=$policy) group=$(unique group)
        {
            printf '{"partition":0,"key":"k%s","value":"%s"}\n"commit"\n' 1 1 2 2 3 3 4 4 5 5
            printf '{"partition":0,"key":"k","value":"aborted"}\n"abort"\n'
        } | client produce "$topic" transactions
        wait_until prints "$topic:0:12" apache get-offsets --bootstrap-server "$BROKER" --topic-partitions "$topic:0"
        reads "1 2 3 4 5" -t "$topic" --isolation-level read_committed --until-end
        reads "3 4 5" -t "$topic" --isolation-level read_committed --tail 3
        reads "1 2 3 4 5" -t "$topic" --isolation-level read_committed --until-end -g "$group"
        assert_equal "$(committed "$group")" 12
    done
}

@test "at read_committed, an open transaction is the end" {
    topic=$(new_topic)
    printf '%s\n' '{"value":"done"}' '"commit"' '{"value":"open"}' | client produce "$topic" transactions
    reads "done" -t "$topic" --isolation-level read_committed --until-end
    reads "done open" -t "$topic" --until-end
}

@test "offsets with gaps, after compaction" {
    start_cluster --property log.cleaner.backoff.ms=100
    topic=$(new_topic 1 cleanup.policy=compact segment.ms=1 min.cleanable.dirty.ratio=0)
    seq 500 | awk '{ print "k" $1 % 3 "\t" $1 }' | kproduce -b "$BROKER" -t "$topic" --property parse.key=true
    printf 'last\t501\n' | kproduce -b "$BROKER" -t "$topic" --property parse.key=true
    wait_until prints $'498\n499\n500\n501' consume -t "$topic" --until-end
    reads "499 500 501" -t "$topic" --tail 3
    reads "498 499 500 501" -t "$topic" --tail 100
}

@test "--tail merges partitions by timestamp and keeps the order of each" {
    topic=$(stamped 3 0:10:a:1 1:20:b:2 0:30:a:3 1:50:b:5 1:40:b:4 0:60:c:6)
    reads "5 4 6" -t "$topic" --tail 3
    reads "1 2 3 5 4 6" -t "$topic" --tail 100
    reads "3" -t "$topic" --tail 1 --key a
    reads "5 4" -t "$topic" --tail 2 --partition 1
    reads "2 3" -t "$topic" --tail 2 --until 1970-01-01T00:00:00.035
    reads "5" -t "$topic" --tail 3 --max-messages 1
    reads "" -t "$topic" --tail 0
}

@test "--tail finds an old key's latest value, a tombstone too, and --follow goes on" {
    topic=$(new_topic 2)
    {
        printf 'old\t1\ngone\t1\nold\t2\ngone\tNIL\n'
        seq 20000 | sed 's/.*/k&\t&/'
    } | kproduce -b "$BROKER" -t "$topic" --property parse.key=true --property null.marker=NIL
    reads 2 -t "$topic" --key old --tail 1
    assert_json "$(consume -t "$topic" --key gone --tail 1 --json)" '.value == null'

    spawn reader kconsume -b "$BROKER" -t "$topic" --key old --tail 1 --follow
    wait_until has_lines 1 "$(stdout_of reader)"
    printf 'other\t0\nold\t3\n' | kproduce -b "$BROKER" -t "$topic" --property parse.key=true
    wait_until prints $'2\n3' cat "$(stdout_of reader)"
}

@test "--since is inclusive and --until exclusive, where timestamps do not rise" {
    topic=$(stamped 1 0:1700000001000::a 0:1700000003000::c 0:1700000000500::early 0:1700000009000::late 0:1700000002000::b)
    reads "c late b" -t "$topic" --since 1700000002000 --until-end
    reads "a early b" -t "$topic" --until 1700000003000
    reads "a b" -t "$topic" --since 2023-11-14T22:13:21 --until 2023-11-14T23:13:23+01:00
    reads "" -t "$topic" --since 15m --until-end
    reads "" -t "$topic" --command-property auto.offset.reset=by_duration:PT1H --until-end
}

@test "an --until in the future ends when it comes" {
    topic=$(numbered_topic 2)
    spawn reader kconsume -b "$BROKER" -t "$topic" --from-beginning --until $(($(date +%s%3N) + 1500))
    await reader 0
    assert_equal "$output" $'1\n2'
}

@test "filters must all match, and --max-messages counts matches" {
    topic=$(new_topic)
    client produce "$topic" <<'END'
{"key":"eu-1","value":"paid 10","headers":[{"key":"via","value":"web"},{"key":"via","value":"app"}]}
{"key":"us-1","value":"refund 20","headers":[{"key":"via","value":"app"}]}
{"key":"eu-2","value":"refund 30","headers":[{"key":"via","value":null}]}
{"key":null,"value":null}
{"key":"","value":"refund é"}
END
    reads "1 2 4" -t "$topic" --until-end --format '%o\n' --grep '^refund'
    reads "1 2 4" -t "$topic" --until-end --format '%o\n' --grep '(*NO_JIT)^refund'
    reads "2" -t "$topic" --until-end --format '%o\n' --grep refund --grep-key ^eu
    reads "0 1" -t "$topic" --until-end --format '%o\n' --grep-header via=app
    reads "0" -t "$topic" --until-end --format '%o\n' --grep-header via=app --grep-header via=web
    reads "4" -t "$topic" --until-end --format '%o\n' --key ''
    reads "4" -t "$topic" --until-end --format '%o\n' --grep ' .$' --max-messages 1
    assert_equal "$stderr" "Processed a total of 1 messages"
}

@test "--json keeps null, empty and binary apart, and --format has kcat's tokens" {
    topic=$(new_topic 1 retention.ms=-1)
    client produce "$topic" --hex <<'END'
{"timestamp":5,"key":null,"value":"","headers":[{"key":"h","value":"ff"},{"key":"h","value":null}]}
{"timestamp":6,"key":"ff00","value":"22000a5cc3a9"}
END
    exits 0 consume -t "$topic" --until-end --json
    assert_equal "$output" "$(
        cat <<END
{"topic":"$topic","partition":0,"offset":0,"timestamp":5,"key":null,"value":"","headers":[{"key":"h","value_base64":"/w=="},{"key":"h","value":null}]}
{"topic":"$topic","partition":0,"offset":1,"timestamp":6,"key_base64":"/wA=","value":"\"\u0000\n\\\\é","headers":[]}
END
    )"
    assert_json "$output" 'has("offset")'
    exits 0 consume -t "$topic" --max-messages 1 --from-beginning --format '%t|%p|%o|%T|%k|%K|%s|%S|%h\t100%%\n'
    assert_equal "$output" "$topic|0|0|5||-1||0|h="$'\xff,h=NULL\t100%'
}

@test "a terminal shows a record's control characters, and does not obey them" {
    topic=$(new_topic)
    printf 'a\033[2Jb\tc\n' | kproduce -b "$BROKER" -t "$topic"
    open_terminal
    type_line "kconsume -b $BROKER -t $topic --until-end"
    wait_until screen_shows 'a\x1b[2Jb' Processed
    assert_equal "$(consume -t "$topic" --until-end)" $'a\033[2Jb\tc'
}

@test "an offset that is out of range follows auto.offset.reset, and says what was skipped" {
    topic=$(numbered_topic 10)
    client delete-records "$topic" 0=7
    reads "8 9 10" -t "$topic" --partition 0 --offset 2 --until-end
    assert_contains "$stderr" "offset 2 of $topic-0 is out of range" "skipping 5 offsets"
    reads "8" -t "$topic" --partition 0 --offset 99 --max-messages 1 --command-property auto.offset.reset=earliest
    assert_contains "$stderr" "going back to 7"
    reads "" -t "$topic" --partition 0 --offset 99 --until-end
    assert_contains "$stderr" "offset 99 is past the end of $topic-0, 10"
    exits 1 consume -t "$topic" --partition 0 --offset 2 --command-property auto.offset.reset=none
    assert_contains "$stderr" OffsetOutOfRangeException
}

@test "a damaged batch stops the read, and nothing past it is committed" {
    start_cluster
    topic=$(new_topic)
    for word in before damaged after; do
        echo "$word" | kproduce -b "$BROKER" -t "$topic"
    done
    log=$(find "$CLUSTER" -path "*/$topic-0/*.log")
    printf D | dd of="$log" bs=1 seek="$(grep -abo damaged "$log" | cut -d: -f1)" conv=notrunc status=none
    exits 1 consume -t "$topic" -g group --until-end
    assert_equal "$output" before
    assert_contains "$stderr" CorruptRecordException CRC
    assert_equal "$(committed group)" 1
}

@test "it ends when the reader of a pipe leaves, even on a quiet topic" {
    topic=$(numbered_topic 3)
    spawn pipeline bash -o pipefail -c "kconsume -b $BROKER -t $topic --from-beginning | head -1"
    await pipeline 0
    assert_equal "$output" 1
}

@test "records of 5 MB, in every codec" {
    topic=$(new_topic 1 max.message.bytes=8000000)
    head -c 3750000 /dev/urandom | base64 -w0 >"$(scratch)/big"
    echo >>"$(scratch)/big"
    for codec in none gzip snappy lz4 zstd; do
        apache console-producer --bootstrap-server "$BROKER" --topic "$topic" --compression-codec "$codec" \
            --command-property max.request.size=8000000 <"$(scratch)/big"
        cat "$(scratch)/big" >>"$(scratch)/all"
    done
    consume -t "$topic" --until-end | cmp - "$(scratch)/all"
}

# largest_fetch TOPIC [ARGUMENT...]: in MiB, to the nearest.
largest_fetch() {
    consume -t "$@" --until-end --debug --command-property debug=protocol 2>&1 >/dev/null |
        sed -nE 's/.*Received FetchResponse \(v[0-9]+, ([0-9]+) bytes.*/\1/p' |
        sort -n | awk 'END { printf "%.0f", $1 / 1048576 }'
}

@test "fetches grow for large records, unless the user has sized them, and not for compressed ones" {
    plain=$(new_topic 1) packed=$(new_topic 1)
    head -c 48000000 /dev/urandom | base64 -w 10000 | kproduce -b "$BROKER" -t "$plain"
    assert_equal "$(largest_fetch "$plain")" 4
    assert_equal "$(largest_fetch "$plain" --command-property fetch.max.bytes=1048576)" 1

    head -c 24000000 /dev/urandom | base64 -w 32 | sed 's/.*/&&&&&&&&/' |
        kproduce -b "$BROKER" -t "$packed" --compression-codec zstd
    assert_equal "$(largest_fetch "$packed")" 1
    ktopics -b "$BROKER" --delete --topic "$plain,$packed"
}

# bats test_tags=slow
@test "fifty million records are read in under 100 MB" {
    topic=$(new_topic 6)
    seq 50000000 | kproduce -b "$BROKER" -t "$topic"
    STDOUT=/dev/null spawn reader kconsume -b "$BROKER" -t "$topic" -g "$topic" --from-beginning
    WAIT_SECONDS=600 wait_until prints 50000000 committed "$topic"
    (($(peak_kb_of reader) < 100 * 1024))
    ktopics -b "$BROKER" --delete --topic "$topic"
}
