/* Whatever is accepted reads the same after it was exported again. */
#include "model/commits_csv.h"

#include "fuzz.h"

static const char *export(struct arena *arena, const struct groups *groups)
{
    struct buffer text = {0};

    for_each (group, groups) {
        for_each (row, &group->rows) {
            require(row->at.partition >= 0 && row->commit.value >= 0);
            commits_csv_add(&text, group->name, row);
        }
    }
    return buffer_finish(&text, arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct groups groups;
    struct error err;

    if (commits_csv_parse(&arena, (struct slice){(const char *)data, size}, "f", "g", &groups,
                          &err)) {
        const char *text = export(&arena, &groups);

        require(commits_csv_parse(&arena, slice_of(text), "f", NULL, &groups, &err));
        require(strcmp(text, export(&arena, &groups)) == 0);
    }
    arena_free(&arena);
    return 0;
}
