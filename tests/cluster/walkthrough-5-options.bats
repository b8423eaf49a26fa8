#!/usr/bin/env bats
# Java's consumer settings take effect.

load walkthrough

assignors=org.apache.kafka.clients.consumer

setup() {
    topic=$(new_topic 4) group=$(unique group)
}

# join_in_turn ASSIGNOR_CLASS NAME_IN_STATE: c2 joins once c1 holds every partition.
join_in_turn() {
    local options=(--log-rebalances --consumer-property "partition.assignment.strategy=$assignors.$1")
    member c1 "${options[@]}"
    wait_until prints 4 shares
    member c2 "${options[@]}"
    wait_until prints '2 2' shares
    assert_contains "$(describe --state)" " $2 "
}

revoked_from_c1() {
    grep -m 1 revoked "$(stderr_of c1)" | grep -o "$topic" | wc -l
}

@test "a silent member is dropped after session.timeout.ms" {
    member c1 --consumer-property session.timeout.ms=6000
    wait_until prints 'c1 4' cells 'CLIENT-ID,#PARTITIONS' --members
    signal STOP c1
    WAIT_SECONDS=30 wait_until prints '' shares # the default would keep it for 45 s
}

@test "heartbeat.interval.ms decides when a member hears of a rebalance" {
    member c1 --consumer-property heartbeat.interval.ms=40000 --consumer-property auto.commit.interval.ms=40000
    wait_until prints 4 shares
    member c2
    wait_until eval 'describe --state | grep PreparingRebalance'
    WAIT_SECONDS=5 not wait_until prints '2 2' shares # the default is 3 s
}

@test "max.poll.interval.ms is how long the coordinator will wait for a member to rejoin" {
    member c1 --consumer-property max.poll.interval.ms=54321
    wait_until prints 4 shares
    spawn log apache console-consumer --bootstrap-server "$BROKER" --topic __consumer_offsets --from-beginning \
        --formatter org.apache.kafka.tools.consumer.GroupMetadataMessageFormatter
    wait_until grep -qE "$group.*\"rebalanceTimeout\":54321" "$(stdout_of log)"
}

@test "auto.offset.reset decides where a new group starts" {
    seq 3 | produce
    consume=(kconsume --bootstrap-server "$BROKER" --topic "$topic" --max-messages 3 --timeout-ms 3000)
    exits 0 "${consume[@]}" --group "$group" --consumer-property auto.offset.reset=earliest
    assert_equal "$output" "$(seq 3)"
    exits 0 "${consume[@]}" --group "$group-late" --consumer-property auto.offset.reset=latest
    assert_equal "$output" ''
}

@test "the range assignor revokes everything when a member joins" {
    join_in_turn RangeAssignor range
    assert_equal "$(revoked_from_c1)" 4
}

@test "so does the round-robin assignor" {
    join_in_turn RoundRobinAssignor roundrobin
    assert_equal "$(revoked_from_c1)" 4
}

@test "the cooperative assignor revokes only what moves" {
    join_in_turn CooperativeStickyAssignor cooperative-sticky
    assert_equal "$(revoked_from_c1)" 2
}

@test "the eager sticky assignor is refused by name" {
    exits 2 kconsume --bootstrap-server "$BROKER" --topic "$topic" --group "$group" \
        --consumer-property "partition.assignment.strategy=$assignors.StickyAssignor"
    assert_contains "$stderr" StickyAssignor
}

@test "group.protocol=consumer shares the partitions" {
    needs_kafka 4.0 'the consumer group protocol'
    for name in c1 c2; do
        spawn "$name" kconsume --bootstrap-server "$BROKER" --topic "$topic" --group "$group" \
            --from-beginning --consumer-property group.protocol=consumer
    done
    wait_until prints '2 2' shares
    seq 40 | produce --round-robin
    wait_until have_printed 40 c1 c2
    assert_contains "$(describe --state)" ' uniform '
}

@test "a group can be reset to a time" {
    topic=$(new_topic retention.ms=-1)
    client produce "$topic" <<<'{"timestamp":1767225600000,"value":"january"} {"timestamp":1769904000000,"value":"february"}'
    client commit "$group" "$topic:0=2"
    kgroups --bootstrap-server "$BROKER" --group "$group" --topic "$topic" --reset-offsets \
        --to-datetime 2026-01-15T00:00:00.000 --execute
    exits 0 kconsume --bootstrap-server "$BROKER" --topic "$topic" --group "$group" --max-messages 1
    assert_equal "$output" february
}

@test "a topic can be created with unclean leader election" {
    ktopics --bootstrap-server "$BROKER" --create --topic "$topic-unclean" --config unclean.leader.election.enable=true
    wait_until eval 'apache topics --bootstrap-server "$BROKER" --describe --topic "$topic-unclean" |
        grep -F unclean.leader.election.enable=true'
}
