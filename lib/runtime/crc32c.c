/*
 * The bundled librdkafka was built without the processor's CRC instructions, and would spend most
 * of its time on large records in their checksums. The linker's --wrap sends its calls here.
 */
#include <isa-l/crc.h>
#include <stddef.h>

/* NOLINTNEXTLINE(misc-use-internal-linkage): the linker needs it. */
uint32_t crc32c(uint32_t crc, const void *bytes, size_t size) __asm__("__wrap_rd_crc32c");

/* No Kafka message is larger than an int can count. */
uint32_t crc32c(uint32_t crc, const void *bytes, size_t size)
{
    return ~crc32_iscsi((unsigned char *)bytes, (int)size, ~crc);
}
