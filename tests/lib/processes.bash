# Named background processes, which teardown ends. One started in setup_file lasts for the file.

# spawn NAME PROGRAM [ARGUMENT...]: stdin is the file or FIFO $STDIN, or empty; stdout goes to
# $STDOUT, or to "$(stdout_of NAME)". The process leads a group of its own, and can be interrupted.
spawn() {
    local base
    base=$(scratch)/$1
    ! is_running "$1" || fail "$1 is still running" || return
    : >"$base.out"
    : >"$base.err"
    env --default-signal setsid "${@:2}" <"${STDIN:-/dev/null}" >>"${STDOUT:-$base.out}" \
        2>>"$base.err" 3>&- 4>&- &
    echo $! >"$base.spawned"
}

# The file NAME.SUFFIX of this test's process, or else of the one that setup_file started.
process_file() {
    local file
    file=$(scratch)/$1
    [[ -e $file ]] || file=$BATS_FILE_TMPDIR/$1
    echo "$file"
}

stdout_of() {
    process_file "$1.out"
}

stderr_of() {
    process_file "$1.err"
}

pid_of() {
    cat "$(process_file "$1.spawned")"
}

# The most memory that it has had so far.
peak_kb_of() {
    awk '/^VmHWM/ { print $2 }' "/proc/$(pid_of "$1")/status"
}

is_running() {
    local pid
    pid=$(pid_of "$1" 2>/dev/null) && kill -0 "$pid" 2>/dev/null
}

# signal SIGNAL NAME...
signal() {
    local name
    for name in "${@:2}"; do
        kill -s "$1" "$(pid_of "$name")" || return
    done
}

# await NAME [STATUS]: waits for the process to exit, and sets $status, $output and $stderr.
# shellcheck disable=SC2034 # they are for the test
await() {
    wait_until not is_running "$1" || return
    status=0
    wait "$(pid_of "$1")" 2>/dev/null || status=$?
    rm "$(process_file "$1.spawned")"
    output=$(tr -d '\0' <"$(stdout_of "$1")")
    stderr=$(<"$(stderr_of "$1")")
    ((status == ${2:-$status})) || fail "expected exit status $2 from $1, not $status" "stderr: $stderr"
}

# bats shows what teardown prints only when the test has failed.
end_spawned() {
    local file pid
    for file in "$(scratch)"/*.spawned; do
        [[ -e $file ]] || continue
        pid=$(<"$file")
        { kill -KILL -- "-$pid" || kill -KILL "$pid"; wait "$pid"; } 2>/dev/null || true
        rm "$file"
        tail --verbose --lines 15 "${file%.spawned}.err"
    done
}
