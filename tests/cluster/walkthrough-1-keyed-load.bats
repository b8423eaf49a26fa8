#!/usr/bin/env bats
# A keyed load is shared by three consumers; one leaves; the group is deleted.

load walkthrough

keyed=(--property key.separator=: --property parse.key=true)

setup() {
    topic=$(unique multipart-topic) group=$(unique group_01)
    exits 0 ktopics --bootstrap-server "$BROKER" --create --topic "$topic" --partitions 3
    assert_equal "$output" "Created topic $topic."
    for name in c1 c2 c3; do
        member "$name" --property print.key=true --property print.value=true --property print.partition=true
    done
    wait_until prints '1 1 1' shares
}

@test "on a terminal there is a prompt, and each typed line arrives at once" {
    open_terminal 200 24
    type_line "clear; kproduce --bootstrap-server $BROKER --topic $topic ${keyed[*]}"
    wait_until prints '>' screen
    type_line 'first:typed line'
    wait_until have_printed 1 c1 c2 c3
    assert_matches "$(printed c1 c2 c3)" $'^Partition:[0-2]\tfirst\ttyped line$'
}

@test "each line of a file is printed once, from the partition that Java picks" {
    file=$(scratch)/keyload.log
    seq 2000 | sed 's/.*/&:test key message sent test00000000000000 &/' >"$file"
    by_java=$(new_topic 3)
    apache console-producer --bootstrap-server "$BROKER" --topic "$by_java" "${keyed[@]}" <"$file"

    seq 30 | sed 's/$/:warm-up/' | produce "${keyed[@]}"
    wait_until have_printed 30 c1 c2 c3
    wait_until prints '0 0 0' eval 'cells LAG | xargs'
    signal STOP c1 c2 c3
    produce "${keyed[@]}" <"$file"
    assert_equal "$(total_lag)" 2000
    signal CONT c1 c2 c3
    wait_until prints 0 total_lag

    diff <(printed c1 c2 c3 | grep -v warm-up | sort) \
        <(client dump "$by_java" | jq -r '"Partition:\(.partition)\t\(.key)\t\(.value)"' | sort)
}

@test "an interrupted member commits and leaves, and only an empty group can be deleted" {
    seq 30 | produce --round-robin
    wait_until have_printed 30 c1 c2 c3
    signal INT c1
    await c1 130
    assert_contains "$stderr" 'Processed a total of 10 messages'
    refute_contains "$(cells CLIENT-ID --members)" c1 # gone at once, not after the session's time-out
    wait_until prints '2 1' shares
    seq 31 60 | produce --round-robin
    wait_until have_printed 60 c1 c2 c3
    assert_equal "$(printed c1 c2 c3 | cut -f 3 | sort -n)" "$(seq 60)"

    exits 1 kgroups --bootstrap-server "$BROKER" --delete --group "$group"
    assert_contains "$stderr" GroupNotEmptyException
    leave c2 c3
    assert_equal "$(cells CONSUMER-ID,LAG | sort -u)" '- 0'
    exits 0 kgroups --bootstrap-server "$BROKER" --delete --group "$group"
    assert_equal "$output" "Deletion of requested consumer groups ('$group') was successful."
}
