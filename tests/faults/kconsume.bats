# Members and brokers come and go while a group reads a topic that is still being written.

load ../lib/helpers
load ../lib/consumer

setup_file() {
    start_cluster --nodes 3 "${QUICK_GROUPS[@]}"
}

teardown() {
    cluster start
    clean_up
}

# begin PROTOCOL: starts a steady load of numbered records, which goes on until finish_load.
begin() {
    [[ $1 != consumer ]] || needs_kafka 4.0 "the consumer group protocol"
    topic=$(new_topic 6 3) group=$(unique group)
    mapfile -t properties < <(protocol_properties "$1")
    spawn load bash -o pipefail -c "
        for ((n = 0; ; n += 500)); do
            [[ ! -e $(scratch)/enough ]] || { echo \$n >$(scratch)/total; break; }
            seq \$((n + 1)) \$((n + 500)) && sleep 0.02
        done | kproduce -b $BROKER -t $topic --round-robin"
}

# join NAME...: each is a member once it has printed a record.
join() {
    local name
    for name; do
        spawn "$name" kconsume -b "$BROKER" -t "$topic" -g "$group" --from-beginning --log-rebalances \
            --command-property auto.commit.interval.ms=300 "${properties[@]}"
    done
    for name; do
        wait_until has_lines 1 "$(stdout_of "$name")"
    done
}

finish_load() {
    touch "$(scratch)/enough"
    await load 0
    total=$(<"$(scratch)/total")
    wait_until prints "$total" committed "$group"
}

exactly_once_through_clean_changes() {
    begin "$1"
    join member1 member2
    join member3
    signal TERM member1 && await member1 143
    join member4
    signal INT member2 member3 && await member2 130 && await member3 130
    join member5 member6
    finish_load
    sort -n "$(scratch)"/member?.out | cmp - <(seq "$total")
}

at_least_once_through_kills() {
    begin "$1"
    if [[ $1 == consumer ]]; then
        apache configs --bootstrap-server "$BROKER" --alter --group "$group" \
            --add-config consumer.session.timeout.ms=5000
    else
        properties+=(--command-property=session.timeout.ms=3000)
    fi
    join member1 member2
    signal KILL member1
    join member3
    coordinator=$(kgroups -b "$BROKER" --describe --group "$group" --state 2>&1 | grep -oE '\([0-9]+\)' | tr -d '()')
    cluster kill "$coordinator"
    signal KILL member2
    join member4
    cluster start "$coordinator"
    finish_load
    # A member that is killed within a write may leave part of a line, which is the start of a number.
    sort -nu "$(scratch)"/member?.out | cmp - <(seq "$total")
}

@test "exactly once through clean joins and leaves: eager" {
    exactly_once_through_clean_changes eager
}

@test "exactly once through clean joins and leaves: cooperative" {
    exactly_once_through_clean_changes cooperative
}

@test "exactly once through clean joins and leaves: KIP-848" {
    exactly_once_through_clean_changes consumer
}

@test "at least once through kill -9 of members and of the coordinator: eager" {
    at_least_once_through_kills eager
}

@test "at least once through kill -9 of members and of the coordinator: cooperative" {
    at_least_once_through_kills cooperative
}

@test "at least once through kill -9 of members and of the coordinator: KIP-848" {
    at_least_once_through_kills consumer
}

@test "a partition without a leader fails a read with an end, after the others are printed" {
    topic=$(unique topic)
    ktopics -b "$BROKER" --create --topic "$topic" --replica-assignment 1,2,3
    seq 6 | kproduce -b "$BROKER" -t "$topic" --round-robin
    cluster stop 3
    exits 1 consume -t "$topic" --until-end
    assert_equal "$(sort <<<"$output" | xargs)" "1 2 4 5"
    assert_contains "$stderr" "cannot read $topic-2"

    spawn reader kconsume -b "$BROKER" -t "$topic" --from-beginning
    wait_until has_lines 4 "$(stdout_of reader)"
    cluster start 3
    wait_until has_distinct 6 "$(stdout_of reader)"
}

@test "with every broker down, Ctrl-C says that the commit failed, and a reader gives up in time" {
    topic=$(numbered_topic 10 1 3)
    spawn member kconsume -b "$BROKER" -t "$topic" -g "$(unique group)" --from-beginning \
        --command-property auto.commit.interval.ms=600000
    spawn alone kconsume -b "$BROKER" -t "$topic" --from-beginning --connect-timeout 2
    spawn idle kconsume -b "$BROKER" -t "$topic" --from-beginning --timeout-ms 10000
    wait_until has_lines 30 "$(stdout_of member)" "$(stdout_of alone)" "$(stdout_of idle)"
    cluster kill
    signal INT member
    # The last line shows that it finished by itself, before the limit of 4.5 s would have cut it short.
    await member 130
    assert_contains "$stderr" "could not commit" "Processed a total of 10 messages"
    await alone 1
    assert_contains "$stderr" TimeoutException
    await idle 1
}
