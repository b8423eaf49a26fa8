# For the tests of kconsume.

consume() {
    kconsume -b "$BROKER" "$@"
}

# numbered_topic COUNT [PARTITIONS [REPLICAS]]: prints a new topic that holds 1 to COUNT, dealt round.
numbered_topic() {
    local topic
    topic=$(new_topic "${2:-1}" "${3:-1}")
    seq "$1" | kproduce -b "$BROKER" -t "$topic" --round-robin && echo "$topic"
}

# committed GROUP: the sum of its commits.
committed() {
    client offsets "$1" | tr ' ' '\n' | awk -F= '{ sum += $2 } END { print sum + 0 }'
}

# has_members GROUP COUNT: the group is stable with COUNT members, all of which have a partition.
has_members() {
    local rows
    rows=$(kgroups -b "$BROKER" --describe --group "$1" --members 2>&1)
    refute_contains "$rows" rebalancing &&
        prints "$2" grep -cE "^$1 .* [1-9][0-9]* *$" <<<"$rows"
}

# has_distinct COUNT FILE...: the files hold COUNT different lines between them.
has_distinct() {
    assert_equal "$(sort -u "${@:2}" | wc -l)" "$1"
}

# protocol_properties eager|cooperative|consumer: the flags for it, one a line.
protocol_properties() {
    case $1 in
    eager) echo --command-property=heartbeat.interval.ms=100 ;;
    cooperative)
        echo --command-property=heartbeat.interval.ms=100
        echo --command-property=partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor
        ;;
    consumer) echo --command-property=group.protocol=consumer ;;
    esac
}

# Broker options under which a group notices a change within seconds, and may choose to notice a dead
# member as soon. librdkafka waits one interval for the answer to a heartbeat, so a shorter one would
# have a busy machine lose answers.
# shellcheck disable=SC2034 # for the tests
QUICK_GROUPS=(
    --property group.min.session.timeout.ms=1000
    --property group.consumer.min.heartbeat.interval.ms=1000
    --property group.consumer.heartbeat.interval.ms=2000
    --property group.consumer.min.session.timeout.ms=1000
)
