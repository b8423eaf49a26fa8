# Staging for the tests of kgroups. Load it after the helpers.

# group_json GROUP FILTER [FLAG...]: what jq's FILTER makes of the group's description.
group_json() {
    kgroups -b "$BROKER" --describe --json --group "$1" "${@:3}" | jq --raw-output ".groups[0] | $2"
}

# make_topic NAME PARTITIONS [K=V...]
make_topic() {
    local settings=("${@:3}")
    ktopics -b "$BROKER" --create --topic "$1" --partitions "$2" "${settings[@]/#/--config=}" >/dev/null
}

# fill TOPIC PARTITION COUNT
fill() {
    seq "$3" | kproduce -b "$BROKER" --topic "$1" --partition "$2"
}

# commit_at GROUP TOPIC[:PARTITIONS] OFFSET: the offset must be in the log. `client commit` takes any.
commit_at() {
    kgroups -b "$BROKER" --reset-offsets --execute --group "$1" --topic "$2" --to-offset "$3" >/dev/null
}

# join_group NAME GROUP FLAG...: a member that reads from the beginning and prints nowhere.
join_group() {
    local prompt=(--command-property heartbeat.interval.ms=300)
    [[ $* != *group.protocol=consumer* ]] || prompt=()
    STDOUT=/dev/null spawn "$1" kconsume -b "$BROKER" --group "$2" --from-beginning \
        --command-property "client.id=$1" "${prompt[@]}" "${@:3}"
}

# feed NAME TOPIC RATE [FLAG...]: sends so many records a second, for as long as any test lasts.
feed() {
    [[ -e $BATS_FILE_TMPDIR/numbers ]] || seq 200000 >"$BATS_FILE_TMPDIR/numbers"
    spawn "$1" kproduce -b "$BROKER" --topic "$2" --rate "$3" "${@:4}" "$BATS_FILE_TMPDIR/numbers"
}

# is_stable GROUP MEMBERS PARTITIONS: so many members hold so many partitions between them.
is_stable() {
    prints "Stable $2 $3" group_json "$1" \
        '"\(.state) \(.members | length) \([.members[].partitions] | add)"' --members
}

# has_commits GROUP COUNT: on at least so many partitions.
has_commits() {
    (($(group_json "$1" '[.offsets[].current_offset | values] | length') >= $2))
}

has_lag() {
    prints "$2" group_json "$1" .lag --summary
}
