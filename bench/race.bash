# Times ours and its peers in turn, and adds a row to $results for each comparison.
#
#   enter NAME COMMAND    NAME is "ktools" or a peer; a peer may be entered again with other settings,
#                         and its best counts. In COMMAND, `timed` marks the program to measure
#   race WORK ROUNDS SETUP CHECK
#                         runs each entry ROUNDS times, between the commands SETUP and CHECK
#   against PEER wall|cpu [MUST AIM]
#                         compares the medians of the last race

names=() commands=()

enter() {
    names+=("$1") commands+=("$2")
}

timed() {
    "$root/build/bench/measure" "$samples" "$@"
}

# turns ROUNDS_LEFT: the entries in a random order, since a fixed one can fall in step with the host's
# own periodic work. The last round has them as they were entered.
turns() {
    if (($1 > 1)); then shuf -e "${!names[@]}"; else echo "${!names[@]}"; fi
}

race() {
    local round entry status
    work=$1
    echo "$work" >&2
    rm -f "$dir"/samples.*
    for ((round = 0; round < $2; round++)); do
        for entry in $(turns $(($2 - round))); do
            # Apache's tools take so long that a few rounds tell as much.
            [[ ${names[entry]} == Apache ]] && ((round * 3 >= $2)) && continue
            samples=$dir/samples.${names[entry]}.$entry
            rm -f "$out"
            eval "$3"
            status=0
            eval "${commands[entry]}" >"$out" 2>"$dir/stderr" || status=$?
            if ((status == 124)); then # timeout(1) ended it: another entry of that peer is quicker
                rm "$samples"
                unset "names[entry]"
                continue
            fi
            ((status == 0)) || die "failed: ${commands[entry]}"$'\n'"$(<"$dir/stderr")"
            eval "$4" || die "wrong result from: ${commands[entry]}"
        done
    done
    names=() commands=()
}

# best NAME wall|cpu: "WALL CPU MB" of the median round of its best entry.
best() {
    local file column=1
    [[ $2 == wall ]] || column=2
    for file in "$dir/samples.$1".*; do
        sort -g -k "$column" "$file" | sed -n "$((($(wc -l <"$file") + 1) / 2))p"
    done | sort -g -k "$column" | sed -n 1p
}

against() {
    printf '%s\t' "$work" "$1" "$2" "${3:--}" "${4:--}" >>"$results"
    echo "$(best ktools "$2") $(best "$1" "$2")" | tr ' ' '\t' >>"$results"
}

# growth WORK SMALL_COMMAND LARGE_COMMAND CHECK: the large one does ten times the work.
growth() {
    enter small "$2"
    enter ktools "$3"
    race "$1" 3 : "$4"
    against small wall
}
