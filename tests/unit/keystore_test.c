/* The stores that Java's own tools write are in tests/security. */
#include "settings/keystore.h"

#include "base/text.h"
#include "unit.h"

#define DIGEST "twenty bytes of SHA1"

static struct error err;

/* A new key and its self-signed certificate. */
static struct keystore new_identity(void)
{
    struct keystore store = {.key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519"),
                             .certificates = sk_X509_new_null()};
    X509 *certificate = X509_new();

    X509_gmtime_adj(X509_getm_notBefore(certificate), 0);
    X509_gmtime_adj(X509_getm_notAfter(certificate), 60);
    X509_set_pubkey(certificate, store.key);
    assert_true(X509_sign(certificate, store.key, NULL) > 0);
    assert_true(keystore_add_certificate(&store, certificate, &err));
    return store;
}

static const char *identity_text(const struct keystore *store)
{
    return arena_printf(&test_arena, "%s%s", keystore_key(store, &test_arena, &err),
                        keystore_certificates(store, &test_arena, &err));
}

static bool loads(struct slice bytes, const char *password)
{
    struct keystore store = {.password = password, .wants_key = true};
    bool ok = keystore_add(&store, bytes, &err);

    keystore_free(&store);
    return ok;
}

TEST(pem_means_the_same_however_its_lines_are_broken)
{
    static const char *const breaks[] = {"\n", "\r\n", " ", "", " \t\n\n  "};
    struct keystore original = new_identity();
    const char *expected = identity_text(&original);

    for (int round = 0; round < ROUNDS / 10; round++) {
        struct keystore store = {.wants_key = true};
        struct buffer text = {0};

        buffer_add_text(&text, round % 2 ? "\xef\xbb\xbf" : "Bag Attributes: none\n");
        for (const char *next = expected; *next; next++)
            buffer_add(&text,
                       *next == '\n' ? slice_of(breaks[random_below(5)]) : (struct slice){next, 1});
        assert_true(keystore_add(&store, buffer_slice(&text), &err));
        assert_string_equal(identity_text(&store), expected);
        keystore_free(&store);
        buffer_free(&text);
    }
    keystore_free(&original);
}

TEST(a_chain_begins_with_the_certificate_of_the_key)
{
    struct keystore mine = new_identity();
    struct keystore other = new_identity();
    struct keystore both = {.wants_key = true};

    assert_true(keystore_add(&both, slice_of(keystore_key(&mine, &test_arena, &err)), &err));
    assert_true(keystore_add(&both, slice_of(identity_text(&other)), &err));
    assert_null(keystore_chain(&both, &test_arena, &err));
    assert_true(keystore_add(&both, slice_of(identity_text(&mine)), &err));
    assert_true(text_starts_with(keystore_chain(&both, &test_arena, &err),
                                 keystore_certificates(&mine, &test_arena, &err)));
    keystore_free(&mine);
    keystore_free(&other);
    keystore_free(&both);
}

/* With one trusted certificate, and a digest that fits no password. */
static struct slice new_jks(void)
{
    struct keystore store = new_identity();
    struct buffer file = {0};
    unsigned char *der = NULL;
    size_t size = (size_t)i2d_X509(sk_X509_value(store.certificates, 0), &der);

    buffer_add(&file, SLICE("\xfe\xed\xfe\xed\0\0\0\2\0\0\0\1\0\0\0\2\0\2ca12345678\0\5X.509\0\0"));
    buffer_add_char(&file, (char)(size >> 8));
    buffer_add_char(&file, (char)size);
    buffer_add(&file, (struct slice){(char *)der, size});
    buffer_add_text(&file, DIGEST);
    OPENSSL_free(der);
    keystore_free(&store);
    size = file.size;
    return (struct slice){buffer_finish(&file, &test_arena), size};
}

TEST(a_jks_file_that_is_cut_anywhere_is_refused)
{
    struct slice whole = new_jks();

    assert_true(loads(whole, NULL));
    assert_false(loads(whole, "password"));
    assert_string_equal(err.what, "the password of the store is wrong");
    for (size_t size = 4; size < whole.size; size++) {
        assert_false(loads((struct slice){whole.data, size}, NULL));
        assert_string_equal(err.what, "it is cut short or damaged");
    }
}

TEST(a_jks_file_that_claims_billions_of_entries_is_refused)
{
    assert_false(loads(SLICE("\xfe\xed\xfe\xed\0\0\0\2\xff\xff\xff\xff" DIGEST), NULL));
    assert_false(loads(SLICE("\xfe\xed\xfe\xed\0\0\0\2\0\0\0\1\0\0\0\1\0\0"
                             "12345678\0\0\0\0\xff\xff\xff\xff" DIGEST),
                       NULL));
    assert_string_equal(err.what, "it is cut short or damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pem_means_the_same_however_its_lines_are_broken),
        cmocka_unit_test(a_chain_begins_with_the_certificate_of_the_key),
        cmocka_unit_test(a_jks_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_jks_file_that_claims_billions_of_entries_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
