#include "settings/keys.h"

#include "base/memory.h"
#include "base/text.h"
#include "settings/values.h"

enum {
    ADMIN = 1 << ROLE_ADMIN,
    PRODUCER = 1 << ROLE_PRODUCER,
    CONSUMER = 1 << ROLE_CONSUMER,
    ALL = ADMIN | PRODUCER | CONSUMER,
    BROKER = 0,

    MINUTE = 60 * 1000,
    HOUR = 60 * MINUTE,
    GIGABYTE = 1000 * 1000 * 1000,
};

/* The ranges are librdkafka's, which are often narrower than Java's. */
#define NUMBER(least, most) value_number, .min = (least), .max = (most)
#define NUMBER_OR_DEFAULT(most) value_number_or_default, .max = (most)
#define CHOICE(list) value_choice, .words = (list)
#define CLASS(list) value_class, .words = (list)
#define SWITCH CHOICE("true,false")
#define MOOT .use = USE_NONE
#define OWN .use = USE_OWN
#define SECURITY .use = USE_SECURITY
#define CREDENTIAL SECURITY, .credential = true
#define SECRET .secret = true

static const struct key keys[] = {
    /* Java's, for connections */
    {"bootstrap.controllers", ADMIN, value_unsupported},
    {"bootstrap.servers", ALL},
    {"client.dns.lookup", ALL, CHOICE("use_all_dns_ips,resolve_canonical_bootstrap_servers_only")},
    {"client.id", ALL},
    {"config.providers", ALL, MOOT}, /* if it declares any, variables.c has taken it out */
    {"connections.max.idle.ms", ALL, NUMBER_OR_DEFAULT(INT32_MAX)},
    {"default.api.timeout.ms", ADMIN | CONSUMER, NUMBER(1, INT32_MAX), OWN},
    {"enable.metrics.push", ALL, SWITCH},
    {"interceptor.classes", PRODUCER | CONSUMER, CLASS(""), MOOT},
    {"metadata.max.age.ms", ALL, NUMBER(100, HOUR), .target = "topic.metadata.refresh.interval.ms"},
    {"metadata.recovery.rebootstrap.trigger.ms", ALL, NUMBER(0, INT32_MAX)},
    {"metadata.recovery.strategy", ALL, CHOICE("rebootstrap,none")},
    {"metric.reporters", ALL, CLASS("JmxReporter"), MOOT},
    {"metrics.num.samples", ALL, MOOT},
    {"metrics.recording.level", ALL, MOOT},
    {"metrics.sample.window.ms", ALL, MOOT},
    {"receive.buffer.bytes", ALL, NUMBER_OR_DEFAULT(100000000),
     .target = "socket.receive.buffer.bytes"},
    {"reconnect.backoff.max.ms", ALL, NUMBER(1, HOUR)},
    {"reconnect.backoff.ms", ALL, NUMBER(1, HOUR)},
    {"request.timeout.ms", PRODUCER, NUMBER(1, 15 * MINUTE)},
    {"request.timeout.ms", ADMIN | CONSUMER, NUMBER(10, 5 * MINUTE), .target = "socket.timeout.ms"},
    {"retry.backoff.max.ms", ALL, NUMBER(1, 5 * MINUTE)},
    {"retry.backoff.ms", ALL, NUMBER(1, 5 * MINUTE)},
    {"send.buffer.bytes", ALL, NUMBER_OR_DEFAULT(100000000), .target = "socket.send.buffer.bytes"},
    {"socket.connection.setup.timeout.max.ms", ALL, MOOT},
    {"socket.connection.setup.timeout.ms", ALL, NUMBER(1000, INT32_MAX)},

    /* Java's, for the producer */
    {"acks", PRODUCER, CHOICE("-1,0,1,all=-1")},
    {"batch.size", PRODUCER, NUMBER(1, INT32_MAX)},
    {"buffer.memory", PRODUCER, value_kibibytes, .min = 1024, .max = 1024L * INT32_MAX,
     .target = "queue.buffering.max.kbytes"},
    {"compression.gzip.level", PRODUCER, value_level, .max = 9, OWN},
    {"compression.lz4.level", PRODUCER, value_level, .max = 12, OWN},
    {"compression.type", PRODUCER, CHOICE("none,gzip,snappy,lz4,zstd")},
    {"compression.zstd.level", PRODUCER, value_level, .max = 12, OWN},
    {"delivery.timeout.ms", PRODUCER, value_time_limit, .max = INT32_MAX},
    {"enable.idempotence", PRODUCER, SWITCH},
    {"key.serializer", PRODUCER, value_serializer, MOOT},
    {"linger.ms", PRODUCER, NUMBER(0, 15 * MINUTE)},
    {"max.block.ms", PRODUCER, NUMBER(0, INT32_MAX), OWN},
    {"max.in.flight.requests.per.connection", PRODUCER, NUMBER(1, 1000000)},
    {"max.request.size", PRODUCER, NUMBER(1000, GIGABYTE), .target = "message.max.bytes"},
    {"metadata.max.idle.ms", PRODUCER, MOOT},
    {"partitioner.adaptive.partitioning.enable", PRODUCER, MOOT},
    {"partitioner.availability.timeout.ms", PRODUCER, MOOT},
    {"partitioner.class", PRODUCER,
     CLASS("RoundRobinPartitioner,DefaultPartitioner,UniformStickyPartitioner"), OWN},
    {"partitioner.ignore.keys", PRODUCER, SWITCH, OWN},
    {"retries", PRODUCER, NUMBER(0, INT32_MAX)},
    {"transaction.timeout.ms", PRODUCER, NUMBER(1000, INT32_MAX)},
    {"transaction.two.phase.commit.enable", PRODUCER, CHOICE("false"), MOOT},
    {"transactional.id", PRODUCER},
    {"value.serializer", PRODUCER, value_serializer, MOOT},

    /* Java's, for the consumer */
    {"allow.auto.create.topics", CONSUMER, SWITCH, OWN},
    {"auto.commit.interval.ms", CONSUMER, NUMBER(0, INT32_MAX), OWN},
    {"auto.offset.reset", CONSUMER, value_offset_reset, OWN,
     .words = "earliest,latest,none,smallest=earliest,beginning=earliest,largest=latest,end=latest,"
              "error=none"},
    {"check.crcs", CONSUMER, SWITCH},
    {"client.rack", CONSUMER},
    {"enable.auto.commit", CONSUMER, SWITCH, OWN},
    {"exclude.internal.topics", CONSUMER, SWITCH, OWN},
    {"fetch.max.bytes", CONSUMER, NUMBER(1000, INT32_MAX - 512)},
    {"fetch.max.wait.ms", CONSUMER, NUMBER(0, 5 * MINUTE), .target = "fetch.wait.max.ms"},
    {"fetch.min.bytes", CONSUMER, NUMBER(1, 100000000)},
    {"group.id", CONSUMER},
    {"group.instance.id", CONSUMER},
    {"group.protocol", CONSUMER, CHOICE("classic,consumer")},
    {"group.remote.assignor", CONSUMER},
    {"heartbeat.interval.ms", CONSUMER, NUMBER(1, HOUR)},
    {"isolation.level", CONSUMER, CHOICE("read_committed,read_uncommitted")},
    {"key.deserializer", CONSUMER, value_serializer, MOOT},
    {"max.partition.fetch.bytes", CONSUMER, NUMBER(1, GIGABYTE)},
    {"max.poll.interval.ms", CONSUMER, NUMBER(1, 24 * HOUR)},
    {"max.poll.records", CONSUMER, MOOT},
    {"partition.assignment.strategy", CONSUMER, value_assignors},
    {"session.timeout.ms", CONSUMER, NUMBER(1, HOUR)},
    {"share.acknowledgement.mode", CONSUMER, MOOT},
    {"share.acquire.mode", CONSUMER, MOOT},
    {"value.deserializer", CONSUMER, value_serializer, MOOT},

    /* Java's, for TLS */
    {"security.protocol", ALL, CHOICE("PLAINTEXT,SSL,SASL_PLAINTEXT,SASL_SSL"), SECURITY},
    {"security.providers", ALL, CLASS(""), MOOT},
    {"ssl.cipher.suites", ALL, SECURITY},
    {"ssl.enabled.protocols", ALL, SECURITY},
    {"ssl.endpoint.identification.algorithm", ALL, CHOICE("https,none,=none")},
    {"ssl.engine.factory.class", ALL, CLASS("DefaultSslEngineFactory"), MOOT},
    {"ssl.key.password", ALL, SECURITY, SECRET},
    {"ssl.keymanager.algorithm", ALL, CHOICE("SunX509,NewSunX509,PKIX"), MOOT},
    {"ssl.keystore.certificate.chain", ALL, CREDENTIAL},
    {"ssl.keystore.key", ALL, CREDENTIAL, SECRET},
    {"ssl.keystore.location", ALL, CREDENTIAL},
    {"ssl.keystore.password", ALL, SECURITY, SECRET},
    {"ssl.keystore.type", ALL, CHOICE("JKS,PKCS12,PEM"), MOOT}, /* the content tells */
    {"ssl.protocol", ALL, CHOICE("TLS,TLSv1.2,TLSv1.3,SSL=TLS,Default=TLS"), SECURITY},
    {"ssl.provider", ALL, CHOICE("SunJSSE"), MOOT},
    {"ssl.secure.random.implementation", ALL, CHOICE("NativePRNG,SHA1PRNG,DRBG"), MOOT},
    {"ssl.trustmanager.algorithm", ALL, CHOICE("PKIX,SunX509,X509"), MOOT},
    {"ssl.truststore.certificates", ALL, CREDENTIAL},
    {"ssl.truststore.location", ALL, CREDENTIAL},
    {"ssl.truststore.password", ALL, SECURITY, SECRET},
    {"ssl.truststore.type", ALL, CHOICE("JKS,PKCS12,PEM"), MOOT},

    /* Java's, for SASL */
    {"sasl.client.callback.handler.class", ALL,
     CLASS("SaslClientCallbackHandler,KerberosClientCallbackHandler,"
           "OAuthBearerSaslClientCallbackHandler"),
     MOOT},
    {"sasl.jaas.config", ALL, CREDENTIAL, SECRET},
    {"sasl.kerberos.kinit.cmd", ALL, SECURITY},
    {"sasl.kerberos.min.time.before.relogin", ALL, NUMBER(0, 24 * HOUR)},
    {"sasl.kerberos.service.name", ALL},
    {"sasl.kerberos.ticket.renew.jitter", ALL, MOOT},
    {"sasl.kerberos.ticket.renew.window.factor", ALL, MOOT},
    {"sasl.login.callback.handler.class", ALL,
     CLASS("OAuthBearerLoginCallbackHandler,OAuthBearerUnsecuredLoginCallbackHandler"), MOOT},
    {"sasl.login.class", ALL, CLASS("DefaultLogin,KerberosLogin,OAuthBearerRefreshingLogin"), MOOT},
    {"sasl.login.connect.timeout.ms", ALL, MOOT},
    {"sasl.login.read.timeout.ms", ALL, MOOT},
    {"sasl.login.refresh.buffer.seconds", ALL, MOOT},
    {"sasl.login.refresh.min.period.seconds", ALL, MOOT},
    {"sasl.login.refresh.window.factor", ALL, MOOT},
    {"sasl.login.refresh.window.jitter", ALL, MOOT},
    {"sasl.login.retry.backoff.max.ms", ALL, MOOT},
    {"sasl.login.retry.backoff.ms", ALL, MOOT},
    {"sasl.mechanism", ALL, CHOICE("PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER,GSSAPI"),
     SECURITY},
    {"sasl.oauthbearer.assertion.algorithm", ALL, CHOICE("RS256,ES256")},
    {"sasl.oauthbearer.assertion.claim.aud", ALL},
    {"sasl.oauthbearer.assertion.claim.exp.seconds", ALL, NUMBER(1, INT32_MAX)},
    {"sasl.oauthbearer.assertion.claim.iss", ALL},
    {"sasl.oauthbearer.assertion.claim.jti.include", ALL, SWITCH},
    {"sasl.oauthbearer.assertion.claim.nbf.seconds", ALL, NUMBER(0, INT32_MAX)},
    {"sasl.oauthbearer.assertion.claim.sub", ALL},
    {"sasl.oauthbearer.assertion.file", ALL},
    {"sasl.oauthbearer.assertion.private.key.file", ALL},
    {"sasl.oauthbearer.assertion.private.key.passphrase", ALL, SECRET},
    {"sasl.oauthbearer.assertion.template.file", ALL,
     .target = "sasl.oauthbearer.assertion.jwt.template.file"},
    {"sasl.oauthbearer.client.credentials.client.id", ALL, .target = "sasl.oauthbearer.client.id"},
    {"sasl.oauthbearer.client.credentials.client.secret", ALL, .credential = true, SECRET,
     .target = "sasl.oauthbearer.client.secret"},
    {"sasl.oauthbearer.header.urlencode", ALL, SWITCH, SECURITY},
    {"sasl.oauthbearer.jwt.retriever.class", ALL,
     CLASS("DefaultJwtRetriever,ClientCredentialsJwtRetriever,JwtBearerJwtRetriever"), SECURITY},
    {"sasl.oauthbearer.jwt.validator.class", ALL, CLASS("DefaultJwtValidator,ClientJwtValidator"),
     MOOT},
    {"sasl.oauthbearer.scope", ALL},
    {"sasl.oauthbearer.scope.claim.name", ALL, MOOT},
    {"sasl.oauthbearer.sub.claim.name", ALL},
    {"sasl.oauthbearer.token.endpoint.url", ALL, CREDENTIAL},

    /* Security settings that only a broker reads, but that are often in a client's file */
    {"sasl.enabled.mechanisms", BROKER},
    {"sasl.kerberos.principal.to.local.rules", BROKER},
    {"sasl.mechanism.controller.protocol", BROKER},
    {"sasl.mechanism.inter.broker.protocol", BROKER},
    {"sasl.oauthbearer.clock.skew.seconds", BROKER},
    {"sasl.oauthbearer.expected.audience", BROKER},
    {"sasl.oauthbearer.expected.issuer", BROKER},
    {"sasl.oauthbearer.jwks.endpoint.refresh.ms", BROKER},
    {"sasl.oauthbearer.jwks.endpoint.retry.backoff.max.ms", BROKER},
    {"sasl.oauthbearer.jwks.endpoint.retry.backoff.ms", BROKER},
    {"sasl.oauthbearer.jwks.endpoint.url", BROKER},
    {"security.inter.broker.protocol", BROKER},
    {"ssl.client.auth", BROKER},
    {"ssl.principal.mapping.rules", BROKER},

    /* librdkafka's, for connections */
    {"api.version.request", ALL, MOOT},
    {"api.version.request.timeout.ms", ALL},
    {"broker.address.family", ALL},
    {"broker.address.ttl", ALL},
    {"broker.version.fallback", ALL, MOOT},
    {"debug", ALL},
    {"enable.sparse.connections", ALL},
    {"message.max.bytes", PRODUCER, NUMBER(1000, GIGABYTE)},
    {"plugin.library.paths", ALL, value_unsupported},
    {"receive.message.max.bytes", ALL, NUMBER(2000000, INT32_MAX)},
    {"socket.keepalive.enable", ALL},
    {"socket.max.fails", ALL},
    {"socket.nagle.disable", ALL},
    {"socket.receive.buffer.bytes", ALL},
    {"socket.send.buffer.bytes", ALL},
    {"socket.timeout.ms", ALL},
    {"statistics.interval.ms", ALL, MOOT},
    {"topic.metadata.propagation.max.ms", ALL},
    {"topic.metadata.refresh.fast.interval.ms", ALL},
    {"topic.metadata.refresh.interval.ms", ALL},

    /* librdkafka's, for the producer and the consumer */
    {"batch.num.messages", PRODUCER},
    {"compression.level", PRODUCER},
    {"delivery.report.only.error", PRODUCER, MOOT},
    {"enable.gapless.guarantee", PRODUCER, MOOT},
    {"message.copy.max.bytes", PRODUCER},
    {"partitioner", PRODUCER, CHOICE("murmur2_random,murmur2"), MOOT},
    {"queue.buffering.backpressure.threshold", PRODUCER},
    {"queue.buffering.max.kbytes", PRODUCER},
    {"queue.buffering.max.messages", PRODUCER},
    {"sticky.partitioning.linger.ms", PRODUCER, MOOT},
    {"coordinator.query.interval.ms", CONSUMER},
    {"enable.auto.offset.store", CONSUMER, MOOT},
    {"enable.partition.eof", CONSUMER, MOOT},
    {"fetch.error.backoff.ms", CONSUMER},
    {"fetch.queue.backoff.ms", CONSUMER},
    {"fetch.wait.max.ms", CONSUMER},
    {"queued.max.messages.kbytes", CONSUMER},
    {"queued.min.messages", CONSUMER},

    /* librdkafka's, for TLS and SASL */
    {"enable.sasl.oauthbearer.unsecure.jwt", ALL, SWITCH},
    {"enable.ssl.certificate.verification", ALL, SWITCH},
    {"https.ca.location", ALL},
    {"https.ca.pem", ALL},
    {"sasl.kerberos.keytab", ALL, CREDENTIAL},
    {"sasl.kerberos.principal", ALL, SECURITY},
    {"sasl.oauthbearer.assertion.jwt.template.file", ALL},
    {"sasl.oauthbearer.assertion.private.key.pem", ALL, SECRET},
    {"sasl.oauthbearer.client.id", ALL},
    {"sasl.oauthbearer.client.secret", ALL, .credential = true, SECRET},
    {"sasl.oauthbearer.config", ALL},
    {"sasl.oauthbearer.extensions", ALL},
    {"sasl.oauthbearer.grant.type", ALL},
    {"sasl.oauthbearer.metadata.authentication.type", ALL},
    {"sasl.oauthbearer.method", ALL, CHOICE("default,oidc")},
    {"sasl.password", ALL, CREDENTIAL, SECRET},
    {"sasl.username", ALL, CREDENTIAL},
    {"ssl.ca.location", ALL, CREDENTIAL},
    {"ssl.ca.pem", ALL, CREDENTIAL},
    {"ssl.certificate.location", ALL, CREDENTIAL},
    {"ssl.certificate.pem", ALL, CREDENTIAL},
    {"ssl.crl.location", ALL},
    {"ssl.curves.list", ALL},
    {"ssl.engine.id", ALL},
    {"ssl.engine.location", ALL},
    {"ssl.key.location", ALL, CREDENTIAL},
    {"ssl.key.pem", ALL, CREDENTIAL, SECRET},
    {"ssl.providers", ALL},
    {"ssl.sigalgs.list", ALL},
};

/* librdkafka's second names for keys above. */
static const struct pair aliases[] = {
    {"auto.commit.enable", "enable.auto.commit"},
    {"compression.codec", "compression.type"},
    {"fetch.message.max.bytes", "max.partition.fetch.bytes"},
    {"max.in.flight", "max.in.flight.requests.per.connection"},
    {"message.send.max.retries", "retries"},
    {"message.timeout.ms", "delivery.timeout.ms"},
    {"metadata.broker.list", "bootstrap.servers"},
    {"queue.buffering.max.ms", "linger.ms"},
    {"request.required.acks", "acks"},
    {"sasl.mechanisms", "sasl.mechanism"},
};

const char *key_canonical_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (text_equal(name, aliases[i].key))
            return aliases[i].value;
    return name;
}

const struct key *key_find(const char *name, enum client_role role)
{
    const struct key *found = NULL;

    name = key_canonical_name(name);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (text_equal(name, keys[i].name) && (!found || key_serves(&keys[i], role)))
            found = &keys[i];
    return found;
}

struct strings settings_property_names(struct arena *arena)
{
    struct strings names = {0};

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].roles != BROKER)
            *list_add(arena, &names) = keys[i].name;
    list_sort_unique(&names, compare_names);
    return names;
}
