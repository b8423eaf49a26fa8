#!/usr/bin/env bats
# A group can use no more consumers than its topic has partitions.
# shellcheck disable=SC2034 # walkthrough.bash reads $group

load walkthrough

setup() {
    topic=$(new_topic 3) group=$(unique order-service)
}

# assert_split SHARES RECORDS: members that hold SHARES partitions print RECORDS of the 90.
assert_split() {
    local name names=() shares
    read -ra shares <<<"$1"
    for name in "${!shares[@]}"; do
        names+=("c$name")
        member "c$name" --delay-ms 10
    done
    wait_until prints "$1" shares
    seq 90 | produce --round-robin
    wait_until have_printed 90 "${names[@]}"
    assert_equal "$(for name in "${names[@]}"; do printed "$name" | wc -l; done | sort -rn | xargs)" "$2"
}

@test "two of five members are idle, until a working one leaves" {
    for name in c1 c2 c3 c4 c5; do
        member "$name" --log-rebalances
    done
    wait_until prints '1 1 1 0 0' shares
    assert_equal "$(cells 'CLIENT-ID,#PARTITIONS' --members --verbose | sort | xargs)" 'c1 1 c2 1 c3 1 c4 0 c5 0'

    leave c1
    wait_until prints '1 1 1 0' shares
    assert_contains "$(cells 'CLIENT-ID,#PARTITIONS' --members)" 'c4 1'
    wait_until grep -q "assigned.*$topic" "$(stderr_of c4)"
}

@test "one member reads all 90 records" {
    assert_split 3 90
}

@test "two members split them 60/30" {
    assert_split '2 1' '60 30'
}

@test "three members split them evenly" {
    assert_split '1 1 1' '30 30 30'
}

@test "five members do no better than three" {
    assert_split '1 1 1 0 0' '30 30 30 0 0'
}
