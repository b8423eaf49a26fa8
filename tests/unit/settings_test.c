#include "settings/settings.h"

#include "base/memory.h"
#include "base/text.h"
#include "cluster/client.h"
#include "settings/values.h"
#include "unit.h"

#define CONSUMERS "org.apache.kafka.clients.consumer."

static struct error err;
static struct settings settings;

/* `properties` are KEY=VALUE, with "|" between them. */
static bool load(enum client_role role, const char *properties)
{
    struct settings_sources sources = {.role = role, .bootstrap = "no..where:1"};
    struct strings words = text_split(&test_arena, properties, '|');

    for_each (word, &words) {
        char *value = arena_strdup(&test_arena, *word);
        const char *key = strsep(&value, "=");

        if (value)
            pairs_set(&test_arena, &sources.properties, key, value);
    }
    return settings_load(&settings, &sources, &test_arena, &err);
}

static const struct translated {
    enum client_role role;
    const char *given;
    const char *key;
    const char *value;
} translations[] = {
    {ROLE_PRODUCER, "acks= ALL ", "acks", "-1"},
    {ROLE_PRODUCER, "acks=1", "enable.idempotence", "false"},
    {ROLE_PRODUCER, "retries=0", "enable.idempotence", "false"},
    {ROLE_PRODUCER, "batch.size=0", "batch.size", "1"},
    {ROLE_PRODUCER, "buffer.memory=33554432", "queue.buffering.max.kbytes", "32768"},
    {ROLE_PRODUCER, "linger.ms=1|queue.buffering.max.ms=2", "linger.ms", "2"},
    {ROLE_PRODUCER, "message.max.bytes=2000|max.request.size=3000", "message.max.bytes", "3000"},
    {ROLE_PRODUCER, "message.timeout.ms=0", "delivery.timeout.ms", "2147483647"},
    {ROLE_PRODUCER, "compression.type=zstd|compression.zstd.level=22|compression.lz4.level=2",
     "compression.level", "12"},
    {ROLE_PRODUCER, "max.block.ms=5", "max.block.ms", NULL},
    {ROLE_PRODUCER, "group.id=g", "group.id", NULL},
    {ROLE_ADMIN, "group.id=g", "group.id", NULL},
    {ROLE_ADMIN, "request.timeout.ms=20000", "socket.timeout.ms", "20000"},
    {ROLE_ADMIN, "connections.max.idle.ms=-1", "connections.max.idle.ms", "0"},
    {ROLE_CONSUMER, "group.protocol=CONSUMER", "group.protocol", "consumer"},
    {ROLE_CONSUMER, "fetch.max.wait.ms=9", "fetch.wait.max.ms", "9"},
    {ROLE_CONSUMER, "enable.auto.commit=true", "enable.auto.commit", NULL},
    {ROLE_CONSUMER,
     "partition.assignment.strategy=" CONSUMERS "RangeAssignor," CONSUMERS
     "CooperativeStickyAssignor",
     "partition.assignment.strategy", "range"},
    {ROLE_CONSUMER, "partition.assignment.strategy=" CONSUMERS "CooperativeStickyAssignor",
     "partition.assignment.strategy", "cooperative-sticky"},
    {ROLE_ADMIN, "security.protocol=ssl|ssl.endpoint.identification.algorithm=",
     "ssl.endpoint.identification.algorithm", "none"},
    {ROLE_ADMIN,
     "security.protocol=SASL_PLAINTEXT|sasl.mechanisms=OAUTHBEARER|sasl.password=a b/é|"
     "sasl.oauthbearer.header.urlencode=true|sasl.oauthbearer.token.endpoint.url=http://no..where",
     "sasl.oauthbearer.client.secret", "a+b%2F%C3%A9"},
};

TEST(keys_and_values_become_librdkafkas)
{
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        const struct translated *row = &translations[i];

        if (!load(row->role, row->given) ||
            !text_equal(pairs_get(&settings.client, row->key), row->value))
            fail_msg("%s", row->given);
    }
}

TEST(what_a_tool_acts_on_is_kept_apart)
{
    assert_true(load(ROLE_CONSUMER, "auto.offset.reset=smallest|auto.commit.enable=FALSE"));
    assert_string_equal(pairs_get(&settings.own, "auto.offset.reset"), "earliest");
    assert_string_equal(pairs_get(&settings.own, "enable.auto.commit"), "false");
    assert_true(load(ROLE_CONSUMER, "auto.offset.reset=by_duration:PT5M"));
    assert_false(load(ROLE_CONSUMER, "auto.offset.reset=by_duration:5m"));
}

TEST(addresses_are_normalized)
{
    struct settings_sources sources = {.bootstrap =
                                           " SSL://Kafka-1:9093,,::1:1, [::1]:1,a_b:65535"};

    assert_true(settings_load(&settings, &sources, &test_arena, &err));
    assert_string_equal(settings.bootstrap, "kafka-1:9093,[::1]:1,a_b:65535");
    sources.bootstrap = ":9092";
    assert_false(settings_load(&settings, &sources, &test_arena, &err));
}

static bool is_hidden(const char *password)
{
    assert_true(
        load(ROLE_ADMIN, arena_printf(&test_arena,
                                      "security.protocol=SASL_PLAINTEXT|sasl.mechanism=PLAIN|"
                                      "client.id=orders-service|sasl.username=service-1|"
                                      "sasl.password=%s",
                                      password)));
    return strings_contain(&settings.secrets, password);
}

TEST(only_secrets_that_cannot_turn_up_by_chance_are_hidden)
{
    assert_true(is_hidden("hunter2!") && is_hidden("correcthorsebattery"));
    assert_false(is_hidden("a") || is_hidden("password") || is_hidden("12345678"));
    assert_false(is_hidden("no..where") || is_hidden("orders-service") || is_hidden("service-1"));
}

/* Without servers, so that the handle connects to nothing. */
static void assert_librdkafka_accepts(const char *properties)
{
    static const struct pair defaults[] = {{"partition.assignment.strategy", "range"}, {0}};
    struct cluster cluster = {.config.settings = &settings};
    rd_kafka_conf_t *conf = client_conf(&cluster, defaults, &err);

    if (!conf)
        fail_msg("%s: %s", properties, err.cause);
    rd_kafka_conf_set(conf, "bootstrap.servers", NULL, NULL, 0);
    rd_kafka_conf_set(conf, "log_level", "0", NULL, 0);

    rd_kafka_t *handle =
        rd_kafka_new(settings.role == ROLE_PRODUCER ? RD_KAFKA_PRODUCER : RD_KAFKA_CONSUMER, conf,
                     err.cause, sizeof err.cause);
    if (!handle)
        fail_msg("%s: %s", properties, err.cause);
    rd_kafka_destroy(handle);
}

static const char *random_property(const struct strings *names, enum client_role role)
{
    static const char *const numbers[] = {"0", "1", "999", "50000", "2147483647", "99999999999"};
    const struct key *key = key_find(names->items[random_below(names->count)], role);

    if (!key->max || key->use != USE_CLIENT)
        return random_below(100) ? "" : "group.protocol=consumer";
    return arena_printf(&test_arena, "%s=%s", key->name, numbers[random_below(COUNT_OF(numbers))]);
}

TEST(librdkafka_accepts_any_mix_of_numbers_that_we_accept)
{
    struct strings names = settings_property_names(&test_arena);
    int accepted = 0;

    for (int round = 0; round < ROUNDS / 4; round++) {
        enum client_role role = (enum client_role)(round % 3);
        struct strings words = {0};

        for (int i = 0; i < 100; i++)
            *list_add(&test_arena, &words) = random_property(&names, role);

        const char *properties = text_join(&test_arena, &words, "|");
        if (load(role, properties)) {
            assert_librdkafka_accepts(properties);
            accepted++;
        }
    }
    assert_true(accepted > ROUNDS / 8);
}

TEST(librdkafka_knows_every_key_that_it_is_given)
{
    struct strings names = settings_property_names(&test_arena);
    rd_kafka_conf_t *conf = rd_kafka_conf_new();

    for_each (name, &names) {
        const struct key *key = key_find(*name, ROLE_CONSUMER);

        assert_non_null(key_find(key_target(key), ROLE_CONSUMER));
        if (key->use == USE_CLIENT && key->convert != value_unsupported &&
            rd_kafka_conf_set(conf, key_target(key), "1", NULL, 0) == RD_KAFKA_CONF_UNKNOWN)
            fail_msg("%s", *name);
    }
    rd_kafka_conf_destroy(conf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_values_become_librdkafkas),
        cmocka_unit_test(what_a_tool_acts_on_is_kept_apart),
        cmocka_unit_test(addresses_are_normalized),
        cmocka_unit_test(only_secrets_that_cannot_turn_up_by_chance_are_hidden),
        cmocka_unit_test(librdkafka_accepts_any_mix_of_numbers_that_we_accept),
        cmocka_unit_test(librdkafka_knows_every_key_that_it_is_given),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
