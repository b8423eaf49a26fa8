#include "base/wire.h"

struct slice wire_bytes(struct wire *wire, int64_t size)
{
    if (wire->damaged || size < 0 || (uint64_t)size > wire->rest.size) {
        wire->damaged = true;
        return SLICE("");
    }

    struct slice bytes = {wire->rest.data, (size_t)size};
    wire->rest = slice_between(slice_end(bytes), slice_end(wire->rest));
    return bytes;
}

int64_t wire_int(struct wire *wire, int size)
{
    struct slice bytes = wire_bytes(wire, size);
    uint64_t value = bytes.size && (bytes.data[0] & 0x80) ? UINT64_MAX : 0;

    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | (unsigned char)bytes.data[i];
    return (int64_t)value;
}

int64_t wire_unsigned_varint(struct wire *wire)
{
    int64_t value = 0;

    for (int shift = 0; shift < 35; shift += 7) {
        int64_t byte = wire_int(wire, 1);

        value |= (byte & 0x7f) << shift;
        if (byte >= 0)
            return value;
    }
    wire->damaged = true;
    return 0;
}
