/*
 * Typed arrays that grow inside an arena. A zeroed list is empty.
 *
 *     struct topics LIST_OF(struct topic);
 *
 *     list_add(arena, &topics)->name = name;
 *     for_each (topic, &topics)
 *         puts(topic->name);
 *
 * Adding may move the items, so pointers into a list last only until then. The macros evaluate
 * `list` more than once.
 */
#pragma once

#include <stddef.h>

#include "base/arena.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot take parentheses. */
#define LIST_OF(type)    \
    {                    \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define for_each(item, list)                               \
    for (__typeof__(*(list)->items) *item = (list)->items; \
         item && item < (list)->items + (list)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Appends a zeroed item and returns its address. */
#define list_add(arena, list)                                                                    \
    ((list)->items = (__typeof__((list)->items))list_grow(                                       \
         arena, (void *)(list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items), \
     &(list)->items[(list)->count++])

#define list_sort(list, compare) \
    list_sort_items((void *)(list)->items, (list)->count, sizeof *(list)->items, compare)

/* Sorts, and keeps one of each run of equal items. */
#define list_sort_unique(list, compare)                                           \
    ((list)->count = list_sort_unique_items((void *)(list)->items, (list)->count, \
                                            sizeof *(list)->items, compare))

/* The item of a sorted list that equals the item `*key`, or NULL. */
#define list_find(list, key, compare)                                                            \
    ((__typeof__((list)->items))list_find_item((const void *)(key), (const void *)(list)->items, \
                                               (list)->count, sizeof *(list)->items, compare))

typedef int list_compare_fn(const void *a, const void *b);

__attribute__((returns_nonnull)) void *list_grow(struct arena *arena, void *items, size_t count,
                                                 size_t *capacity, size_t size);
void list_sort_items(void *items, size_t count, size_t size, list_compare_fn *compare);
size_t list_sort_unique_items(void *items, size_t count, size_t size, list_compare_fn *compare);
void *list_find_item(const void *key, const void *items, size_t count, size_t size,
                     list_compare_fn *compare);

struct strings LIST_OF(const char *);

/* Orders strings, or any items whose first member is their name. */
int compare_names(const void *a, const void *b);

bool strings_contain(const struct strings *strings, const char *text);
