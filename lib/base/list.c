#include "base/list.h"

#include <stdlib.h>

void *list_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    *capacity = count ? 2 * count : 4;
    void *moved = arena_alloc(arena, *capacity, size);
    return count ? memcpy(moved, items, count * size) : moved;
}

void list_sort_items(void *items, size_t count, size_t size, list_compare_fn *compare)
{
    if (count > 1)
        qsort(items, count, size, compare);
}

size_t list_sort_unique_items(void *items, size_t count, size_t size, list_compare_fn *compare)
{
    char *bytes = items;
    size_t kept = 0;

    list_sort_items(items, count, size, compare);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare(bytes + (kept - 1) * size, bytes + i * size) != 0)
            memmove(bytes + kept++ * size, bytes + i * size, size);
    return kept;
}

void *list_find_item(const void *key, const void *items, size_t count, size_t size,
                     list_compare_fn *compare)
{
    return count ? bsearch(key, items, count, size, compare) : NULL;
}

int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool strings_contain(const struct strings *strings, const char *text)
{
    for_each (string, strings)
        if (strcmp(*string, text) == 0)
            return true;
    return false;
}
