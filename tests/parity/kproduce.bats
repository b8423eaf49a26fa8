# The same input through Apache's console producer and kproduce must store the same records.
# shellcheck disable=SC2034 # the parity helpers read $STDIN

load ../lib/helpers
load ../lib/producing

HEADERS=(--property parse.headers=true)
RECORD='[.partition, .key, .value, (.headers[] | [.key, .value])]'

# given FORMAT [PARTITIONS]: the input, as for printf, and a new topic for each side.
given() {
    # shellcheck disable=SC2059 # tests give the format
    printf "$1" >input
    STDIN=input name=$(unique parity)
    for side in apache ktools; do
        ktopics -b "$BROKER" --create -t "$name-$side" --partitions "${2:-1}" >/dev/null
    done
}

# Sets $theirs and $ours, with keys and values in hex.
read_back() {
    topic=$name-apache stored "$RECORD" --hex >apache.records &
    ours=$(topic=$name-ktools stored "$RECORD" --hex)
    wait $!
    theirs=$(<apache.records)
}

# stores_alike COUNT ARGUMENT...
stores_alike() {
    parity kproduce --topic "$name-@SIDE@" "${@:2}"
    assert_equal "$stderr" ''
    read_back
    assert_equal "$ours" "$theirs"
    assert_equal "$(grep -c . <<<"$ours")" "$1"
}

# both_fail STATUS TEXT ARGUMENT...
both_fail() {
    parity_error "$1" "$2" kproduce --topic "$name-@SIDE@" "${@:3}"
}

@test "lines end at LF, CR or CR LF, and keep their NULs and tabs" {
    given 'a\n\nb\r\nc\rd\n\0x\0\n k\tv \ne'
    stores_alike 8
}

@test "each of 1,000 keys goes to the partition that Java picks" {
    given ':empty\nü:1\n日本語:2\n😀:3\n' 12
    seq 996 | awk '{ print substr("abcdefgh", 1, $1 % 8) $1 ":" $1 }' >>input
    stores_alike 1000 "${KEYED[@]}"
}

@test "the null marker stands for a key, a value, a header's value or all headers" {
    given 'NIL\ta:NIL\nh=NIL,i=\tb:\nh=1\tc:null\nh=1,h=2\tNIL:x:y\n'
    stores_alike 4 "${KEYED[@]}" "${HEADERS[@]}" --property null.marker=NIL \
        --property headers.key.separator==
}

@test "the default separators are a tab, a comma and a colon" {
    given 'a:1,b:2:3,,\tkey\tvalue\tmore\n,\t\t\n'
    stores_alike 2 --reader-property parse.key=true --reader-property 'parse.headers= TRUE '
}

@test "separators may be long, and the one between headers is a regex" {
    given 'a=1;b=2  c=3|k=>v=>w\n'
    stores_alike 1 "${HEADERS[@]}" --property 'headers.separator=;|\s+' --property headers.delimiter='|' \
        --property headers.key.separator== --property parse.key=true --property 'key.separator==>'
}

@test "ignore.error sends lines that lack a separator, empty ones too" {
    given 'plain\n\nh\tk:v\n\tv\nk:v\n'
    stores_alike 5 "${KEYED[@]}" "${HEADERS[@]}" --property ignore.error=true --property headers.key.separator==
}

@test "--reader-config gives way to properties, of which one can name the topic" {
    given 'a:1,b\n'
    printf 'parse.key = true\nkey.separator=,\n' >reader.properties
    parity kproduce --topic elsewhere --reader-config reader.properties --property key.separator=: \
        --property "topic=$name-@SIDE@" --line-reader org.apache.kafka.tools.LineMessageReader
    read_back
    assert_equal "$ours" '[0,"61","312c62"]'
    assert_equal "$theirs" "$ours"
}

@test "client properties come from both spellings of both flags" {
    given 'a:1\n'
    echo max.request.size=1000 >client.properties
    repeated x 2000 >input
    both_fail 1 RecordTooLargeException --producer.config client.properties
    both_fail 1 RecordTooLargeException --command-property max.request.size=1000
    stores_alike 1 --command-config client.properties --producer-property max.request.size=9000
}

@test "Java's round-robin partitioner and partitioner.ignore.keys are honoured" {
    given '' 3
    seq 9 | sed 's/^/key:/' >input
    parity kproduce --topic "$name-@SIDE@" "${KEYED[@]}" \
        --producer-property partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner
    for side in apache ktools; do
        assert_equal "$(topic=$name-$side stored_json .partition)" '[0,0,0,1,1,1,2,2,2]'
    done

    given '' 3
    seq 9 | sed 's/.*/&:&/' >input
    parity kproduce --topic "$name-@SIDE@" "${KEYED[@]}" --producer-property partitioner.ignore.keys=true
    for side in apache ktools; do
        assert_json "$(topic=$name-$side stored_json .partition)" 'length == 9 and (unique | length) == 1'
    done
}

@test "a line without its separator stops the load after the lines before it" {
    given 'a:1\nb,2\nc:3\n'
    both_fail 1 "No key separator found on line number 2: 'b,2'" "${KEYED[@]}"
    assert_contains "$stderr" 'key.separator=,' '1 delivered, 1 failed, 0 unknown' '--skip-lines 1.'
    read_back
    assert_equal "$ours" '[0,"61","31"]'
    assert_equal "$theirs" "$ours"
}

@test "bad headers get Apache's sentences" {
    given 'a:1\n'
    both_fail 1 "No headers delimiter found on line number 1: 'a:1'" "${HEADERS[@]}"
    printf 'N:1,b\tv\n' >input
    both_fail 1 "No header key separator found in pair 'b' on line number 1" "${HEADERS[@]}"
    both_fail 1 "Header keys should not be equal to the null marker 'N' as they can't be null" \
        "${HEADERS[@]}" --property null.marker=N
}

@test "bad options get Apache's sentences, and exit 2" {
    given ''
    both_fail 2 'headers.delimiter and headers.separator may not be equal' --property headers.delimiter=,
    both_fail 2 'null.marker and key.separator may not be equal' "${KEYED[@]}" --property null.marker=:
    both_fail 2 'cannot be specified together' --property a=1 --reader-property b=2
    both_fail 2 'com.example.Reader' --line-reader com.example.Reader
    parity_error 2 'Missing required argument' kproduce
}

@test "empty input creates no topic" {
    name=$(unique parity)
    parity kproduce --topic "$name-@SIDE@"
    refute_contains "$(ktopics -b "$BROKER" --list)" "$name"
}

@test "--sync stops at a record that is refused" {
    given 'one\n'
    { repeated x 2000000 && printf '\nthree\n'; } >>input
    both_fail 1 RecordTooLargeException --sync
    assert_equal "$apache_status" 1
    read_back
    assert_equal "$ours" '[0,null,"6f6e65"]'
    assert_equal "$theirs" "$ours"
}

@test "differs: a record that is too large makes the exit status 1" {
    given 'one\n'
    { repeated x 2000000 && printf '\nthree\n'; } >>input
    both_fail 1 RecordTooLargeException
    assert_equal "$apache_status" 0
    read_back
    assert_equal "$ours" $'[0,null,"6f6e65"]\n[0,null,"7468726565"]'
    assert_equal "$theirs" "$ours"
}

@test "differs: bytes that are not UTF-8 stay, and a byte order mark goes" {
    given '\357\273\277a\n\377\376\n'
    parity kproduce --topic "$name-@SIDE@"
    read_back
    assert_equal "$theirs" $'[0,null,"efbbbf61"]\n[0,null,"efbfbdefbfbd"]'
    assert_equal "$ours" $'[0,null,"61"]\n[0,null,"fffe"]'
}

@test "differs: UTF-16 is refused by name" {
    given '\377\376a\0\n\0'
    run_both kproduce --topic "$name-@SIDE@"
    assert_equal "$apache_status $status" '0 1'
    assert_contains "$stderr" 'stdin is UTF-16'
    assert_equal "$(topic=$name-ktools stored .)" ''
}

@test "differs: an empty line does not stop a keyed load" {
    given 'a:1\r\n\r\nb:2\r\n\r\n'
    run_both kproduce --topic "$name-@SIDE@" "${KEYED[@]}"
    assert_equal "$apache_status $status" '1 0'
    read_back
    assert_equal "$theirs" '[0,"61","31"]'
    assert_equal "$ours" $'[0,"61","31"]\n[0,"62","32"]'
}

@test "differs: a topic that the broker creates is mentioned" {
    name=$(unique parity) STDIN=input
    echo one >input
    parity kproduce --topic "$name-@SIDE@"
    assert_equal "$stderr" "kproduce: topic '$name-@SIDE@' did not exist, and has been created with 1 partition"
    read_back
    assert_equal "$ours" '[0,null,"6f6e65"]'
    assert_equal "$theirs" "$ours"
}
