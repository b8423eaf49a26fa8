#include "cluster/causes.h"

#include <openssl/x509.h>
#include <stdio.h>

#include "base/text.h"

#define TLS_EXCEPTION "SslAuthenticationException"
#define LOGIN_EXCEPTION "SaslAuthenticationException"
#define SEND_CERTIFICATE                                                                        \
    "Give a client certificate that the broker trusts: ssl.keystore.location, or cert and key " \
    "under a profile's tls."

enum situation {
    IN_CLEAR = 1 << 0,
    IN_TLS = 1 << 1,
    NO_LOGIN = 1 << 2,
    NO_CERTIFICATE = 1 << 3,
    UNANSWERED = 1 << 4,
};

/* The first row that fits wins. Its text is `before`, the address, `after` and the detail. */
static const struct symptom {
    const char *sign; /* is in the reason, in any case */
    unsigned situation;
    enum connection_step step;
    const char *before;
    const char *after;
    const char *detail; /* the reason is quoted from after this */
    const char *exception;
    const char *hint;
    bool fatal;
} symptoms[] = {
    {"Failed to resolve", 0, STEP_RESOLVE, "unknown host in ", ": ", "': ", "UnknownHostException",
     "Check the name's spelling, and that this machine's DNS knows it."},
    {"Connection refused", 0, STEP_CONNECT, "cannot connect to ", ": Connection refused",
     .hint = "Check that a broker is running, and that it listens on that port."},
    {"timed out", 0, STEP_CONNECT, "", " does not answer",
     .hint = "Check the address, and any firewall or VPN on the way."},
    {"in state CONNECT", 0, STEP_CONNECT, "cannot connect to ", ": ",
     "failed: ", .hint = "Check the address, and any firewall or VPN on the way."},

    {"alert certificate required", NO_CERTIFICATE, STEP_TLS, "", " requires a client certificate",
     NULL, TLS_EXCEPTION, SEND_CERTIFICATE, true},
    {"alert bad certificate", NO_CERTIFICATE, STEP_TLS, "", " requires a client certificate", NULL,
     TLS_EXCEPTION, SEND_CERTIFICATE, true},
    {"alert certificate", 0, STEP_TLS, "", " does not accept the client certificate", NULL,
     TLS_EXCEPTION, SEND_CERTIFICATE, true},
    {"alert bad certificate", 0, STEP_TLS, "", " does not accept the client certificate", NULL,
     TLS_EXCEPTION, SEND_CERTIFICATE, true},
    {"alert unknown ca", 0, STEP_TLS, "", " does not accept the client certificate", NULL,
     TLS_EXCEPTION, SEND_CERTIFICATE, true},
    {"alert protocol version", 0, STEP_TLS, "", " allows none of our TLS versions", NULL,
     TLS_EXCEPTION, "Check ssl.enabled.protocols and ssl.protocol.", true},
    {"alert handshake failure", UNANSWERED, STEP_TLS, "", " refused the TLS handshake", NULL,
     TLS_EXCEPTION, "It may want other ssl.cipher.suites, or a client certificate.", true},

    {"Broker: Unsupported SASL mechanism", 0, STEP_LOGIN, "",
     " does not offer this SASL mechanism, only ", "mechanisms: ",
     "UnsupportedSaslMechanismException", "Set sasl.mechanism to one of those.", true},
    {"not valid in current SASL state", 0, STEP_LOGIN, "", " does not take a SASL login", NULL,
     "IllegalSaslStateException",
     "Use the broker's SASL port, or a security.protocol without SASL.", true},
    {"No worthy mechs", 0, STEP_LOGIN, "cannot log in to ", ": Cyrus SASL has no Kerberos plug-in",
     NULL, LOGIN_EXCEPTION,
     "Install libsasl2-modules-gssapi-mit (Debian) or cyrus-sasl-gssapi (Fedora).", true},
    {"GSSAPI Error", 0, STEP_LOGIN, "cannot log in to ", " with Kerberos: ", "GSSAPI Error: ",
     LOGIN_EXCEPTION, "Check the keytab or run kinit, and check sasl.kerberos.service.name.", true},
    {"Local: ", 0, STEP_CONNECT, "lost the connection to ", ": ", "Local: "},
    {"SASL authentication error", 0, STEP_LOGIN, "", " refused the login: ", "error: ",
     LOGIN_EXCEPTION, "Check the user name, the password and the SASL mechanism.", true},
    {"Failed to initialize SASL", UNANSWERED, STEP_LOGIN, "cannot log in to ", ": ",
     "authentication: ", LOGIN_EXCEPTION, NULL, true},

    {"SSL routines", UNANSWERED, STEP_TLS, "the TLS handshake with ",
     " failed: ", "SSL routines::", .hint = "Check that this is a broker's TLS port."},
    {"in state SSL_HANDSHAKE", UNANSWERED, STEP_TLS, "",
     " hung up on the TLS handshake, so it probably expects plaintext",
     .hint = "Use the broker's TLS port, or a security.protocol without SSL."},
    {"in state APIVERSION_QUERY", UNANSWERED | IN_CLEAR, STEP_TLS, "",
     " hung up on plaintext, so it probably expects TLS",
     .hint = "Set security.protocol=SSL or SASL_SSL, or tls: true in a profile. If the port is "
             "forwarded, the broker behind it may not be up."},
    {"in state APIVERSION_QUERY", UNANSWERED | IN_TLS, STEP_TLS, "",
     " hung up after the TLS handshake, so it probably requires a client certificate",
     .hint = SEND_CERTIFICATE},
    {"in state UP", UNANSWERED | NO_LOGIN, STEP_LOGIN, "",
     " hung up on the first request, so it probably requires a SASL login",
     .hint =
         "Set security.protocol=SASL_SSL or SASL_PLAINTEXT with a login, or sasl in a profile."},
    {"", 0, STEP_CONNECT, "lost the connection to ", ": ", ""},
};

static unsigned situation_of(const struct settings *settings, bool answered)
{
    return (settings->tls ? IN_TLS : IN_CLEAR) | (settings->mechanism ? 0U : NO_LOGIN) |
           (pairs_get(&settings->client, "ssl.key.pem") ? 0U : NO_CERTIFICATE) |
           (answered ? 0U : UNANSWERED);
}

/* From after `mark`, up to librdkafka's closing "(after 3ms in state UP)". */
static struct slice detail_of(const char *reason, const char *mark)
{
    if (!mark)
        return SLICE("");

    const char *found = strstr(reason, mark);
    const char *start = found ? found + strlen(mark) : reason;
    const char *end = strstr(start, " (after ");
    return end ? slice_between(start, end) : slice_of(start);
}

struct cause cause_of_failure(const struct settings *settings, const char *address,
                              const char *reason, bool answered)
{
    unsigned situation = situation_of(settings, answered);
    const struct symptom *symptom = symptoms;

    while (!strcasestr(reason, symptom->sign) || (symptom->situation & ~situation))
        symptom++;

    struct slice detail = detail_of(reason, symptom->detail);
    struct cause cause = {.exception = symptom->exception,
                          .hint = symptom->hint,
                          .step = symptom->step,
                          .fatal = symptom->fatal,
                          .slow = symptom->step == STEP_RESOLVE || strcasestr(reason, "timed out")};
    snprintf(cause.text, sizeof cause.text, "%s%s%s%.*s", symptom->before, address, symptom->after,
             (int)detail.size, detail.data);
    return cause;
}

struct cause cause_of_certificate(const char *address, int code)
{
    struct cause cause = {.exception = TLS_EXCEPTION, .step = STEP_TLS, .fatal = true};
    const char *verdict = "is not valid";

    switch (code) {
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        verdict = "is for another host name";
        cause.hint =
            "Connect by a name that is in the certificate, or have it issued for this one.";
        break;
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
        verdict = "comes from an unknown CA";
        cause.hint = "Name the cluster's CA in ssl.truststore.location, or as ca under a profile's "
                     "tls.";
        break;
    default:
        break;
    }
    snprintf(cause.text, sizeof cause.text, "the certificate of %s %s (%s)", address, verdict,
             X509_verify_cert_error_string(code));
    return cause;
}

struct cause cause_of_missing_token(const char *reason)
{
    struct slice detail = text_trim(detail_of(reason, "token: "));
    struct cause cause = {
        .exception = LOGIN_EXCEPTION,
        .hint = "Check the token endpoint's URL, the client id and the client secret.",
        .step = STEP_LOGIN,
        .fatal = true,
        .before_connecting = true,
    };

    snprintf(cause.text, sizeof cause.text, "could not get an OAuth token: %.*s", (int)detail.size,
             detail.data);
    return cause;
}

void cause_blame_advertised(struct cause *cause, int32_t id, const char *address)
{
    const struct cause plain = *cause;

    snprintf(cause->text, sizeof cause->text,
             "broker %d advertises %.100s, which cannot be reached from here (%.200s)", id, address,
             plain.text);
    cause->step = STEP_ADVERTISED;
    cause->hint = "Unless that broker is down, set its advertised.listeners to an address that "
                  "clients can reach: for Docker, the host's address and the published port.";
}
