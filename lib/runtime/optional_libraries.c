/*
 * The bundled librdkafka calls libcurl for OIDC and libsasl2 for Kerberos. These stand-ins open the
 * system's copy on first use, so that the tools start quickly and run where neither is installed.
 */
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sasl/sasl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static struct library {
    pthread_once_t opened;
    void *handle;
} curl = {.opened = PTHREAD_ONCE_INIT}, sasl = {.opened = PTHREAD_ONCE_INIT};

/* This runs on one of librdkafka's threads, which has no way to take an error. */
static void *open_or_exit(const char *file, const char *other_file, const char *need)
{
    void *handle = dlopen(file, RTLD_NOW);

    if (!handle)
        handle = dlopen(other_file, RTLD_NOW);
    if (!handle) {
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, need);
        _exit(1);
    }
    return handle;
}

#define REAL(library, function) ((__typeof__(&(function)))dlsym((library).handle, #function))

static void open_curl(void)
{
    curl.handle = open_or_exit(
        "libcurl.so.4", "libcurl-gnutls.so.4",
        "OIDC needs libcurl: install the package libcurl4 (Debian) or libcurl (Fedora)");
    REAL(curl, curl_global_init)(CURL_GLOBAL_DEFAULT);
}

static void open_sasl(void)
{
    sasl.handle =
        open_or_exit("libsasl2.so.2", "libsasl2.so.3",
                     "Kerberos needs Cyrus SASL: install the package libsasl2-modules-gssapi-mit "
                     "(Debian) or cyrus-sasl-gssapi (Fedora)");
    REAL(sasl, sasl_client_init)(NULL);
}

#define CALL(library, function) \
    (pthread_once(&(library).opened, open_##library), REAL(library, function))

/* librdkafka calls these two at every start. The real ones run when their library is opened. */
CURLcode curl_global_init(long flags)
{
    (void)flags;
    return CURLE_OK;
}

int sasl_client_init(const sasl_callback_t *callbacks)
{
    (void)callbacks;
    return SASL_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name) */
#define FORWARD(library, type, function, parameters, arguments) \
    type function parameters                                    \
    {                                                           \
        return CALL(library, function) arguments;               \
    }
#define FORWARD_VOID(library, function, parameters, arguments) \
    void function parameters                                   \
    {                                                          \
        CALL(library, function) arguments;                     \
    }

/* libcurl's one variable argument is a long or a pointer, and both travel alike. */
#define FORWARD_VARIADIC(function, selector)               \
    CURLcode function(CURL *easy, selector what, ...)      \
    {                                                      \
        va_list args;                                      \
        va_start(args, what);                              \
        void *argument = va_arg(args, void *);             \
        va_end(args);                                      \
        return CALL(curl, function)(easy, what, argument); \
    }

/* clang-format off */
FORWARD_VARIADIC(curl_easy_getinfo, CURLINFO)
FORWARD_VARIADIC(curl_easy_setopt, CURLoption)
FORWARD_VOID(curl, curl_easy_cleanup, (CURL *easy), (easy))
FORWARD_VOID(curl, curl_slist_free_all, (struct curl_slist *list), (list))
FORWARD_VOID(curl, curl_url_cleanup, (CURLU *url), (url))
FORWARD(curl, CURL *, curl_easy_init, (void), ())
FORWARD(curl, CURLcode, curl_easy_perform, (CURL *easy), (easy))
FORWARD(curl, char *, curl_easy_escape, (CURL *easy, const char *text, int size), (easy, text, size))
FORWARD(curl, struct curl_slist *, curl_slist_append,
        (struct curl_slist *list, const char *text), (list, text))
FORWARD(curl, CURLU *, curl_url, (void), ())
FORWARD(curl, CURLUcode, curl_url_get,
        (const CURLU *url, CURLUPart part, char **text, unsigned flags), (url, part, text, flags))
FORWARD(curl, CURLUcode, curl_url_set,
        (CURLU *url, CURLUPart part, const char *text, unsigned flags), (url, part, text, flags))

FORWARD_VOID(sasl, sasl_dispose, (sasl_conn_t **conn), (conn))
FORWARD(sasl, const char *, sasl_errdetail, (sasl_conn_t *conn), (conn))
FORWARD(sasl, const char *, sasl_errstring,
        (int code, const char *languages, const char **language), (code, languages, language))
FORWARD(sasl, int, sasl_getprop,
        (sasl_conn_t *conn, int property, const void **value), (conn, property, value))
FORWARD(sasl, int, sasl_client_new,
        (const char *service, const char *host, const char *local, const char *remote,
         const sasl_callback_t *callbacks, unsigned flags, sasl_conn_t **conn),
        (service, host, local, remote, callbacks, flags, conn))
FORWARD(sasl, int, sasl_client_start,
        (sasl_conn_t *conn, const char *offered, sasl_interact_t **prompt, const char **out,
         unsigned *out_size, const char **chosen),
        (conn, offered, prompt, out, out_size, chosen))
FORWARD(sasl, int, sasl_client_step,
        (sasl_conn_t *conn, const char *in, unsigned in_size, sasl_interact_t **prompt,
         const char **out, unsigned *out_size),
        (conn, in, in_size, prompt, out, out_size))
FORWARD(sasl, int, sasl_listmech,
        (sasl_conn_t *conn, const char *user, const char *prefix, const char *separator,
         const char *suffix, const char **list, unsigned *size, int *count),
        (conn, user, prefix, separator, suffix, list, size, count))
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name) */
