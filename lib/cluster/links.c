#include "cluster/links.h"

#include <pthread.h>
#include <stdio.h>
#include <syslog.h>

#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"
#include "cluster/client.h"

enum {
    FAILURES_TO_BE_STUCK = 4,
    API_KEY_FETCH = 1,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

struct links *links_lock(struct links *links)
{
    pthread_mutex_lock(&lock);
    return links;
}

void links_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

bool link_is_stuck(const struct link *link)
{
    return link->cause.text[0] && (link->failures >= FAILURES_TO_BE_STUCK || link->cause.slow);
}

static struct link *find_or_add(struct links *links, int32_t id, const char *address)
{
    for_each (link, links)
        if (link->id == id && (id != LINK_BOOTSTRAP || text_equal(link->address, address)))
            return link;

    struct link *link = list_add(&links->arena, links);
    link->id = id;
    snprintf(link->address, sizeof link->address, "%s", address);
    return link;
}

static void change_state(struct link *link, const char *state)
{
    link->state = LINK_TRYING;
    if (text_equal(state, "DOWN")) {
        link->state = LINK_DOWN;
        if (link->failures++ == 0)
            link->failing_since = clock_ms();
    } else if (text_equal(state, "UP") && link->id != LINK_BOOTSTRAP) {
        /* A bootstrap server that wants a login is also "up", until its first request. */
        link->state = LINK_UP;
        link->was_up = true;
        link->failures = 0;
        link->cause = (struct cause){0};
    }
}

static rd_kafka_resp_err_t on_state_change(rd_kafka_t *handle, int32_t id, const char *protocol,
                                           const char *host, int port, const char *state,
                                           void *unused)
{
    struct cluster *cluster = rd_kafka_opaque(handle);
    char address[sizeof((struct link){0}.address)];

    (void)protocol, (void)unused;
    if (port == 0) /* a coordinator's extra connection, or no connection at all */
        return RD_KAFKA_RESP_ERR_NO_ERROR;
    snprintf(address, sizeof address, "%s:%d", host, port);
    change_state(find_or_add(links_lock(&cluster->trouble.links), id, address), state);
    links_unlock();
    return RD_KAFKA_RESP_ERR_NO_ERROR;
}

static rd_kafka_resp_err_t on_response(rd_kafka_t *handle, int fd, const char *name, int32_t id,
                                       int16_t api_key, int16_t api_version, int32_t serial,
                                       size_t size, int64_t round_trip_us, rd_kafka_resp_err_t code,
                                       void *unused)
{
    struct links *links = &((struct cluster *)rd_kafka_opaque(handle))->trouble.links;

    (void)fd, (void)name, (void)api_version, (void)serial, (void)round_trip_us, (void)unused;
    if (api_key == API_KEY_FETCH && !code) {
        links->fetched_from |= UINT64_C(1) << (uint32_t)id % 64;
        links->fetched_bytes += (int64_t)size;
    }
    return RD_KAFKA_RESP_ERR_NO_ERROR;
}

static rd_kafka_resp_err_t on_new(rd_kafka_t *handle, const rd_kafka_conf_t *conf, void *unused,
                                  char *reason, /* NOLINT(readability-non-const-parameter) */
                                  size_t reason_size)
{
    (void)conf, (void)unused, (void)reason, (void)reason_size;
    rd_kafka_interceptor_add_on_response_received(handle, "ktools", on_response, NULL);
    return rd_kafka_interceptor_add_on_broker_state_change(handle, "ktools", on_state_change, NULL);
}

static void note_fatal(struct links *links, int32_t id, struct cause cause)
{
    if (id != LINK_BOOTSTRAP)
        cause.step = STEP_ADVERTISED;
    if (!links->fatal.fatal)
        links->fatal = cause;
}

/* Only here does OpenSSL say what is wrong with a certificate. Its verdict stands. */
/* NOLINTBEGIN(readability-non-const-parameter): librdkafka sets the type. */
static int on_certificate(rd_kafka_t *handle, const char *address, int32_t id, int *code, int depth,
                          const char *der, size_t der_size, char *reason, size_t reason_size,
                          void *opaque)
/* NOLINTEND(readability-non-const-parameter) */
{
    struct cluster *cluster = opaque;

    (void)handle, (void)depth, (void)der, (void)der_size;
    if (*code == 0)
        return true;

    struct cause cause = cause_of_certificate(address, *code);
    snprintf(reason, reason_size, "%s", cause.text);
    note_fatal(links_lock(&cluster->trouble.links), id, cause);
    links_unlock();
    return false;
}

void links_watch(rd_kafka_conf_t *conf, const struct settings *settings)
{
    rd_kafka_conf_interceptor_add_on_new(conf, "ktools", on_new, NULL);
    if (settings->tls &&
        pairs_get_switch(&settings->client, "enable.ssl.certificate.verification", true))
        rd_kafka_conf_set_ssl_cert_verify_cb(conf, on_certificate);
}

/* A name such as localhost fails in two ways by turns, and the one that got further tells more. */
static void note_cause(struct link *link, const struct cause *cause)
{
    link->overheard = !link->overheard && link->cause.text[0] && cause->step < link->cause.step;
    if (!link->overheard)
        link->cause = *cause;
}

static void note_failure(struct cluster *cluster, int32_t id, const char *address,
                         const char *reason)
{
    struct links *links = links_lock(&cluster->trouble.links);
    struct link *link = find_or_add(links, id, address);
    struct cause cause = cause_of_failure(cluster->config.settings, address, reason,
                                          links->answered || id != LINK_BOOTSTRAP);

    snprintf(link->address, sizeof link->address, "%s", address); /* a broker can move */
    if (cause.fatal)
        note_fatal(links, id, cause);
    else if (link->state != LINK_UP) /* else it is routine, and only the next attempt will tell */
        note_cause(link, &cause);
    links_unlock();
}

/* The text is "[thrd:NAME]: NAME: REASON", and NAME is "[PROTOCOL://]HOST:PORT/ID". */
static void hear_failure(struct cluster *cluster, const char *text)
{
    struct arena arena = {0};
    char *name = arena_strdup(&arena, strstr(text, "]: ") ? strstr(text, "]: ") + 3 : text);
    char *reason = strstr(name, ": ");

    if (reason)
        *reason = '\0';
    char *address = strstr(name, "://") ? strstr(name, "://") + 3 : name;
    char *slash = strchr(address, '/');
    if (reason && slash) {
        *slash = '\0';
        note_failure(cluster, (int32_t)number_or(number_parse(slice_of(slash + 1)), LINK_BOOTSTRAP),
                     address, reason + 2);
    }
    arena_free(&arena);
}

void links_hear(struct cluster *cluster, int level, const char *facility, const char *text)
{
    if (level <= LOG_INFO && text_equal(facility, "FAIL"))
        hear_failure(cluster, text);
    else if (text_equal(facility, "REQTMOUT") &&
             strstr(text, "ConsumerGroupHeartbeatRequest in flight"))
        cluster->trouble.links.missed_heartbeat = true;
}
