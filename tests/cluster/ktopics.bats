#!/usr/bin/env bats
# What ktopics does beyond Apache's tool.

load ../lib/helpers

setup() {
    topic=$(unique topic)
}

on_topic() {
    ktopics -b "$BROKER" -t "$topic" "$@"
}

# Three records in partition 0, with timestamps that do not rise, and one in partition 1.
create_with_records() {
    on_topic --create --partitions 2 --config retention.ms=-1
    client produce "$topic" <<'END'
{"partition":0,"timestamp":1767225600000,"value":"january"}
{"partition":0,"timestamp":1772323200000,"value":"march"}
{"partition":0,"timestamp":1767225600000,"value":"late"}
{"partition":1,"timestamp":1767225600000,"value":"other"}
END
}

stored() {
    client dump "$topic" | jq -r .value | xargs
}

overrides() {
    apache configs --bootstrap-server "$BROKER" --describe --topic "$topic" | awk 'NR > 1 { print $1 }' | sort | xargs
}

@test "deleting pay.eu never deletes pay-eu" {
    ktopics -b "$BROKER" --create -t "$topic-pay-eu"
    topic=$topic-pay.eu
    on_topic --create
    on_topic --delete
    exits 1 on_topic --delete
    assert_equal "$(ktopics -b "$BROKER" --list -t "${topic%.eu}.+")" "${topic/./-}"
}

@test "looking for a missing topic does not create it" {
    exits 1 on_topic --describe
    exits 1 on_topic --describe --offsets
    exits 1 on_topic --delete-records --before-offset 0
    exits 1 on_topic --alter --config retention.ms=1
    ktopics __complete -b "$BROKER" --describe --topic "$topic"
    assert_equal "$(apache topics --bootstrap-server "$BROKER" --list --topic "$topic")" ''
}

@test "changing one setting leaves the other overrides" {
    on_topic --create --config cleanup.policy=compact --config segment.ms=1000000 --config retention.ms=1
    exits 0 on_topic --alter --config retention.ms=5000
    assert_equal "$output" "Completed updating config for topic $topic."
    assert_equal "$(overrides)" 'cleanup.policy=compact retention.ms=5000 segment.ms=1000000'
    on_topic --alter --delete-config segment.ms --config max.message.bytes=2000
    assert_equal "$(overrides)" 'cleanup.policy=compact max.message.bytes=2000 retention.ms=5000'
}

@test "an alteration with one bad part changes nothing" {
    on_topic --create --partitions 2
    before=$(on_topic --describe)
    exits 1 on_topic --alter --partitions 1 --config retention.ms=5
    exits 1 on_topic --alter --partitions 3 --config retention.ms=soon
    exits 1 on_topic --alter --partitions 3 --delete-config retention.mss
    assert_contains "$stderr" 'Unknown topic config name: retention.mss'
    assert_equal "$(on_topic --describe)" "$before"
}

@test "--dry-run says what would change, fails where the real run would, and changes nothing" {
    exits 0 on_topic --create --dry-run --replica-assignment 1,1 --config retention.ms=5
    assert_equal "$output" "Would create topic $topic."$'\n\tPartitionCount: 2\n\tReplicationFactor: 1\n\tSet: retention.ms=5'
    exits 1 on_topic --create --dry-run --replication-factor 9
    exits 1 on_topic --describe

    create_with_records
    before=$(on_topic --describe)
    exits 0 on_topic --alter --dry-run --partitions 3 --delete-config retention.ms
    assert_equal "$output" "Would alter topic $topic."$'\n\tPartitionCount: 3\n\tUnset: retention.ms'
    exits 1 on_topic --alter --dry-run --partitions 1
    exits 0 on_topic --delete --dry-run
    assert_equal "$output" "Would delete topic $topic."
    exits 0 on_topic --delete-records --dry-run --before-offset 2 --partition 0
    assert_equal "$output" "Would delete offsets 0 to 1 of $topic-0."
    assert_equal "$(on_topic --describe)" "$before"
    assert_equal "$(stored)" 'january march late other'
}

@test "--offsets shows each partition's span, and the totals" {
    create_with_records
    client delete-records "$topic" 0=1
    exits 0 on_topic --describe --offsets
    assert_equal "$(tr -s ' ' <<<"$output")" "TOPIC PARTITION FIRST-OFFSET END-OFFSET DIFFERENCE
$topic 0 1 3 2
$topic 1 0 1 1
$topic total 1 4 3"
    assert_json "$(on_topic --describe --offsets --json)" '
        .partitions[0] == {topic: $t, partition: 0, first_offset: 1, end_offset: 3, difference: 2, error: null} and
        .totals == [{topic: $t, first_offset: 1, end_offset: 4, difference: 3}]' --arg t "$topic"
}

@test "--before-offset deletes from one partition or from all" {
    create_with_records
    exits 0 on_topic --delete-records --before-offset 1 --partition 0
    assert_equal "$(stored)" 'march late other'
    exits 0 on_topic --delete-records --before-offset 1
    assert_equal "$output" "Nothing to delete in $topic-0."$'\n'"Deleted offsets 0 to 0 of $topic-1."
    exits 0 on_topic --delete-records --before-offset -1 --json
    assert_json "$output" '[.partitions[] | .first_offset, .new_first_offset, .error] == [1, 3, null, 1, 1, null]'
    assert_equal "$(stored)" ''
}

@test "--before-time keeps everything from the first record of that time on" {
    create_with_records
    on_topic --delete-records --before-time 2026-02-01
    assert_equal "$(stored)" 'march late'
}

@test "an offset past every end, a missing partition and a compacted topic are refused" {
    create_with_records
    exits 1 on_topic --delete-records --before-offset 4
    assert_contains "$stderr" OffsetOutOfRangeException 'past the end, 3'
    exits 1 on_topic --delete-records --before-offset 1 --partition 2
    assert_contains "$stderr" 'partition 2' UnknownTopicOrPartitionException
    on_topic --alter --config cleanup.policy=compact
    exits 1 on_topic --delete-records --before-offset 1 --dry-run
    assert_contains "$stderr" PolicyViolationException
    assert_equal "$(on_topic --describe --offsets --json | jq '.totals[0].difference')" 4
}

@test "--json gives each action's result" {
    assert_json "$(on_topic --create --partitions 2 --config retention.ms=5 --json)" '. == {dry_run: false, topics: [
        {topic: $t, changed: true, partition_count: 2, replication_factor: null, configs: {"retention.ms": "5"}, error: null}]}' --arg t "$topic"
    assert_json "$(on_topic --create --if-not-exists --json)" '.topics[0] | .changed == false and .error == null'
    assert_json "$(on_topic --list --json)" '. == {topics: [{topic: $t, internal: false}]}' --arg t "$topic"
    assert_json "$(on_topic --describe --json)" '.topics[0] |
        (.topic_id | length) == 22 and .partition_count == 2 and .replication_factor == 1 and .error == null and
        .configs["retention.ms"] == "5" and .partitions[1] == {partition: 1, leader: 1, replicas: [1], isr: [1]}'
    assert_json "$(on_topic --alter --delete-config retention.ms --json)" '.topics[0].configs == {"retention.ms": null}'
    assert_json "$(on_topic --delete --json)" '.topics == [{topic: $t, changed: true, error: null}]' --arg t "$topic"
    assert_json "$(on_topic --list --json)" '.topics == []'
}

@test "--json holds the error of a single topic, and the exit status is 1" {
    for action in --describe '--describe --offsets' --delete '--alter --partitions=2' '--delete-records --before-offset=0'; do
        read -ra words <<<"$action"
        exits 1 on_topic "${words[@]}" --json
        assert_json "$output" '(.topics // .partitions)[0].error.message | test("does not exist")'
    done
    topic=$'not "legal"\n\xff'
    exits 1 on_topic --create --json
    assert_json "$output" '.topics[0].error.exception == "InvalidTopicException"'
}

@test "one topic's failure does not stop the others" {
    ktopics -b "$BROKER" --create -t "$topic-big" --partitions 3
    ktopics -b "$BROKER" --create -t "$topic-small"
    topic="$topic-.*"
    exits 1 on_topic --alter --partitions 2
    assert_contains "$stderr" "-big'"
    assert_json "$(on_topic --describe --json)" '[.topics[].partition_count] == [3, 2]'
}

@test "a read-only profile allows dry runs and refuses every change" {
    create_with_records
    export KTOOLS_CONFIG=$BATS_TEST_TMPDIR/profiles.yaml
    printf 'default: p\nprofiles:\n  p: {bootstrap-servers: "%s", read-only: true}\n' "$BROKER" >"$KTOOLS_CONFIG"
    before=$(ktopics --describe -t "$topic.*")
    for action in "--create -t $topic-2" "--alter -t $topic --partitions 3" "--alter -t $topic --config segment.ms=99999" \
        "--delete -t $topic" "--delete-records -t $topic --before-offset 1"; do
        read -ra words <<<"$action"
        exits 0 ktopics "${words[@]}" --dry-run
        exits 1 ktopics "${words[@]}"
        assert_contains "$stderr" read-only
    done
    assert_equal "$(ktopics --describe -t "$topic.*")" "$before"
    assert_equal "$(stored)" 'january march late other'
}

@test "a full disk is a failure, and a closed pipe is none" {
    on_topic --create --partitions 2
    exits 1 bash -c '"$@" >/dev/full' - ktopics -b "$BROKER" --list
    assert_contains "$stderr" 'No space left'
    exits 0 bash -o pipefail -c '"$@" | true' - ktopics -b "$BROKER" --describe -t "$topic"
}
