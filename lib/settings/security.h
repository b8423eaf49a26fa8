/*
 * TLS and SASL settings to librdkafka's. Each is honoured or refused. What librdkafka has no
 * setting for is arranged for the whole process, with OpenSSL or Kerberos, so this runs before any
 * thread.
 */
#pragma once

#include "settings/jaas.h"
#include "settings/translate.h"

bool security_translate(struct translation *work, struct error *err);

/* For the files that share the job. */

bool tls_translate(struct translation *work, struct error *err);
/* The CAs that a merged list names, as PEM text. Leaves `pem` alone if it names none. */
bool tls_read_trusted(struct arena *arena, const struct setting_list *merged, const char **pem,
                      struct error *err);
bool tls_limit_handshake(struct translation *work, struct error *err);

bool sasl_translate(struct translation *work, struct error *err);
/* `jaas` has the options of the login module, and is NULL without one. */
bool oauth_translate(struct translation *work, const struct setting_list *jaas, struct error *err);
bool kerberos_translate(struct translation *work, const struct setting_list *jaas,
                        struct error *err);
