#!/usr/bin/env bats
# Groups read one topic independently; static members; growing the topic.
# shellcheck disable=SC2034 # walkthrough.bash reads $group

load walkthrough

@test "two groups each read every record, and only the static one shows instance ids" {
    topic=$(new_topic 20) plain=$(unique plain) static=$(unique static)
    for n in 1 2; do
        group=$plain member "plain$n"
        group=$static member "static$n" --consumer-property "group.instance.id=instance$n"
    done
    group=$plain wait_until prints '10 10' shares
    group=$static wait_until prints '10 10' shares
    assert_contains "$(kgroups --bootstrap-server "$BROKER" --list)" "$plain" "$static"

    seq 100 | produce --round-robin
    for kind in plain static; do
        wait_until have_printed 100 "${kind}1" "${kind}2"
        assert_equal "$(printed "${kind}1" "${kind}2" | sort -n)" "$(seq 100)"
    done
    assert_equal "$(group=$static cells GROUP-INSTANCE-ID --members | sort | xargs)" 'instance1 instance2'
    refute_contains "$(group=$plain describe --members)" GROUP-INSTANCE-ID
}

@test "a partition without a commit has no offset and no lag" {
    topic=$(new_topic) group=$(unique group)
    seq 3 | produce
    member c1 --consumer-property enable.auto.commit=false
    wait_until have_printed 3 c1
    assert_equal "$(cells CURRENT-OFFSET,LOG-END-OFFSET,LAG)" '- 3 -'
}

@test "the topic can grow but not shrink" {
    topic=$(new_topic 20)
    ktopics --bootstrap-server "$BROKER" --alter --topic "$topic" --partitions 25
    wait_until prints 25 eval 'ktopics -b "$BROKER" --describe --topic "$topic" | grep -c Leader:'
    exits 1 ktopics --bootstrap-server "$BROKER" --alter --topic "$topic" --partitions 10
    assert_contains "$stderr" InvalidPartitionsException '10 would not be an increase'
}
