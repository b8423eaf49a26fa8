# For the tests of kproduce. Each test works in its own folder, on the topic $topic.
# shellcheck disable=SC2034 # it is for the tests

KEYED=(--property parse.key=true --property key.separator=:)

setup() {
    cd "$(scratch)" || return
}

# make_topic [PARTITIONS] [K=V...]: sets $topic, which begins with $PREFIX.
make_topic() {
    local partitions=1 settings=("$@")
    [[ ${1-} == [0-9]* ]] && partitions=$1 settings=("${@:2}")
    topic=$(unique "${PREFIX:-load}")
    ktopics -b "$BROKER" --create -t "$topic" --partitions "$partitions" \
        "${settings[@]/#/--config=}" >/dev/null
}

send() {
    kproduce -b "$BROKER" -t "$topic" "$@"
}

# start_sending [ARGUMENT...]: spawns kproduce as "load". Its input is written to $feed, and ends
# with stop_feeding.
start_sending() {
    rm -f feed && mkfifo feed
    STDIN=feed spawn load kproduce -b "$BROKER" -t "$topic" "$@"
    exec {feed}>feed
}

stop_feeding() {
    exec {feed}>&-
}

# stored FILTER [CLIENT_OPTION...]: jq's FILTER of each record that the independent client finds.
stored() {
    client dump "$topic" "${@:2}" | jq --compact-output --raw-output "$1"
}

# stored_json FILTER [CLIENT_OPTION...]: the same as one JSON array.
stored_json() {
    client dump "$topic" "${@:2}" | jq --compact-output --slurp "map($1)"
}

# has_records COUNT: at least that many can be read. For wait_until.
has_records() {
    local count
    count=$(kconsume -b "$BROKER" -t "$topic" --until-end --max-messages "$1" --format . | wc -c)
    ((count >= $1)) || fail "expected $1 records, not $count"
}

# repeated TEXT COUNT: with no newline.
repeated() {
    yes "$1" | tr -d '\n' | head -c "$((${#1} * $2))"
}

# read_account: sets $delivered, $failed, $unknown and $skip from $stderr.
read_account() {
    assert_matches "$stderr" '([0-9]+) delivered, ([0-9]+) failed, ([0-9]+) unknown' || return
    delivered=${BASH_REMATCH[1]} failed=${BASH_REMATCH[2]} unknown=${BASH_REMATCH[3]}
    assert_matches "$stderr" 'with --skip-lines ([0-9]+)' || return
    skip=${BASH_REMATCH[1]}
}
