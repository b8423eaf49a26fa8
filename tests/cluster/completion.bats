#!/usr/bin/env bats
# Tab in real interactive shells. A line is completed, then its words are printed one a line.

load ../lib/helpers

setup_file() {
    export KTOOLS_CONFIG=$BATS_FILE_TMPDIR/profiles.yaml
    export TOPIC ID
    TOPIC=$(new_topic) ID=$(unique g)
    for group in "${ID}a \$(touch ran) y" "${ID}b'\"!\`touch ran\`*\\" "${ID}c:d=e" "${ID}z"$'\e[31m\nred'; do
        client commit "$group" "$TOPIC:0=0"
    done
    cat >"$KTOOLS_CONFIG" <<END
profiles:
  staging: {bootstrap-servers: "$BROKER"}
  prompting:
    bootstrap-servers: "$BROKER"
    tls: false
    sasl: {mechanism: PLAIN, username: u, password-command: "touch $BATS_FILE_TMPDIR/prompted"}
END
}

setup() {
    cd "$(scratch)" || return
    touch 'client file.properties'
    printf '#!/bin/sh\nprintf "%%s\\n" "$@" >words.new && mv words.new words\n' >show
    chmod +x show
}

start_bash() {
    open_terminal 200 50
    type_line "source '$ROOT/completions/ktools.bash'; B=$BROKER; echo re''ady"
    wait_until screen_shows ready
}

start_zsh() {
    mkdir functions && cp "$ROOT/completions/ktools.zsh" functions/_ktools
    open_terminal 200 50 zsh -f
    type_line "bindkey -e; fpath+=(\$PWD/functions); autoload compinit; compinit -u -D; B=$BROKER; echo re''ady"
    wait_until screen_shows ready
}

start_fish() {
    open_terminal 200 50 env "HOME=$PWD" "XDG_DATA_HOME=$PWD" fish --no-config --private --init-command \
        "source '$ROOT/completions/ktools.fish'; set B $BROKER; set fish_autosuggestion_enabled 0; echo ready"
    wait_until screen_shows ready
}

# completes LINE WORD [MORE]: after LINE, Tab and MORE, the last word is WORD.
# A busy machine can make the tool give up, as it should, so each try starts afresh.
completes() {
    WAIT_SECONDS=10 wait_until try_completion "$@"
}

try_completion() {
    rm -f words
    type_text "$1"
    press Tab
    type_text "${3-}"
    press C-a
    type_line './show '
    WAIT_SECONDS=10 wait_until test -e words || { screen && press C-c && return 1; }
    assert_equal "$(tail -n 1 words)" "$2"
}

check_shell() {
    completes 'ktopics --desc' --describe
    completes 'kconsume --isolation-level read_c' read_committed
    completes 'kproduce --command-property linger' linger.ms=5 5
    completes 'ktopics --create --config retention.m' retention.ms=5 5
    completes 'kgroups --profile sta' staging
    completes 'kgroups --command-config cli' 'client file.properties'
    completes 'kgroups --command-config=cli' '--command-config=client file.properties'
    completes "kconsume -b $BROKER --topic ${TOPIC%?}" "$TOPIC"
    completes "kproduce -b \$B --topic=${TOPIC%?}" "--topic=$TOPIC"
    for quote in '' \' \"; do
        completes "kgroups --profile staging -g $quote${ID}a" "${ID}a \$(touch ran) y"
        completes "kgroups --profile staging -g $quote${ID}b" "${ID}b'\"!\`touch ran\`*\\"
    done
    completes "kgroups --profile staging -g ${ID}a\\ " "${ID}a \$(touch ran) y"
    completes "kgroups --profile staging -g ${ID}c:" "${ID}c:d=e"
    [[ ! -e ran ]]
}

@test "bash" {
    start_bash
    check_shell
}

@test "zsh" {
    start_zsh
    check_shell
}

@test "fish" {
    start_fish
    check_shell
}

@test "a command substitution on the line is not run" {
    start_bash
    type_text 'ktopics -b "$(touch ran)" -t ${x[$(touch ran)]} --desc'
    press Tab
    wait_until screen_shows --describe
    [[ ! -e ran ]]
}

@test "only flags that go with the action are offered" {
    exits 0 ktopics __complete --list --
    assert_contains "$output" --exclude-internal --bootstrap-server
    refute_contains "$output" --create --partitions --zookeeper
}

@test "a name with a control character is not offered" {
    wait_until prints "words
${ID}a \$(touch ran) y
${ID}b'\"!\`touch ran\`*\\
${ID}c:d=e" kgroups __complete -b "$BROKER" -g "$ID"
}

@test "it never asks for a password" {
    exits 0 ktopics __complete --profile prompting -t ''
    assert_equal "$output$stderr" words
    [[ ! -e $BATS_FILE_TMPDIR/prompted ]]
}

@test "it gives up in silence on a dead broker, and on a wait that has no time-out" {
    exits 0 timeout 5 ktopics __complete -b "127.0.0.1:$(free_ports)" -t ''
    assert_equal "${output#words}$stderr" ''
    mkfifo never-written
    exits 0 timeout 5 ktopics __complete --command-config never-written -t ''
    assert_equal "${output#words}$stderr" ''
}
