/*
 * The bundled librdkafka was built without the processor's CRC instruction, and would spend most of
 * its time on large records in their checksums. The linker's --wrap sends its calls here.
 */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* NOLINTNEXTLINE(misc-use-internal-linkage): the linker needs it. */
uint32_t crc32c_fastest(uint32_t crc, const void *bytes, size_t size) __asm__("__wrap_rd_crc32c");
uint32_t crc32c_portable(uint32_t crc, const void *bytes, size_t size) __asm__("__real_rd_crc32c");

#ifdef __x86_64__
#include <nmmintrin.h>

__attribute__((target("sse4.2"))) static uint32_t crc32c_sse(uint32_t crc, const uint8_t *bytes,
                                                             size_t size)
{
    uint64_t state = ~crc;

    for (uint64_t word; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = _mm_crc32_u64(state, word);
    }
    while (size--)
        state = _mm_crc32_u8((uint32_t)state, *bytes++);
    return ~(uint32_t)state;
}
#endif

uint32_t crc32c_fastest(uint32_t crc, const void *bytes, size_t size)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("sse4.2"))
        return crc32c_sse(crc, bytes, size);
#endif
    return crc32c_portable(crc, bytes, size);
}
