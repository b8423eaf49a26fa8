/* An accepted --topic names at least one partition: none would mean all of the group's. */
#include "model/partition_choice.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const char *word = arena_copy(&arena, (struct slice){(const char *)data, size});
    struct topic_partitions choice;
    struct error err;

    if (partition_choice_parse(&arena, &(struct strings){&word, 1}, &choice, &err))
        require(choice.count > 0 && choice.items[0].partition >= WHOLE_TOPIC);
    arena_free(&arena);
    return 0;
}
