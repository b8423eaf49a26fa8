load ../lib/helpers
load ../lib/consumer

SERDE=org.apache.kafka.common.serialization
TOOLS=org.apache.kafka.tools.consumer

setup_file() {
    export MIXED
    MIXED=$(new_topic 2 retention.ms=-1)
    client produce "$MIXED" <<'END'
{"partition":0,"timestamp":1000,"key":"k1","value":"one","headers":[{"key":"a","value":"1"},{"key":"a","value":null}]}
{"partition":0,"timestamp":2000,"key":null,"value":"zwölf 😀"}
{"partition":0,"timestamp":3000,"key":"","value":null}
{"partition":1,"timestamp":4000,"key":"k4","value":"","headers":[{"key":"","value":""}]}
END
}

# mixed ARGUMENT...: both tools read all of that topic.
mixed() {
    parity kconsume --topic "$MIXED" --from-beginning --max-messages 4 "$@"
    [[ -n $output ]]
}

# hex_topic HEX...: a topic with one record for each value.
hex_topic() {
    local topic
    topic=$(new_topic)
    printf '{"key":"00000007","value":"%s"}\n' "$@" | client produce "$topic" --hex && echo "$topic"
}

# deserialized TYPE HEX...
deserialized() {
    parity_ordered kconsume --topic "$(hex_topic "${@:2}")" --from-beginning --max-messages $(($# - 1)) \
        --value-deserializer "$SERDE.$1Deserializer"
    assert_equal "$(wc -l <"$(scratch)/ktools.stdout")" $(($# - 1))
}

@test "values by default, and the count on stderr" {
    mixed
    assert_contains "$apache_stderr" "Processed a total of 4 messages"
    assert_equal "$stderr" "Processed a total of 4 messages"
}

@test "every field, separator and the null literal" {
    fields=(--property=print.{timestamp,partition,offset,delivery,headers,key}"=true")
    mixed "${fields[@]}"
    mixed "${fields[@]}" --property 'key.separator= | ' --property headers.separator=';' \
        --property null.literal=NIL --property line.separator=$';\n'
    mixed --formatter-property print.value=false --formatter-property 'print.key= TRUE ' \
        --formatter-property print.offset=yes --formatter-property print.partition=true
}

@test "the broker's own timestamps" {
    topic=$(new_topic 1 message.timestamp.type=LogAppendTime)
    echo one | kproduce -b "$BROKER" -t "$topic"
    parity kconsume --topic "$topic" --from-beginning --max-messages 1 --property print.timestamp=true
    assert_contains "$output" LogAppendTime:
}

@test "--formatter-config, under --formatter-property" {
    printf 'print.key=true\nkey.separator=\\u003a\\t\nnull.literal=file\n' >"$(scratch)/formatter"
    mixed --formatter-config "$(scratch)/formatter" --formatter-property null.literal=flag
    assert_contains "$output" $'flag:\t'
}

@test "--partition, with each kind of --offset" {
    parity_ordered kconsume --topic "$MIXED" --partition 0 --offset 1 --max-messages 2
    parity_ordered kconsume --topic "$MIXED" --partition 0 --offset EARLIEST --max-messages 1
    assert_equal "$output" one
    parity_ordered kconsume --topic "$MIXED" --partition 0 --from-beginning --max-messages 3
    parity kconsume --topic "$MIXED" --partition 0 --offset latest --timeout-ms 500
    assert_equal "$output" ""
}

@test "--include matches whole names" {
    other=$(numbered_topic 2) longer=$other-longer
    client create "$longer" && echo no | kproduce -b "$BROKER" -t "$longer"
    parity kconsume --include "$MIXED|$other" --from-beginning --max-messages 6
    exits 0 consume --whitelist "$MIXED|$other" --until-end
    assert_equal "$stderr" "Processed a total of 6 messages"
}

@test "--max-messages 0, --timeout-ms and --enable-systest-events" {
    parity kconsume --topic "$MIXED" --from-beginning --max-messages 0 --enable-systest-events
    assert_equal "$output" shutdown_complete
    parity kconsume --topic "$MIXED" --partition 0 --from-beginning --max-messages -1 --timeout-ms 3000
    assert_contains "$output" one
}

@test "--isolation-level, and the same as a property" {
    topic=$(new_topic)
    printf '%s\n' '{"value":"gone"}' '"abort"' '{"value":"kept"}' '"commit"' | client produce "$topic" transactions
    parity kconsume --topic "$topic" --from-beginning --max-messages 1
    assert_equal "$output" gone
    parity kconsume --topic "$topic" --from-beginning --max-messages 1 --isolation-level read_committed
    assert_equal "$output" kept
    parity kconsume --topic "$topic" --from-beginning --max-messages 1 --consumer-property isolation.level=read_committed
    assert_equal "$output" kept
}

@test "a group commits the same offsets, wherever its id comes from" {
    topic=$(numbered_topic 10) group=$(unique group)
    for side in apache ktools; do
        printf 'group.id=%s\nauto.offset.reset=earliest\n' "$group-$side" >"$(scratch)/$side.properties"
    done
    parity kconsume --topic "$topic" --group "$group-@SIDE@" --from-beginning --max-messages 3
    parity kconsume --topic "$topic" --consumer.config "$(scratch)/@SIDE@.properties" --max-messages 2
    parity kconsume --topic "$topic" --command-config "$(scratch)/@SIDE@.properties" --max-messages 1
    parity kconsume --topic "$topic" --command-property "group.id=$group-@SIDE@" --max-messages 1
    assert_equal "$output" 7
    assert_equal "$(client offsets "$group-ktools")" "$(client offsets "$group-apache")"
    assert_equal "$(committed "$group-ktools")" 7
}

@test "a new group that reads nothing commits the end" {
    topic=$(numbered_topic 10) group=$(unique group)
    spawn ours kconsume -b "$BROKER" -t "$topic" -g "$group-ours" --command-property auto.commit.interval.ms=50
    spawn theirs apache console-consumer --bootstrap-server "$BROKER" --topic "$topic" --group "$group-theirs" \
        --command-property auto.commit.interval.ms=50
    wait_until prints 10 committed "$group-theirs"
    wait_until prints 10 committed "$group-ours"
}

@test "integers and booleans" {
    deserialized Short 0000 7fff 8000
    deserialized Integer 00000001 ffffffff 80000000
    deserialized Long 7fffffffffffffff 8000000000000000 0000000100000000
    deserialized Boolean 00 01
}

@test "floating point as Java prints it" {
    deserialized Double 0000000000000000 8000000000000000 3ff0000000000000 3fb999999999999a 3f50624dd2f1a9fc \
        3f1a36e2eb1c432d 416312cfe0000000 416312d000000000 400921fb54442d18 c05edd2f1a9fbe77 7fefffffffffffff \
        0000000000000001 7ff0000000000000 fff0000000000000 7ff8000000000000 3fd3333333333334 4059000000000000
    deserialized Float 00000000 3f800000 3dcccccd 40490fdb 4b189680 7f7fffff 00000001 7fc00000 c2f6e979 3a83126f
}

@test "text, bytes and UUIDs" {
    deserialized String 68c3a9 ff61 e28261 f09f98 eda080 c080 f09f9880 e080af f4908080
    deserialized Bytes 615c000a7f80ff20
    deserialized ByteBuffer 010203
    deserialized UUID "$(printf 123E4567-e89b-12d3-a456-426614174000 | od -An -tx1 | tr -d ' \n')" 312d322d332d342d35
    parity kconsume --topic "$(hex_topic 006800e9 fffe6800e900)" --from-beginning --max-messages 2 \
        --property "value.deserializer=$SERDE.StringDeserializer" --property value.deserializer.deserializer.encoding=UTF-16
    assert_equal "$output" $'hé\nhé'
}

@test "lists" {
    list=(--from-beginning --max-messages 1 --value-deserializer "$SERDE.ListDeserializer"
        --property value.deserializer.default.list.value.serde.type=java.util.ArrayList)
    inner=value.deserializer.default.list.value.serde.inner=$SERDE.Serdes
    parity kconsume --topic "$(hex_topic 0000000001000000010000000300000005fffffffe)" "${list[@]}" --property "$inner\$IntegerSerde"
    assert_equal "$output" "[5, null, -2]"
    parity kconsume --topic "$(hex_topic 01000000020000000161ffffffff)" "${list[@]}" --property "$inner\$StringSerde"
    assert_equal "$output" "[a, null]"
}

@test "deserializers for keys and headers get the null literal too" {
    mixed --property print.key=true --property print.headers=true --key-deserializer "$SERDE.BytesDeserializer" \
        --property "headers.deserializer=$SERDE.ByteBufferDeserializer"
}

@test "a record that cannot be deserialized stops the read, or is skipped" {
    topic=$(hex_topic 00000001 02 00000003) group=$(unique group)
    read=(--topic "$topic" --from-beginning --max-messages 3 --value-deserializer "$SERDE.IntegerDeserializer")
    parity_ordered kconsume "${read[@]}" --skip-message-on-error
    assert_contains "$stderr" "offset 1" "Processed a total of 3 messages"

    run_both kconsume "${read[@]}" --group "$group-@SIDE@"
    assert_equal "$status $output" "$apache_status $apache_output"
    assert_contains "$stderr" SerializationException "Size of data received by IntegerDeserializer is not 4"
    assert_equal "$(committed "$group-apache") $(committed "$group-ktools")" "2 1" # Apache skips it for good
}

@test "the default, logging and no-op formatters" {
    mixed --formatter "$TOOLS.DefaultMessageFormatter" --property print.key=true
    mixed --formatter "$TOOLS.LoggingMessageFormatter" --property print.key=true
    exits 0 consume -t "$MIXED" --until-end --formatter kafka.tools.DefaultMessageFormatter
    assert_contains "$output" one
    parity kconsume --topic "$MIXED" --from-beginning --max-messages 4 --formatter "$TOOLS.NoOpMessageFormatter"
    assert_equal "$output$stderr" "Processed a total of 4 messages"
}

@test "the offsets and group-metadata formatters" {
    start_cluster --property offsets.topic.num.partitions=1
    topic=$(numbered_topic 3)
    consume -t "$topic" -g 'classic "é"' --until-end
    consume -t "$topic" -g static --until-end --command-property group.instance.id=one
    apache console-consumer --bootstrap-server "$BROKER" --topic "$topic" --group java --from-beginning --max-messages 1
    kgroups -b "$BROKER" --delete --group java
    count=$(consume -t __consumer_offsets --until-end --format 'x\n' | wc -l)
    for formatter in Offsets GroupMetadata; do
        parity_ordered kconsume --topic __consumer_offsets --partition 0 --from-beginning --max-messages "$count" \
            --formatter "$TOOLS.${formatter}MessageFormatter"
        assert_contains "$output" '"group":"static"' '"value":null'
    done
}

@test "usage errors" {
    parity_error 2 "Exactly one of the following arguments is required" kconsume --from-beginning
    parity_error 2 "Options group and partition cannot be specified together" kconsume --topic t --group g --partition 0
    parity_error 2 "The provided offset value '-1' is incorrect" kconsume --topic t --partition 0 --offset -1
    parity_error 2 "cannot be specified together" kconsume --topic t --partition 0 --offset 1 --from-beginning
    parity_error 2 "cannot be specified together" kconsume --topic t --property a=b --formatter-property c=d
    parity_error 2 "do not match" kconsume --topic t --group a --consumer-property group.id=b
    parity_error 2 "Can't simultaneously specify --from-beginning and 'auto.offset.reset=latest'" \
        kconsume --topic t --from-beginning --consumer-property auto.offset.reset=latest
    parity_error 2 com.example.Mine kconsume --topic t --formatter com.example.Mine
}

@test "unlike Apache: a failed read exits 1" {
    parity_error 1 NoOffsetForPartitionException kconsume --topic "$MIXED" --group "$(unique group)" \
        --consumer-property auto.offset.reset=none
    assert_equal "$apache_status" 0
    parity_error 1 InvalidTopicException kconsume --topic 'no spaces'
    assert_equal "$apache_status" 0
}

@test "unlike Apache: print.epoch has the epoch, and an unknown deserializer is an error" {
    run_both kconsume --topic "$MIXED" --partition 0 --from-beginning --max-messages 1 --property print.epoch=true
    assert_equal "$apache_output|$output" $'Epoch:NOT_PRESENT\tone|Epoch:0\tone'
    parity_error 2 com.example.Mine kconsume --topic "$MIXED" --max-messages 0 --value-deserializer com.example.Mine
    assert_equal "$apache_status" 0
}

@test "unlike Apache: reading creates no topic and leaves no group" {
    start_cluster
    topic=$(numbered_topic 1)
    consume -t "$topic" --from-beginning --max-messages 1
    exits 0 consume -t missing --timeout-ms 300
    assert_equal "$(apache topics --bootstrap-server "$BROKER" --list)" "$topic"

    apache console-consumer --bootstrap-server "$BROKER" --topic "$topic" --from-beginning --max-messages 1
    apache console-consumer --bootstrap-server "$BROKER" --topic missing --timeout-ms 2000
    assert_contains "$(ktopics -b "$BROKER" --list)" missing
    assert_contains "$(kgroups -b "$BROKER" --list)" console-consumer-
}
