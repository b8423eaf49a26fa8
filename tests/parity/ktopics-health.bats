#!/usr/bin/env bats
# ktopics beside kafka-topics.sh on three brokers. The tests run in order: node 3 dies in the third.

load ../lib/helpers
load ktopics

setup_file() {
    start_cluster --nodes 3
    topics --create --topic healthy --replica-assignment 1:2
    topics --create --topic at-min --replica-assignment 1:2:3,3:1:2 --config min.insync.replicas=2
    topics --create --topic under-min --replica-assignment 1:3 --config min.insync.replicas=2
    topics --create --topic lost --replica-assignment 1,3
    seq 3 | jq '{partition: 0, value: .}' | client produce lost
}

# The TOPIC-PARTITION of each row in $output.
rows() {
    awk '$3 == "Partition:" { print $2 "-" $4 }' <<<"$output" | xargs
}

leaderless_partitions() {
    BROKER=$(cluster address "$1") topics --describe --unavailable-partitions | wc -l
}

@test "--replica-assignment places new and added partitions alike" {
    name=$(unique @SIDE@)
    parity ktopics --create --topic "$name" --replica-assignment '2:1, 3 : 2,'
    parity ktopics --alter --topic "$name" --partitions 4 --replica-assignment 2:1,3:2,1:3,3:1
    assert_same_topics "$name"
    assert_equal "$(topics --describe --topic "${name/@SIDE@/ktools}" | grep -o 'Replicas: \S*' | cut -d ' ' -f 2 | xargs)" \
        '2,1 3,2 1,3 3,1'
    topics --delete --topic "${name/@SIDE@/.*}"
}

@test "every broker shows a change by the time that ktopics exits" {
    for node in 1 2 3; do
        address=$(cluster address "$node")
        # The brokers are seldom slow enough to show a fault here, so the log must prove the asking.
        exits 0 topics --create --topic fleeting --debug
        assert_contains "$stderr" "$address/$node: Request metadata for 1 topic(s): describe topics"
        refute_contains "$stderr" 'metadata for all topics'
        BROKER=$address topics --alter --topic fleeting --partitions 2 --config retention.ms=7
        assert_contains "$(BROKER=$address topics --describe --topic fleeting)" 'PartitionCount: 2' retention.ms=7
        topics --delete --topic fleeting
        assert_equal "$(BROKER=$address topics --list --topic fleeting)" ''
    done
}

@test "with one broker down, --describe differs only in what librdkafka cannot know" {
    parity ktopics --describe --under-replicated-partitions --unavailable-partitions --under-min-isr-partitions
    assert_equal "$output" ''
    cluster kill 3
    wait_until prints 1 leaderless_partitions 1
    wait_until prints 1 leaderless_partitions 2
    BROKER=$(cluster address 1 2)

    parity_described --describe --topic healthy,at-min
    MASK='s/\tElr: .*//' parity_described --describe
    exits 0 topics --describe --topic under-min
    assert_contains "$output" $'Isr: 1\tElr: N/A\tLastKnownElr: N/A'
}

@test "each health filter, and several at once, pick the same partitions" {
    BROKER=$(cluster address 1 2)
    export BROKER MASK='s/\tElr: .*//'
    parity ktopics --describe --unavailable-partitions
    assert_equal "$(rows)" lost-1
    parity ktopics --describe --under-min-isr-partitions
    assert_equal "$(rows)" 'lost-1 under-min-0'
    parity ktopics --describe --under-replicated-partitions --topic '.*-min'
    assert_equal "$(rows)" 'at-min-0 at-min-1 under-min-0'
    parity ktopics --describe --at-min-isr-partitions
    assert_contains "$(rows)" 'at-min-0 at-min-1 lost-0'
    parity ktopics --describe --at-min-isr-partitions --unavailable-partitions --topic lost
    assert_equal "$(rows)" 'lost-0 lost-1'
    assert_json "$(topics --describe --unavailable-partitions --json)" \
        '[.topics[] | .topic, (.partitions[] | .partition, .leader)] == ["lost", 1, null]'
}

@test "the offsets of a partition without a leader are unknown, and so is their total" {
    exits 1 topics --describe --offsets --topic lost
    assert_equal "$(tail -n +2 <<<"$output" | xargs)" 'lost 0 0 3 3 lost 1 - - - lost total - - -'
    assert_contains "$stderr" "partition 1 of topic 'lost'" LeaderNotAvailableException
}

@test "records are deleted where that is possible, and the rest is reported" {
    exits 1 topics --delete-records --topic lost --before-offset 2
    assert_equal "$output" 'Deleted offsets 0 to 1 of lost-0.'
    assert_contains "$stderr" "partition 1 of topic 'lost'"
}
