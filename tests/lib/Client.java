import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A Kafka client that shares no code with the tools: it stages what Apache's scripts cannot, and
 * checks what the tools stored. docs/testing.md lists its commands.
 */
public final class Client {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final PrintStream OUT = new PrintStream(
            new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
    private static final long STALL_MILLIS = 60_000;

    private final Properties config = new Properties();
    private final List<String> words = new ArrayList<>();
    private boolean hex;

    public static void main(String[] args) throws Exception {
        Client client = new Client(args);
        boolean passed = client.run();
        OUT.flush();
        System.exit(passed ? 0 : 1);
    }

    private Client(String[] args) throws IOException {
        for (int i = 0; i < args.length; i++) {
            switch (args[i]) {
                case "--hex" -> hex = true;
                case "--committed" -> config.put("isolation.level", "read_committed");
                case "--bootstrap-server" -> config.put("bootstrap.servers", args[++i]);
                case "--property" -> {
                    String[] pair = args[++i].split("=", 2);
                    config.put(pair[0], pair[1]);
                }
                case "--config" -> {
                    try (InputStream file = new FileInputStream(args[++i])) {
                        config.load(file);
                    }
                }
                default -> words.add(args[i]);
            }
        }
    }

    private boolean run() throws Exception {
        String subject = words.get(1);
        List<String> rest = words.subList(2, words.size());
        switch (words.get(0)) {
            case "create" -> create(subject, rest);
            case "dump" -> dump(subject);
            case "produce" -> produce(subject, rest);
            case "commit" -> commit(subject, rest);
            case "offsets" -> printCommits(subject);
            case "delete-records" -> deleteRecords(subject, rest);
            case "verify" -> {
                return verify(subject, Integer.parseInt(rest.get(0)));
            }
            default -> throw new IllegalArgumentException("unknown command " + words.get(0));
        }
        return true;
    }

    /** Returns once every partition's leader answers, so that a test can use the topic at once. */
    private void create(String topic, List<String> shape) throws Exception {
        List<Integer> counts = new ArrayList<>();
        Map<String, String> settings = new HashMap<>();
        for (String word : shape) {
            String[] pair = word.split("=", 2);
            if (pair.length == 2) {
                settings.put(pair[0], pair[1]);
            } else {
                counts.add(Integer.valueOf(word));
            }
        }
        int partitions = counts.isEmpty() ? 1 : counts.get(0);
        int replicas = counts.size() < 2 ? 1 : counts.get(1);
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            ends.put(new TopicPartition(topic, partition), OffsetSpec.latest());
        }
        config.put("retry.backoff.ms", "10");
        try (Admin admin = Admin.create(config)) {
            var request = new NewTopic(topic, partitions, (short) replicas).configs(settings);
            admin.createTopics(List.of(request)).all().get();
            long deadline = System.currentTimeMillis() + STALL_MILLIS;
            while (!admin.listOffsets(ends).all().toCompletionStage()
                    .handle((offsets, error) -> error == null).toCompletableFuture().get()) {
                if (System.currentTimeMillis() > deadline) {
                    throw new IllegalStateException(topic + " has a partition with no leader");
                }
            }
        }
    }

    /** Hands over every record up to the end offsets of this moment. */
    private void read(String topic, Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        config.put("allow.auto.create.topics", "false");
        config.put("fetch.max.wait.ms", "10");
        config.put("max.poll.records", "10000");
        try (var consumer = new KafkaConsumer<>(
                config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition())).toList();
            if (partitions.isEmpty()) {
                throw new IllegalArgumentException("there is no topic " + topic);
            }
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            long deadline = System.currentTimeMillis() + STALL_MILLIS;
            while (partitions.stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
                var records = consumer.poll(Duration.ofMillis(20));
                records.forEach(sink);
                if (!records.isEmpty()) {
                    deadline = System.currentTimeMillis() + STALL_MILLIS;
                } else if (System.currentTimeMillis() > deadline) {
                    throw new IllegalStateException("never reached the end offsets " + ends);
                }
            }
        }
    }

    private void dump(String topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        read(topic, records::add);
        records.sort(Comparator.comparingInt(ConsumerRecord::partition));
        records.forEach(record -> OUT.println(toJson(record)));
    }

    private ObjectNode toJson(ConsumerRecord<byte[], byte[]> record) {
        ObjectNode json = JSON.createObjectNode()
                .put("partition", record.partition())
                .put("offset", record.offset())
                .put("timestamp", record.timestamp())
                .put("key", encode(record.key()))
                .put("value", encode(record.value()));
        ArrayNode headers = json.putArray("headers");
        record.headers().forEach(header ->
                headers.addObject().put("key", header.key()).put("value", encode(header.value())));
        return json;
    }

    private ProducerRecord<byte[], byte[]> fromJson(String topic, JsonNode json) {
        var record = new ProducerRecord<>(topic,
                json.hasNonNull("partition") ? json.get("partition").asInt() : null,
                json.hasNonNull("timestamp") ? json.get("timestamp").asLong() : null,
                decode(json, "key"), decode(json, "value"));
        for (JsonNode header : json.path("headers")) {
            record.headers().add(header.get("key").asText(), decode(header, "value"));
        }
        return record;
    }

    private String encode(byte[] bytes) {
        if (bytes == null) {
            return null;
        }
        return hex ? HexFormat.of().formatHex(bytes) : new String(bytes, StandardCharsets.UTF_8);
    }

    private byte[] decode(JsonNode json, String field) {
        if (!json.hasNonNull(field)) {
            return null;
        }
        String text = json.get(field).asText();
        return hex ? HexFormat.of().parseHex(text) : text.getBytes(StandardCharsets.UTF_8);
    }

    /** Sends stdin's JSON objects. With "transactions", a string among them ends a transaction. */
    private void produce(String topic, List<String> mode) throws Exception {
        boolean transactional = mode.contains("transactions");
        if (transactional) {
            config.putIfAbsent("transactional.id", UUID.randomUUID().toString());
            config.putIfAbsent("transaction.timeout.ms", "600000");
        }
        var producer = new KafkaProducer<>(
                config, new ByteArraySerializer(), new ByteArraySerializer());
        if (transactional) {
            producer.initTransactions();
            producer.beginTransaction();
        }
        List<Future<?>> sent = new ArrayList<>();
        var input = JSON.readerFor(JsonNode.class).<JsonNode>readValues(System.in);
        while (input.hasNextValue()) {
            JsonNode json = input.nextValue();
            if (json.isObject()) {
                sent.add(producer.send(fromJson(topic, json)));
            } else {
                endTransaction(producer, json.asText());
            }
        }
        // Never closed, so that a last transaction with no end stays open.
        producer.flush();
        for (Future<?> result : sent) {
            result.get();
        }
    }

    private static void endTransaction(KafkaProducer<?, ?> producer, String how) {
        producer.flush();
        switch (how) {
            case "commit" -> producer.commitTransaction();
            case "abort" -> producer.abortTransaction();
            default -> throw new IllegalArgumentException("neither commit nor abort: " + how);
        }
        producer.beginTransaction();
    }

    private void commit(String group, List<String> positions) throws Exception {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (String position : positions) {
            String[] part = position.split("[:=]");
            offsets.put(new TopicPartition(part[0], Integer.parseInt(part[1])),
                    new OffsetAndMetadata(Long.parseLong(part[2])));
        }
        try (Admin admin = Admin.create(config)) {
            admin.alterConsumerGroupOffsets(group, offsets).all().get();
        }
    }

    private void printCommits(String group) throws Exception {
        try (Admin admin = Admin.create(config)) {
            admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get()
                    .entrySet().stream()
                    .sorted(Map.Entry.comparingByKey(Comparator.comparing(TopicPartition::topic)
                            .thenComparingInt(TopicPartition::partition)))
                    .forEach(commit -> OUT.printf("%s:%d=%d%n", commit.getKey().topic(),
                            commit.getKey().partition(), commit.getValue().offset()));
        }
    }

    private void deleteRecords(String topic, List<String> positions) throws Exception {
        Map<TopicPartition, RecordsToDelete> before = new HashMap<>();
        for (String position : positions) {
            long[] part = Arrays.stream(position.split("=")).mapToLong(Long::parseLong).toArray();
            before.put(new TopicPartition(topic, (int) part[0]),
                    RecordsToDelete.beforeOffset(part[1]));
        }
        try (Admin admin = Admin.create(config)) {
            admin.deleteRecords(before).all().get();
        }
    }

    private boolean verify(String topic, int count) {
        Tally tally = new Tally(count);
        read(topic, tally::add);
        int lost = count - tally.seen.cardinality();
        OUT.printf("stored=%d lost=%d repeated=%d reordered=%d foreign=%d%n",
                tally.stored, lost, tally.repeated, tally.reordered, tally.foreign);
        return lost + tally.repeated + tally.reordered + tally.foreign == 0;
    }

    /** Counts records whose values begin with the numbers 1 to count. */
    private static final class Tally {
        final int count;
        final BitSet seen = new BitSet();
        final Map<Integer, Integer> highest = new HashMap<>();
        int stored;
        int repeated;
        int reordered;
        int foreign;

        Tally(int count) {
            this.count = count;
        }

        void add(ConsumerRecord<byte[], byte[]> record) {
            int number = leadingNumber(record.value());
            stored++;
            if (number < 1 || number > count) {
                foreign++;
            } else if (seen.get(number)) {
                repeated++;
            } else {
                seen.set(number);
                if (highest.merge(record.partition(), number, Math::max) != number) {
                    reordered++;
                }
            }
        }

        static int leadingNumber(byte[] value) {
            int number = 0;
            for (int i = 0; value != null && i < value.length && Character.isDigit(value[i]); i++) {
                number = number * 10 + value[i] - '0';
            }
            return number;
        }
    }
}
