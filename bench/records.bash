# Races that move records. They work on $file, of $count lines, and on $topic.

keyed=(--property parse.key=true --property key.separator=:)
with_keys=(--formatter-property print.key=true --formatter-property key.separator=:)

# input COUNT SIZE
input() {
    file=$dir/input-$1-$2 count=$1
    [[ -e $file ]] || "$root/build/bench/generate" "$1" "$2" "$seed" >"$file"
}

# load PARTITIONS
load() {
    fresh_topic "$1"
    kproduce -b "$direct" -t "$topic" "${keyed[@]}" "$file"
}

# kcat is the judge of what was stored.
has_stored_all() {
    local ends
    mapfile -t ends < <(kcat -L -b "$direct" -t "$topic" | awk -v t="$topic" '/^ *partition/ { print "-t" t ":" $2 + 0 ":-1" }')
    (($(kcat -Q -b "$direct" "${ends[@]}" 2>/dev/null | awk '{ sum += $NF } END { print sum }') == count))
}

has_all_records() {
    [[ $(wc -lc <"$out") == "$(wc -lc <"$file")" ]]
}

# race_produce WORK PARTITIONS OUR_FLAGS KCAT_FLAGS: ours runs last, so $topic then holds its records.
race_produce() {
    local tuning ours='"${our_file:-$file}"' theirs='-l "$file"' our_source='' their_source=''
    if ${piped:-false}; then
        our_source="cat $ours |" their_source='cat "$file" |' ours='' theirs=''
    fi
    for tuning in "" "-X linger.ms=50 -X queue.buffering.max.messages=1000000"; do
        enter kcat "$their_source timed kcat -P -b \$broker -t \$topic ${secure:+-F $secure} $tuning $4 $theirs"
    done
    enter ktools "$our_source timed kproduce -b \$broker -t \$topic ${secure:+--command-config $secure} $3 $ours"
    race "$1" "${rounds:-3}" "fresh_topic $2" has_stored_all
}

# enter_kcat_reader COMMAND: without and with a longer queue in place of @TUNING@.
# Untuned, kcat stalls for a second whenever its queue fills, so that run is cut short once it has lost.
enter_kcat_reader() {
    local untuned=${1/@TUNING@/}
    enter kcat "${untuned/timed/timed timeout $((2 + count * 3 / 2000000))}"
    enter kcat "${1/@TUNING@/-X queued.min.messages=10000000 -X queued.max.messages.kbytes=2000000}"
}

# race_consume WORK OUR_FLAGS KCAT_FLAGS
race_consume() {
    enter ktools "timed kconsume -b \$broker -t \$topic ${secure:+--command-config $secure} --from-beginning --max-messages \$count $2"
    enter_kcat_reader "timed kcat -C -b \$broker -t \$topic ${secure:+-F $secure} -o beginning -c \$count -q @TUNING@ $3"
    race "$1" "${rounds:-3}" : "${check:-has_all_records}"
}
