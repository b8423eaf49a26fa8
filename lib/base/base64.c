#include "base/base64.h"

#include <limits.h>
#include <openssl/evp.h>

void base64_encode(struct buffer *out, struct slice bytes)
{
    unsigned char *to = (unsigned char *)buffer_reserve(out, (bytes.size + 2) / 3 * 4 + 1);

    out->size += (size_t)EVP_EncodeBlock(to, (const unsigned char *)bytes.data, (int)bytes.size);
}

bool base64_decode(struct buffer *out, struct slice text)
{
    size_t padding = 0;

    while (padding < 2 && padding < text.size && text.data[text.size - padding - 1] == '=')
        padding++;
    /* OpenSSL takes '=' anywhere, as a zero, and decodes the padding too. */
    if (text.size > INT_MAX || memchr(text.data, '=', text.size - padding))
        return false;

    unsigned char *to = (unsigned char *)buffer_reserve(out, text.size);
    int size = EVP_DecodeBlock(to, (const unsigned char *)text.data, (int)text.size);
    if (size < (int)padding)
        return false;
    out->size += (size_t)size - padding;
    return true;
}
