# What kproduce refuses before it has a broker.

load ../lib/helpers
load ../lib/producing

setup_file() {
    BROKER=127.0.0.1:$(free_ports)
    export topic=orders
}

# refuses TEXT ARGUMENT...
refuses() {
    exits 2 send "${@:2}" </dev/null
    assert_contains "$stderr" "$1"
    assert_equal "$output" ''
}

@test "flags that contradict each other are usage errors" {
    refuses 'cannot be specified together' --partition 1 --round-robin
    refuses 'cannot be specified together' --json --keep-partitions --partition 1
    refuses 'cannot be specified together' --delimiter , --whole-file
    refuses 'cannot be specified together' --atomic --failed-to rest
    refuses 'cannot be specified together' --whole-file --failed-to rest
    refuses '--keep-timestamps needs --json' --keep-timestamps
    refuses '--json cannot be used with the line reader' --json "${KEYED[@]}"
    refuses '--atomic needs idempotence' --atomic --request-required-acks 1
    refuses 'transactional.id needs --atomic' --command-property transactional.id=a
}

@test "a delimiter must be something that it understands" {
    refuses '--delimiter cannot be empty' --delimiter ''
    refuses '--delimiter does not know \x' --delimiter '\x1e'
}

@test "a reader property that will not do what it seems to gets a warning" {
    exits 1 send --property parse.keys=true --property 'parse.headers="true"' missing
    assert_contains "$stderr" 'did you mean parse.key?' 'parse.headers="true" counts as false'
}

@test "every file is checked before any is sent" {
    echo one >first
    exits 1 send first second
    assert_equal "$stderr" 'kproduce: could not read second: No such file or directory'
    exits 1 send first .
    assert_contains "$stderr" 'Is a directory'
}

@test "--failed-to destroys no file" {
    echo precious >rest
    exits 1 send --failed-to rest rest
    assert_contains "$stderr" 'could not create rest: File exists'
    assert_equal "$(<rest)" precious
}

@test "a read-only profile sends nothing" {
    printf 'profiles: {prod: {bootstrap-servers: "%s", read-only: true}}\n' "$BROKER" >profiles.yaml
    KTOOLS_CONFIG=profiles.yaml exits 1 kproduce --profile prod -t orders <<<one
    assert_contains "$stderr" "refusing to send records: profile 'prod' is read-only"
}

@test "an unreachable broker is named, with the account" {
    exits 1 send --connect-timeout 1 --skip-lines 4 --failed-to rest <<<one
    assert_contains "$stderr" "$BROKER" TimeoutException '0 delivered, 0 failed, 0 unknown' \
        'Resume from line 5 with --skip-lines 4.'
    [[ ! -e rest ]]
}

@test "a signal ends the wait for a broker" {
    start_sending
    wait_until grep -q 'still trying' "$(stderr_of load)"
    signal INT load
    await load 130
    assert_contains "$stderr" '0 delivered, 0 failed, 0 unknown'
}
