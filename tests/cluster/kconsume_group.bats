# Reading in a group: only what was written is committed.

load ../lib/helpers
load ../lib/consumer

setup_file() {
    start_cluster "${QUICK_GROUPS[@]}"
}

setup() {
    group=$(unique group)
}

# spawn_blocked NAME ARGUMENT...: a member whose stdout is a FIFO that descriptor 8 holds open, unread.
spawn_blocked() {
    mkfifo "$(scratch)/fifo"
    exec 8<>"$(scratch)/fifo"
    STDOUT=$(scratch)/fifo spawn "$1" kconsume -b "$BROKER" -g "$group" --from-beginning --log-rebalances "${@:2}" 8>&-
}

@test "each run goes on where the last one stopped" {
    topic=$(numbered_topic 100)
    for expected in 1 2 3 4 5; do
        exits 0 consume -t "$topic" -g "$group" --from-beginning --max-messages 1
        assert_equal "$output" "$expected"
    done
    assert_equal "$(committed "$group")" 5
    exits 0 consume -t "$topic" -g "$group" --until-end --command-property auto.offset.reset=latest
    assert_equal "$output" "$(seq 6 100)"
}

@test "a full disk or a closed stdout is exit 1, and commits no record" {
    topic=$(numbered_topic 100)
    exits 1 bash -c "kconsume -b $BROKER -t $topic -g $group --from-beginning >/dev/full"
    assert_contains "$stderr" "No space left on device" "Processed a total of 0 messages"
    exits 1 bash -c "kconsume -b $BROKER -t $topic -g $group --from-beginning >&-"
    assert_equal "$(committed "$group")" 0
}

@test "a disk that fills within a record commits the whole records before it" {
    topic=$(numbered_topic 5000)
    exits 1 bash -c "trap '' XFSZ; ulimit -f 4; kconsume -b $BROKER -t $topic -g $group --until-end >$(scratch)/out"
    assert_equal "$(wc -c <"$(scratch)/out")" 4096
    assert_equal "$(committed "$group")" "$(wc -l <"$(scratch)/out")"
}

@test "a closed pipe is exit 0, and the member leaves" {
    topic=$(numbered_topic 200000)
    exits 0 bash -o pipefail -c "kconsume -b $BROKER -t $topic -g $group --from-beginning | head -1"
    assert_equal "$output" 1
    (($(committed "$group") < 50000)) # no more than the pipe took
    exits 0 kgroups -b "$BROKER" --describe --group "$group"
    assert_contains "$stderr" "has no active members"
}

@test "a stdout blocked past max.poll.interval.ms keeps the member in, and nothing repeats" {
    topic=$(numbered_topic 100000)
    spawn_blocked member -t "$topic" --until-end --command-property={session.timeout.ms=1000,max.poll.interval.ms=1000} \
        --command-property=heartbeat.interval.ms=100
    # The first automatic commit comes after five seconds of being blocked.
    wait_until not prints 0 committed "$group"
    (($(committed "$group") < 20000))
    head -n 100000 <&8 | cmp - <(seq 100000)
    await member 0
    assert_equal "$(grep -cE ' (assigned|lost):' <<<"$stderr")" 1
    assert_equal "$(committed "$group")" 100000
}

@test "a signal while stdout is blocked commits exactly the whole records that the pipe took" {
    topic=$(numbered_topic 100000)
    spawn_blocked member -t "$topic" --command-property auto.commit.interval.ms=50
    wait_until not prints 0 committed "$group"
    signal TERM member
    await member 143
    exec 9<"$(scratch)/fifo" 8>&-
    assert_equal "$(committed "$group")" "$(wc -l <&9)"
}

@test "a member with a slow reader hands a partition over without repeating a record" {
    topic=$(numbered_topic 200000 2)
    spawn_blocked slow -t "$topic" --until-end --command-property heartbeat.interval.ms=100
    spawn trickle bash -c "while [[ ! -e $(scratch)/go ]]; do head -c 4096; sleep 0.1; done <$(scratch)/fifo; cat $(scratch)/fifo"
    wait_until has_lines 1 "$(stdout_of trickle)"
    spawn quick kconsume -b "$BROKER" -t "$topic" -g "$group" --until-end
    wait_until has_lines 1 "$(stdout_of quick)"
    touch "$(scratch)/go"
    await slow 0
    await quick 0
    wait_until has_lines 200000 "$(stdout_of trickle)" "$(stdout_of quick)"
    sort -n "$(stdout_of trickle)" "$(stdout_of quick)" | cmp - <(seq 200000)
}

@test "--delay-ms longer than max.poll.interval.ms keeps the member in" {
    topic=$(numbered_topic 2)
    exits 0 consume -t "$topic" -g "$group" --until-end --delay-ms 1500 --log-rebalances \
        --command-property={session.timeout.ms=1000,max.poll.interval.ms=1000,heartbeat.interval.ms=100}
    assert_equal "$output" $'1\n2'
    assert_matches "$stderr" "^[0-9T:.-]+Z assigned: $topic-0"$'\n'"[0-9T:.-]+Z revoked: $topic-0"$'\n'Processed
}

@test "a member that was thrown out commits nothing for the partitions it lost" {
    topic=$(numbered_topic 1000)
    spawn member kconsume -b "$BROKER" -t "$topic" -g "$group" --from-beginning --delay-ms 20 --log-rebalances \
        --command-property={session.timeout.ms=1000,heartbeat.interval.ms=100,auto.commit.interval.ms=600000}
    wait_until has_lines 2 "$(stdout_of member)"
    signal STOP member
    exits 0 consume -t "$topic" -g "$group" --until-end
    signal CONT member
    wait_until prints 2 grep -c assigned: "$(stderr_of member)"
    signal INT member
    await member 130
    assert_contains "$stderr" "lost: $topic-0"
    assert_equal "$(committed "$group")" 1000
}

@test "a commit below the log's start says what was lost, under each protocol" {
    topic=$(numbered_topic 20 2)
    client delete-records "$topic" 0=8
    for protocol in eager cooperative consumer; do
        [[ $protocol != consumer ]] || broker_is_at_least 4.0 || continue
        mapfile -t properties < <(protocol_properties $protocol)
        client commit "$group-$protocol" "$topic:0=1" "$topic:1=9"
        exits 0 consume -t "$topic" -g "$group-$protocol" --until-end "${properties[@]}"
        assert_equal "$(sort <<<"$output" | xargs)" "17 19 20"
        assert_contains "$stderr" "skipping 7 offsets, 7 of them deleted"
        assert_equal "$(committed "$group-$protocol")" 20
    done
}

@test "without commits, a group may filter" {
    topic=$(numbered_topic 20)
    exits 0 consume -t "$topic" -g "$group" --until-end --grep 0 --command-property enable.auto.commit=false
    assert_equal "$output" $'10\n20'
    exits 0 consume -t "$topic" -g "$group" --tail 1 --command-property enable.auto.commit=false
    assert_equal "$output" 20
    assert_equal "$(committed "$group")" 0
}

@test "a group that refuses the member is exit 1, with the reason" {
    topic=$(numbered_topic 1)
    spawn first kconsume -b "$BROKER" -t "$topic" -g "$group" --command-property group.instance.id=same
    wait_until has_members "$group" 1
    exits 1 consume -t "$topic" -g "$group" --command-property partition.assignment.strategy=roundrobin
    assert_contains "$stderr" InconsistentGroupProtocolException
    exits 1 consume -t "$topic" -g "$group" --command-property={session.timeout.ms=500,heartbeat.interval.ms=100}
    assert_contains "$stderr" InvalidSessionTimeoutException
    spawn second kconsume -b "$BROKER" -t "$topic" -g "$group" --command-property group.instance.id=same
    await first 1
    assert_contains "$stderr" FencedInstanceIdException
}

# shares_with_java eager|cooperative|consumer
shares_with_java() {
    topic=$(new_topic 4)
    mapfile -t properties < <(protocol_properties "$1")
    spawn ours kconsume -b "$BROKER" --topic "$topic" --group "$group" --from-beginning "${properties[@]}"
    wait_until has_members "$group" 1
    spawn java apache console-consumer --bootstrap-server "$BROKER" --topic "$topic" --group "$group" \
        --from-beginning "${properties[@]}"
    wait_until has_members "$group" 2
    seq 400 | kproduce -b "$BROKER" -t "$topic" --round-robin
    wait_until has_lines 200 "$(stdout_of ours)"
    wait_until has_lines 200 "$(stdout_of java)"
    signal TERM ours
    await ours 143
    seq 401 800 | kproduce -b "$BROKER" -t "$topic" --round-robin
    wait_until has_lines 600 "$(stdout_of java)"
    sort -n "$(stdout_of ours)" "$(stdout_of java)" | cmp - <(seq 800)
}

@test "it shares a group with Java's consumer: eager" {
    shares_with_java eager
}

@test "it shares a group with Java's consumer: cooperative" {
    shares_with_java cooperative
}

@test "it shares a group with Java's consumer: KIP-848" {
    needs_kafka 4.0 "the consumer group protocol"
    shares_with_java consumer
}

@test "under timeout(1), which sends its signal twice, it still commits" {
    topic=$(numbered_topic 3)
    spawn member timeout 600 kconsume -b "$BROKER" -t "$topic" -g "$group" --from-beginning \
        --command-property auto.commit.interval.ms=600000
    wait_until has_lines 3 "$(stdout_of member)"
    signal TERM member
    await member
    assert_equal "$(committed "$group")" 3
}

# has_targets COUNT: the coordinator has planned partitions for COUNT members of $group.
has_targets() {
    assert_json "$(kgroups -b "$BROKER" --describe --group "$group" --members --json)" \
        '[.groups[0].members[] | select(.target_assignment | length > 0)] | length == $n' --argjson n "$1"
}

@test "KIP-848: a member that misses the answer with its new assignment still takes it up" {
    needs_kafka 4.0 "the consumer group protocol"
    topic=$(numbered_topic 10 2)
    member=(kconsume -b "$BROKER" -t "$topic" -g "$group" --from-beginning --command-property group.protocol=consumer)
    spawn first "${member[@]}" --debug
    wait_until has_lines 10 "$(stdout_of first)"
    signal STOP first
    spawn second "${member[@]}"
    wait_until has_targets 2
    signal STOP second
    cluster pause
    signal CONT first
    wait_until grep -q 'Timed out ConsumerGroupHeartbeatRequest' "$(stderr_of first)"
    cluster resume
    signal CONT second

    wait_until has_members "$group" 2
    seq 11 20 | kproduce -b "$BROKER" -t "$topic" --round-robin
    wait_until has_lines 20 "$(stdout_of first)" "$(stdout_of second)"
    has_lines 1 "$(stdout_of second)"
    sort -n "$(stdout_of first)" "$(stdout_of second)" | cmp - <(seq 20)
}
