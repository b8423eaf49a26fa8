# Servers that cannot be reached: each cause is named once, and harmless trouble not at all.

load ../lib/helpers
load secured

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make_keys
    # No resolver sends a query for a name with an empty label.
    export NOBODY NOWHERE=no..where:9092
    NOBODY=127.0.0.1:$(free_ports)
    ADVERTISED=$NOBODY listener ASTRAY PLAINTEXT
    ADVERTISED=$NOWHERE listener UNHEARD PLAINTEXT
    start_secured --property connections.max.idle.ms=1000
}

TOOLS=('ktopics --describe -t welcome' 'kgroups --describe --group g' 'kproduce -t welcome' 'kconsume -t welcome')

# every_tool_waits_saying ADDRESS TEXT: at once, and they go on trying.
every_tool_waits_saying() {
    local tool
    echo record >record
    for tool in "${TOOLS[@]}"; do
        # shellcheck disable=SC2086 # a tool and its arguments
        STDIN=record spawn "${tool%% *}" $tool -b "$1" --connect-timeout 86400
    done
    for tool in "${TOOLS[@]%% *}"; do
        wait_until has_lines 1 "$(stderr_of "$tool")"
        assert_contains "$(<"$(stderr_of "$tool")")" "$tool: $2" 'still trying'
        is_running "$tool"
    done
}

@test "a refused port" {
    every_tool_waits_saying "$NOBODY" "cannot connect to $NOBODY: Connection refused"
    exits 1 ktopics -b "$NOBODY" --list --connect-timeout 2
    assert_equal "$(grep -c 'still trying' <<<"$stderr")" 1
    assert_contains "$stderr" "TimeoutException: cannot connect to $NOBODY: Connection refused"
}

@test "an unknown host" {
    every_tool_waits_saying "$NOWHERE" "unknown host in $NOWHERE"
    exits 1 ktopics -b "$NOWHERE" --check-connection --json
    assert_contains "$stderr" UnknownHostException
    assert_json "$output" '[.steps[].result] == ["failed", "skipped", "skipped", "skipped", "skipped"]'
}

@test "an advertised address that cannot be reached" {
    every_tool_waits_saying "$ASTRAY" "broker 1 advertises $NOBODY, which cannot be reached from here"
    exits 1 ktopics -b "$ASTRAY" --describe -t welcome --connect-timeout 3
    assert_equal "$(grep -c 'still trying' <<<"$stderr")" 1
    assert_contains "$stderr" "TimeoutException: broker 1 advertises $NOBODY" advertised.listeners
}

@test "--check-connection finds an advertised name that is unknown" {
    exits 1 ktopics -b "$UNHEARD" --check-connection --json
    assert_contains "$stderr" "broker 1 advertises $NOWHERE" 'unknown host'
    # shellcheck disable=SC2016 # jq's variable
    assert_json "$output" '[.steps[].result] == ["ok", "ok", "unused", "unused", "failed"] and
        .brokers == [{id: 1, address: $address, reached: false}]' --arg address "$NOWHERE"
}

@test "default.api.timeout.ms stands in for --connect-timeout" {
    exits 1 timeout 50 ktopics -b "$NOBODY" --list --command-property default.api.timeout.ms=200
    assert_contains "$stderr" TimeoutException
}

@test "dead servers beside a live one, and localhost's other address, go unmentioned" {
    gets_in -b "$NOBODY,$NOWHERE,localhost:${BROKER#*:}"
}

@test "a connection that the broker closes as idle goes unmentioned" {
    topic=$(unique idle) input=$(scratch)/input
    ktopics -b "$BROKER" --create -t "$topic"
    mkfifo "$input"
    exec {lines}<>"$input"
    STDIN=$input spawn load kproduce -b "$BROKER" -t "$topic" --debug {lines}>&-
    echo 1 >&"$lines"
    wait_until grep -q 'FAIL.*/1: Disconnected' "$(stderr_of load)"
    echo 2 >&"$lines"
    exec {lines}>&-
    await load 0
    refute_contains "$stderr" 'kproduce: '
    client verify "$topic" 2
}

@test "a broker that starts late is waited for" {
    cluster kill
    spawn early ktopics -b "$BROKER" --list
    wait_until has_lines 1 "$(stderr_of early)"
    cluster start
    await early 0
    assert_contains "$output" welcome
    assert_equal "$(wc -l <<<"$stderr")" 1
}
