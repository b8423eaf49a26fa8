# Which profile applies, and profiles.yaml as people save it. Nothing listens at the addresses.

load ../lib/helpers

setup_file() {
    local ports
    mapfile -t ports < <(free_ports 3)
    export LOCAL=127.0.0.1:${ports[0]} PROD=127.0.0.1:${ports[1]} OTHER=127.0.0.1:${ports[2]}
}

setup() {
    cd "$(scratch)" || return
    export KTOOLS_CONFIG=$PWD/profiles.yaml
    echo "bootstrap.servers=$OTHER" >other.properties
    cat >profiles.yaml <<END
default: prod
profiles:
  local:
    bootstrap-servers: $LOCAL
  prod:
    bootstrap-servers: [$PROD, $LOCAL]
    read-only: true
    tls: true
    sasl:
      mechanism: SCRAM-SHA-512
      username: ops
      password: hunter2
  legacy:
    command-config: other.properties
END
}

# uses PROFILE SERVERS [ARGUMENT...]: PROFILE is "null" for none.
uses() {
    exits 1 ktopics --check-connection --json "${@:3}"
    assert_equal "$(jq -r .profile <<<"$output")" "$1"
    assert_contains "$stderr" "the cluster at $2: "
}

@test "--list-profiles shows them, without a secret" {
    exits 0 ktopics --list-profiles
    assert_equal "$output" "PROFILE  DEFAULT  READ-ONLY  PROTOCOL        MECHANISM      BOOTSTRAP-SERVERS
legacy   false    false      PLAINTEXT       -              $OTHER
local    false    false      PLAINTEXT       -              $LOCAL
prod     true     true       SASL_SSL        SCRAM-SHA-512  $PROD,$LOCAL"
    rm other.properties
    exits 1 ktopics --list-profiles --json
    assert_contains "$stderr" 'line 14: cannot use command-config' 'No such file'
    assert_json "$output" '.file == env.KTOOLS_CONFIG and .profiles[2] == {name: "prod", default: true,
        read_only: true, protocol: "SASL_SSL", mechanism: "SCRAM-SHA-512",
        bootstrap_servers: (env.PROD + "," + env.LOCAL)}'
}

@test "the flag outranks the variable, and that the default" {
    uses prod "$PROD,$LOCAL"
    KTOOLS_PROFILE=local uses local "$LOCAL"
    KTOOLS_PROFILE=local uses legacy "$OTHER" --profile legacy
}

@test "an address from anywhere else switches the default off, unread" {
    echo '][' >profiles.yaml
    uses null "$OTHER" -b "$OTHER"
    uses null "$OTHER" --command-property "metadata.broker.list=$OTHER"
    uses null "$OTHER" --command-config other.properties
}

@test "beside KTOOLS_PROFILE, only that profile's own address is allowed" {
    export KTOOLS_PROFILE=prod
    for source in "-b=$OTHER" "-b=$PROD,$OTHER" "--command-property=bootstrap.servers=$OTHER" \
        --command-config=other.properties; do
        exits 2 ktopics --list "$source"
        assert_contains "$stderr" "$OTHER is not an address of profile 'prod'" '--profile prod'
    done
    uses prod "$PROD" -b "$PROD"
    uses prod "$OTHER" -b "$OTHER" --profile prod
}

@test "an empty address is a usage error, and never the default's" {
    echo bootstrap.servers= >empty.properties
    for source in -b= '-b= , ' --command-property=bootstrap.servers= --command-config=empty.properties; do
        exits 2 ktopics --list "$source"
        assert_contains "$stderr" 'the address is empty'
    done
}

@test "each source outranks the one before" {
    echo "    properties: {bootstrap.servers: '$LOCAL'}" >>profiles.yaml
    uses legacy "$LOCAL" --profile legacy
    uses legacy "$OTHER" --profile legacy --command-config other.properties
    stronger=(--command-property "bootstrap.servers=$PROD" --profile legacy --command-config other.properties)
    uses legacy "$PROD" "${stronger[@]}"
    uses legacy "$LOCAL" -b "$LOCAL" "${stronger[@]}"
}

@test "the file is found under XDG_CONFIG_HOME or the home, never under the current folder" {
    unset KTOOLS_CONFIG
    mkdir -p .config/ktools
    cp profiles.yaml .config/ktools
    XDG_CONFIG_HOME=$PWD/.config uses local "$LOCAL" --profile local
    HOME=$PWD XDG_CONFIG_HOME='' uses local "$LOCAL" --profile local
    HOME=. XDG_CONFIG_HOME=.config exits 2 ktopics --list
    assert_contains "$stderr" '--bootstrap-server must be specified'
    KTOOLS_CONFIG=missing.yaml exits 1 ktopics --list
    assert_contains "$stderr" 'missing.yaml: No such file'
}

@test "a mistyped profile or key gets the nearest one" {
    exits 2 kconsume -t orders --profile prd
    assert_contains "$stderr" "there is no profile 'prd'" "Did you mean 'prod'?"
    sed -i s/read-only/readonly/ profiles.yaml
    exits 1 kgroups --list --profile local
    assert_equal "$stderr" "kgroups: $KTOOLS_CONFIG, line 7: unknown key 'readonly'
Did you mean 'read-only'?"
}

@test "a BOM, CRLF, comments, trailing blanks and quotes change nothing" {
    clean=$(ktopics --list-profiles)
    sed -i -E 's/: ([^[].*)/: "\1"/; 1s/^/\xef\xbb\xbf# mine\r\n---\r\n/; 1~2s/$/ # note/; s/$/ \t\r/' profiles.yaml
    assert_equal "$(ktopics --list-profiles)" "$clean"
}

@test "indenting with tabs, and UTF-16, are named" {
    sed -i '4s/^ */\t/' profiles.yaml
    exits 1 ktopics --list-profiles
    assert_contains "$stderr" 'profiles.yaml, line 4' 'Indent with spaces, not tabs'
    printf '\377\376d\0' >profiles.yaml
    exits 1 ktopics --list-profiles
    assert_contains "$stderr" UTF-16
}

@test "an alias bomb, deep nesting and an endless file are refused" {
    echo 'a0: &a0 [x, x]' >profiles.yaml
    for level in {1..60}; do
        echo "a$level: &a$level [*a$((level - 1)), *a$((level - 1))]"
    done >>profiles.yaml
    exits 1 ktopics --list-profiles
    assert_contains "$stderr" 'more than 100000 values'
    head -c 1000000 /dev/zero | tr '\0' '[' >profiles.yaml
    exits 1 ktopics --list-profiles
    assert_contains "$stderr" 'nested more than 16 deep'
    KTOOLS_CONFIG=/dev/zero exits 1 ktopics --list-profiles
    assert_contains "$stderr" 'larger than the limit of 1024 KiB'
}

@test "a source that gives no password is named, but not quoted" {
    while IFS='|' read -r source cause; do
        sed -i "12c\\      $source" profiles.yaml
        exits 1 ktopics --list
        assert_contains "$stderr" "line 12: cannot use ${source%%:*}" "$cause"
        refute_contains "$stderr" hunter2
    done <<'END'
password-env: hunter2|not set
password-file: absent|No such file
password-file: /dev/null|empty password
password-command: echo hunter2; exit 3|status 3
password-command: cat /dev/zero 2>&-|64 KiB
END
}

@test "neither completion nor --list-profiles runs a password-command" {
    sed -i "12c\\      password-command: touch $PWD/ran; echo secret" profiles.yaml
    exits 0 ktopics __complete --describe --topic ''
    exits 0 ktopics --list-profiles
    [[ ! -e ran ]]
    uses prod "$PROD,$LOCAL"
    [[ -e ran ]]
}
