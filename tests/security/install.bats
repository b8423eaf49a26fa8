#!/usr/bin/env bats
# Installed from a fresh clone and from its tarball, the tools work once the clone is gone.

load ../lib/helpers
load ../lib/manual
load secured

# Nothing of an outer make or bats may reach the inner one.
afresh() {
    env -i "HOME=$HOME" "PATH=${PATH//"$BATS_LIBEXEC":/}" "TMPDIR=$(scratch)" \
        "KTOOLS_DEPS=$(realpath "${KTOOLS_DEPS:-$ROOT/.deps}")" "KAFKA_VERSION=${KAFKA_VERSION-}" "$@"
}

make_clone() {
    afresh make -s -j "$(nproc)" -C clone CFLAGS=-O0 "$@"
}

# For the page on installing, with a home of its own.
run_example() {
    afresh "HOME=$PWD/home" bash -c "cd clone && $1"
}

# The working tree is what is under test, so it becomes a repository of its own.
clone_working_tree() {
    git init --quiet origin
    tar -C "$ROOT" --exclude ./.git --exclude ./.deps --exclude ./build -c . | tar -C origin -x
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --quiet --message test
    git clone --quiet "file://$PWD/origin" clone
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make_keys
    password_listener SECURED SASL_SSL
    start_secured

    clone_working_tree
    make_clone install-aliases "PREFIX=$PWD/from clone"
    make_clone dist
    mkdir 'from tarball'
    tar -xzf clone/build/ktools-*.tar.gz -C 'from tarball' --strip-components=1

    mkdir -p stage/usr/bin
    make_clone install-aliases "DESTDIR=$PWD/stage" PREFIX=/usr
    find stage ! -type d >staged
    rm stage/usr/bin/kafka-topics.sh
    echo "Apache's own" >stage/usr/bin/kafka-topics.sh
    not make_clone install-aliases "DESTDIR=$PWD/stage" PREFIX=/usr 2>refusal
    make_clone uninstall "DESTDIR=$PWD/stage" PREFIX=/usr
    mkdir home
    run_page docs/install.md >page.log 2>&1 || touch page.failed
    rm -rf clone origin
}

check_installed() {
    local bin=$PWD/$1/bin
    refute_contains "$(ldd "$bin"/k{topics,groups,produce,consume})" 'not found' "$(realpath "${KTOOLS_DEPS:-$ROOT/.deps}")"
    afresh "KTOOLS_BIN=$bin" "KTOOLS_TEST_BROKER=$BROKER" \
        "$ROOT/scripts/test" "$ROOT/tests/cluster/walkthrough-1-keyed-load.bats"
    profile "bootstrap-servers: $SECURED" 'tls: {ca: ca.pem}' \
        "sasl: {mechanism: SCRAM-SHA-512, username: alice, password: $PASSWORD}"
    exits 0 "$bin/ktopics" --list
    assert_contains "$output" welcome
}

@test "from a clone, the tools run the first walk-through and log in over TLS" {
    check_installed 'from clone'
}

@test "from the tarball, they do the same" {
    check_installed 'from tarball'
}

@test "the tarball has a licence for each library in it" {
    libraries=('from tarball'/lib/ktools/*)
    licenses=('from tarball'/share/doc/ktools/licenses/*)
    assert_equal "${#licenses[@]}" $((${#libraries[@]} + 1)) # librdkafka is linked in
    assert_equal "$(grep -ril copyright "${licenses[@]}" | cut -d / -f 6 | sort -u | wc -l)" "${#licenses[@]}"
}

@test "the aliases run the tools" {
    exits 0 'from clone/bin/kafka-topics.sh' --bootstrap-server "$BROKER" --list
    assert_contains "$output" welcome
    for name in topics consumer-groups console-producer console-consumer; do
        assert_contains "$("from clone/bin/kafka-$name" --help)" "Replaces kafka-$name.sh"
        assert_contains "$("from clone/bin/kafka-$name.sh" --help)" "Replaces kafka-$name.sh"
    done
}

@test "DESTDIR gets the tools, their manuals and their completion" {
    assert_contains "$(<staged)" stage/usr/bin/kconsume stage/usr/share/man/man1/kgroups.1 \
        stage/usr/share/bash-completion/completions/kproduce stage/usr/share/zsh/site-functions/_ktools \
        stage/usr/share/fish/vendor_completions.d/ktopics.fish
}

@test "another program is never replaced or removed, and uninstall removes all else" {
    assert_contains "$(<refusal)" 'kafka-topics.sh is another program'
    assert_equal "$(find stage ! -type d)" stage/usr/bin/kafka-topics.sh
    assert_equal "$(<stage/usr/bin/kafka-topics.sh)" "Apache's own"
}

@test "the page on installing runs as written, and its last step leaves no file" {
    [[ ! -e page.failed ]] || fail "$(<page.log)"
    assert_equal "$(find home/.local ! -type d)" ''
}
