# Alice may describe the topic and the group "seen", and nothing else.

load ../lib/helpers
load ../lib/groups
load secured

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make_keys
    password_listener LOGIN SASL_PLAINTEXT
    start_secured --property authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer \
        --property super.users=User:ANONYMOUS
    fill welcome 0 20
    commit_at seen welcome 5
    commit_at hidden welcome 5
    apache acls --bootstrap-server "$BROKER" --add --allow-principal User:alice --operation Describe \
        --topic welcome --group seen
    wait_until prints seen as_alice --list
}

as_alice() {
    kgroups -b "$LOGIN" --command-property security.protocol=SASL_PLAINTEXT \
        --command-property sasl.mechanism=PLAIN --command-property sasl.username=alice \
        --command-property "sasl.password=$PASSWORD" "$@"
}

@test "describing needs no more than Describe" {
    exits 0 as_alice --describe --all-groups
    assert_matches "$output" 'seen +welcome +0 +5 +20 +15 '
    assert_equal "$stderr" "Consumer group 'seen' has no active members."
}

@test "without Read, the summary lacks only the age" {
    exits 1 as_alice --describe --summary --group seen
    assert_matches "${lines[1]}" '^seen +Empty +0 +0 +15 +15 +- *$'
    assert_contains "$stderr" 'oldest unread record of "welcome-0": TopicAuthorizationException'
}

@test "without Read, the diagnosis stands, and says what it could not check" {
    exits 3 as_alice --diagnose --group seen --window 0.2
    assert_contains "$output" '[no-members]' '15 waiting' 'Not checked: ' sasl.username=alice
    refute_secrets
}

@test "a denied group is named, and a denied change exits 1" {
    exits 1 as_alice --describe --group hidden
    assert_contains "$stderr" "'hidden'" GroupAuthorizationException
    exits 1 as_alice --delete --group seen
    assert_contains "$stderr" GroupAuthorizationException
    exits 1 as_alice --reset-offsets --group seen --topic welcome --to-latest --execute
    assert_equal "$output" ''
    assert_contains "$stderr" GroupAuthorizationException
    assert_equal "$(client offsets seen)" welcome:0=5
}
