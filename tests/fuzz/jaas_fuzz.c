#include "settings/jaas.h"

#include "fuzz.h"

static void check(bool parsed, const struct jaas_modules *modules, const struct error *err)
{
    require(parsed ? modules->count > 0 : err->what[0] && !strstr(err->cause, "(null)"));
    for (size_t i = 0; parsed && i < modules->count; i++)
        for_each (option, &modules->items[i].options)
            require(option->key && option->value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct setting setting = {"key", arena_copy(&arena, (struct slice){(const char *)data, size})};
    struct jaas_modules of_property = {0};
    struct jaas_modules of_file = {0};
    struct error err = {0};

    check(jaas_parse_property(&arena, &setting, &of_property, &err), &of_property, &err);
    check(jaas_parse_file(&arena, "f", setting.value, &of_file, &err), &of_file, &err);
    arena_free(&arena);
    return 0;
}
