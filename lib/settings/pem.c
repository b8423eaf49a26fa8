/* PEM text. Java also takes it folded onto one line, as a property's value, unlike OpenSSL. */
#include <ctype.h>
#include <openssl/pem.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "settings/keystore.h"

#define DASHES "-----"

enum {
    LINE_WIDTH = 64,
};

struct block {
    struct slice label;
    struct slice body;
};

static void add_lines(struct buffer *out, struct slice body)
{
    size_t written = 0;

    if (memchr(body.data, ':', body.size)) { /* headers: an encrypted key in the old style */
        buffer_add(out, body);
        return;
    }
    for (size_t i = 0; i < body.size; i++) {
        if (isspace((unsigned char)body.data[i]))
            continue;
        if (written++ % LINE_WIDTH == 0)
            buffer_add_char(out, '\n');
        buffer_add_char(out, body.data[i]);
    }
    buffer_add_char(out, '\n');
}

static bool has_label(const struct block *block, const char *words)
{
    return memmem(block->label.data, block->label.size, words, strlen(words));
}

static bool read_key(struct keystore *store, const struct block *block, BIO *text,
                     struct error *err)
{
    const char *password = keystore_key_password(store);
    bool encrypted =
        has_label(block, "ENCRYPTED") || memchr(block->body.data, ':', block->body.size);

    /* Without any password, OpenSSL would prompt for one. */
    store->key = PEM_read_bio_PrivateKey(text, NULL, NULL, (void *)(password ? password : ""));
    return store->key ||
           (encrypted ? keystore_locked(password, "the key", err) : keystore_damaged(err));
}

static bool add_block(struct keystore *store, const struct block *block, struct error *err)
{
    struct buffer lines = {0};
    bool ok = true;

    buffer_printf(&lines, DASHES "BEGIN %.*s" DASHES, (int)block->label.size, block->label.data);
    add_lines(&lines, block->body);
    buffer_printf(&lines, DASHES "END %.*s" DASHES "\n", (int)block->label.size, block->label.data);

    BIO *text = memory_check(BIO_new_mem_buf(lines.data, (int)lines.size));
    if (has_label(block, "CERTIFICATE") && !has_label(block, "REQUEST"))
        ok = keystore_add_certificate(store, PEM_read_bio_X509_AUX(text, NULL, NULL, ""), err);
    else if (has_label(block, "PRIVATE KEY") && store->wants_key && !store->key)
        ok = read_key(store, block, text, err);
    BIO_free(text);
    buffer_free(&lines);
    return ok;
}

bool pem_add(struct keystore *store, struct slice text, struct error *err)
{
    if (!slice_cut(&text, SLICE(DASHES "BEGIN ")).data)
        return error_fail(err, "it is not in PEM, PKCS12 or JKS format");
    do {
        struct block block = {.label = slice_cut(&text, SLICE(DASHES))};

        block.body = slice_cut(&text, SLICE(DASHES "END "));
        if (!block.label.data || !block.body.data)
            return keystore_damaged(err);
        if (!add_block(store, &block, err))
            return false;
    } while (slice_cut(&text, SLICE(DASHES "BEGIN ")).data);
    return true;
}
