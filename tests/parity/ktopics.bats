#!/usr/bin/env bats
# ktopics beside kafka-topics.sh, on a broker where the tests know every topic.

load ../lib/helpers
load ktopics

setup_file() {
    start_cluster
    topics --create --topic alpha --partitions 12
    topics --create --topic beta --config cleanup.policy=compact,delete --config retention.ms=604800000
    topics --create --topic beta-2
    client commit group alpha:0=0 # makes __consumer_offsets
}

setup() {
    name=$(unique @SIDE@)
    ours=${name/@SIDE@/ktools}
}

create_both() {
    topics --create --topic "${name/@SIDE@/apache}" "$@"
    topics --create --topic "$ours" "$@"
}

id_of() {
    topics --describe --topic "$1" --json | jq -r '.topics[0].topic_id'
}

@test "--list, with and without internal topics" {
    parity_ordered ktopics --list
    assert_equal "$output" $'__consumer_offsets\nalpha\nbeta\nbeta-2'
    parity_ordered ktopics --list --exclude-internal
    refute_contains "$output" __consumer_offsets
}

@test "--list takes names, lists and whole-name regexes, and prints an empty line for no match" {
    for pattern in beta 'alpha, beta' '"b.*"' '(alpha,beta)(-\d)?' 'alpha,.*-2' 'et.+' ''; do
        parity_ordered ktopics --list --topic "$pattern"
    done
}

@test "--describe prints the same rows for all topics, some, or one" {
    parity_described --describe
    parity_described --describe --exclude-internal --topic '.*' --partition-size-limit-per-response 1
    parity_ordered ktopics --describe --topic alpha,missing
    assert_contains "$stderr" "there is no topic 'missing'"
}

@test "--topics-with-overrides" {
    parity_described --describe --topics-with-overrides
    assert_contains "$output" 'Topic: beta'
    refute_contains "$output" Leader
}

@test "--topic-id wins over --topic, unless it is the zero id" {
    parity_ordered ktopics --describe --topic-id="$(id_of alpha)==" --topic beta
    assert_contains "$output" 'Topic: alpha'
    parity_ordered ktopics --describe --topic-id AAAAAAAAAAAAAAAAAAAAAA --topic beta-2
    id=$(id_of __consumer_offsets)
    parity_error 1 "TopicId '$id' does not exist as expected" ktopics --describe --topic-id="$id" --exclude-internal
    parity ktopics --describe --topic-id BBBBBBBBBBBBBBBBBBBBBA --if-exists
}

@test "a missing topic fails, unless --if-exists" {
    for action in --describe --delete '--alter --partitions=2'; do
        read -ra words <<<"$action"
        parity_error 1 "Topic 'missing' does not exist as expected" ktopics "${words[@]}" --topic missing
        parity ktopics "${words[@]}" --topic missing --if-exists
    done
    parity_error 1 "Topic 'x.*' does not exist as expected" ktopics --describe --topic 'x.*'
    parity ktopics --delete --topic ''
    assert_equal "$(topics --list | xargs)" '__consumer_offsets alpha beta beta-2'
}

@test "--create makes the same topic" {
    parity ktopics --create --topic "$name" --partitions 3 --replication-factor 1 \
        --config 'retention.ms = 1000' --config cleanup.policy=compact,delete --config retention.ms=2000
    assert_same_topics "$name"
    parity ktopics --create --topic "$name-default"
    assert_same_topics "$name-default"
}

@test "--create of an existing topic fails, unless --if-not-exists" {
    parity_error 1 "TopicExistsException: Topic 'alpha' already exists." ktopics --create --topic alpha
    parity ktopics --create --topic alpha --if-not-exists --partitions 1
}

@test "--create fails with the same exception and sentence" {
    create=(ktopics --create --topic "$name")
    parity_error 1 'InvalidTopicException: Topic name is invalid' ktopics --create --topic 'a b'
    parity_error 1 'InvalidReplicationFactorException: Unable to replicate' "${create[@]}" --replication-factor 2
    parity_error 1 'InvalidConfigurationException: Unknown topic config name: colour' "${create[@]}" --config colour=red
    parity_error 1 'Invalid value x for configuration retention.ms' "${create[@]}" --config retention.ms=x
    parity_error 1 'InvalidReplicaAssignmentException: The manual partition assignment includes broker 5' \
        "${create[@]}" --replica-assignment 1,5
    assert_equal "$(topics --list --topic "$ours")" ''
}

@test "--alter adds partitions, and never removes them" {
    create_both --partitions 2
    parity ktopics --alter --topic "$name.*" --partitions 4
    assert_same_topics "$name"
    parity_error 1 'InvalidPartitionsException: Topic already has 4 partition(s).' ktopics --alter --topic "$name" --partitions 4
    parity_error 1 '1 would not be an increase' ktopics --alter --topic "$name" --partitions 1
    parity_error 1 'Attempted to add 2 additional partition(s), but only 0 assignment(s) were specified.' \
        ktopics --alter --topic "$name" --partitions 6 --replica-assignment 1,1
}

@test "--delete takes a list or a regex" {
    for suffix in a b c d; do
        name=$name-$suffix ours=$ours-$suffix create_both
    done
    parity ktopics --delete --topic "$name-a,$name-[bc]"
    assert_equal "$(topics --list --topic ".*${name#@SIDE@}.*" | xargs)" "${name/@SIDE@/apache}-d $ours-d"
}

@test "--command-config gives the client its settings" {
    echo 'client.id: from-a-file' >"$(scratch)/client.properties"
    parity ktopics --list --topic alpha --command-config "$(scratch)/client.properties"
    parity_error 1 no-such-file ktopics --list --command-config no-such-file
}

@test "flags that Apache ignores with an action change nothing here, and get a warning" {
    parity ktopics --list --topic beta --topic-id x --delete-config retention.ms
    assert_contains "$stderr" '--topic-id has no effect with --list' '--delete-config has no effect with --list'
}

@test "what Apache refuses as misuse is a usage error" {
    parity_error 2 'Command must include exactly one action' ktopics --list --describe
    parity_error 2 'Missing required argument' ktopics --alter --topic alpha
    parity_error 2 '--topic or --topic-id is required to describe a topic' ktopics --describe --if-exists
    parity_error 2 'all configs to be added must be in the format "key=val".' ktopics --create --topic x --config retention.ms=
    parity_error 2 'may not contain duplicate entries: 1' ktopics --create --topic x --replica-assignment 1:1
    parity_error 2 'Partition 1 has different replication factor' ktopics --create --topic x --replica-assignment 1,1:2
}

@test "different: the warning about dots and underscores is on stderr" {
    run_both ktopics --create --topic "$name.a"
    assert_equal "$stderr"$'\n'"$output" "$apache_output"
    assert_equal "$output" "Created topic $name.a."
}

@test "different: a legal name is literal" {
    create_both
    run_both ktopics --delete --topic "${name/-/.}"
    assert_equal "$apache_status $status" '0 1'
    assert_equal "$(topics --list --topic ".*${name#@SIDE@}")" "$ours"
}

@test "different: topics and their settings are sorted" {
    exits 0 topics --describe --topic beta-2,beta,alpha
    assert_equal "$(grep -o '^Topic: \S*' <<<"$output" | xargs)" 'Topic: alpha Topic: beta Topic: beta-2'
    assert_matches "$output" 'Configs: cleanup.policy=compact,delete,(min.insync.replicas=1,)?retention.ms=604800000'
}

@test "different: a regex never alters or deletes an internal topic, but its name does" {
    exits 1 topics --alter --topic '__.*' --partitions 9
    topics --delete --topic '.*'
    assert_equal "$(topics --list)" __consumer_offsets
    topics --alter --topic __consumer_offsets --partitions 9
    assert_contains "$(topics --describe)" 'PartitionCount: 9'
}
