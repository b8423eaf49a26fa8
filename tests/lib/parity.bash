# Runs one command line through Apache's tool and then through ours, both against $BROKER.
#
# TOOL is ktopics, kgroups, kproduce or kconsume. In the arguments, @SIDE@ becomes "apache" or
# "ktools", so that each side can change a topic or group of its own; in what they print, both words
# become @SIDE@ again. Each side reads the file $STDIN. $MASK is a `sed -E` script for what has to
# differ, such as an id. Afterwards $output, $stderr and $status are ours, and $apache_output,
# $apache_stderr and $apache_status are Apache's.
# shellcheck disable=SC2034 # they are for the test

apache_name() {
    case $1 in
    ktopics) echo topics ;;
    kgroups) echo consumer-groups ;;
    kproduce) echo console-producer ;;
    kconsume) echo console-consumer ;;
    esac
}

# run_side SIDE COMMAND...: leaves the output, made comparable, in the file SIDE.stdout.
run_side() {
    local side=$1 base script=${MASK-} words=("${@:2}")
    base=$(scratch)/$side
    [[ $* == *@SIDE@* ]] && script="s/$side/@SIDE@/g;$script"
    # Apache prints its deprecation notices among the results.
    [[ $side == apache ]] && script="/^(Option|Warning:|WARNING:) .*deprecated/d;$script"
    status=0
    "${words[@]//@SIDE@/$side}" <"${STDIN:-/dev/null}" >"$base.raw" 2>"$base.stderr" || status=$?
    LC_ALL=C sed -E "$script" "$base.raw" >"$base.stdout"
    output=$(tr -d '\0' <"$base.stdout")
    stderr=$(LC_ALL=C sed -E "$script" "$base.stderr")
}

# run_both TOOL ARGUMENT...: compares nothing, for a test of a deliberate difference.
run_both() {
    run_side apache apache "$(apache_name "$1")" --bootstrap-server "$BROKER" "${@:2}"
    apache_status=$status apache_output=$output apache_stderr=$stderr
    run_side ktools "$1" --bootstrap-server "$BROKER" "${@:2}"
}

report_sides() {
    fail "$1" "Apache: exit $apache_status; stderr: $apache_stderr" "ktools: exit $status; stderr: $stderr"
}

# compare_sides FILTER TOOL ARGUMENT...
compare_sides() {
    run_both "${@:2}"
    if ! diff --text --unified --label Apache --label ktools \
        <(LC_ALL=C "$1" "$(scratch)/apache.stdout") <(LC_ALL=C "$1" "$(scratch)/ktools.stdout") ||
        (($(wc -c <"$(scratch)/apache.stdout") != $(wc -c <"$(scratch)/ktools.stdout"))); then
        report_sides "stdout differs for: ${*:2}"
    elif ((apache_status != 0 || status != 0)); then
        report_sides "expected both to succeed: ${*:2}"
    fi
}

# parity TOOL ARGUMENT...: both succeed and print the same bytes, row order aside.
parity() {
    compare_sides sort "$@"
}

# parity_ordered TOOL ARGUMENT...: the same, and in the same order.
parity_ordered() {
    compare_sides cat "$@"
}

# parity_error STATUS TEXT TOOL ARGUMENT...: Apache says TEXT on either stream; we say it on stderr,
# print no result and exit with STATUS. Apache often exits 0 after a failure: see $apache_status.
parity_error() {
    run_both "${@:3}"
    assert_contains "$apache_output$apache_stderr" "$2" || report_sides "Apache says otherwise" || return
    if ((status != $1)) || [[ -n $output || $stderr != *"$2"* ]]; then
        report_sides "expected exit $1, an empty stdout and \"$2\" on stderr; stdout: $output"
    fi
}
