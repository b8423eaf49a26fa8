# Every test file starts with `load ../lib/helpers`. docs/testing.md describes what it gets.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
KTOOLS_BIN=$(realpath -m "${KTOOLS_BIN:-$ROOT/build/bin}")
[[ $PATH == "$KTOOLS_BIN":* ]] || PATH=$KTOOLS_BIN:$ROOT/tests/lib/bin:$PATH
export ROOT KTOOLS_BIN PATH
export BROKER=${BROKER:-${KTOOLS_TEST_BROKER-}}

# The user's own profiles, logins and preferences must not reach a test. This file is loaded again
# for each test, after setup_file, whose exports have to survive.
if [[ -z ${KTOOLS_TEST_ISOLATED-} ]]; then
    unset KTOOLS_CONFIG KTOOLS_PROFILE KAFKA_OPTS NO_COLOR TMUX
    export KTOOLS_TEST_ISOLATED=1 XDG_CONFIG_HOME=${BATS_FILE_TMPDIR-}/config LC_ALL=C.UTF-8 TZ=UTC
fi

# A sanitizer's report goes to a file that fails the test, whatever the test expected of the tool.
export ASAN_OPTIONS=exitcode=99:log_path=${BATS_FILE_TMPDIR-}/sanitizer
export LSAN_OPTIONS=suppressions=$ROOT/tests/lib/known-leaks:print_suppressions=0
export UBSAN_OPTIONS=$ASAN_OPTIONS:halt_on_error=1:print_stacktrace=1

load "$ROOT/tests/lib/assertions"
load "$ROOT/tests/lib/processes"
load "$ROOT/tests/lib/terminal"
load "$ROOT/tests/lib/kafka"
load "$ROOT/tests/lib/parity"

# The folder of the running test, or of the file while in setup_file.
scratch() {
    echo "${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}"
}

# unique PREFIX: a name that no other test has, for a topic or a group.
unique() {
    printf '%s-%08x\n' "$1" "$SRANDOM"
}

check_sanitizer_reports() {
    local reports=("$BATS_FILE_TMPDIR"/sanitizer.*)
    [[ -e ${reports[0]} ]] || return 0
    cat "${reports[@]}"
    rm "${reports[@]}"
    return 1
}

# A file that defines its own teardown or teardown_file ends it with this.
clean_up() {
    close_terminal
    end_spawned
    end_cluster
    check_sanitizer_reports
}

teardown() {
    clean_up
}

teardown_file() {
    clean_up
}
