#include "codec/splitter.h"

static size_t minus(size_t size, size_t taken)
{
    return size > taken ? size - taken : 0;
}

static void advance(struct splitter *splitter, struct slice *unread, size_t size)
{
    *unread = (struct slice){unread->data + size, unread->size - size};
    splitter->searched = minus(splitter->searched, size);
    splitter->searched_for_cr = minus(splitter->searched_for_cr, size);
}

/* The position of the byte, or the size. No byte is searched twice. */
static size_t find_byte(struct slice unread, char byte, size_t *searched)
{
    if (*searched < unread.size) {
        const char *found = memchr(unread.data + *searched, byte, unread.size - *searched);

        *searched = found ? (size_t)(found - unread.data) : unread.size;
    }
    return *searched;
}

/* These two return what ends the first piece, or nothing. */

static struct slice find_line_end(struct splitter *splitter, struct slice unread,
                                  enum supply supply)
{
    size_t lf = find_byte(unread, '\n', &splitter->searched);
    size_t cr = find_byte(unread, '\r', &splitter->searched_for_cr);

    if (lf < cr)
        return (struct slice){unread.data + lf, 1};
    if (cr + 1 < unread.size)
        return (struct slice){unread.data + cr, lf == cr + 1 ? 2 : 1};
    if (cr == unread.size || supply == SUPPLY_FLOWING)
        return (struct slice){0};
    splitter->after_cr = true;
    return (struct slice){unread.data + cr, 1};
}

static struct slice find_delimiter(struct splitter *splitter, struct slice unread)
{
    struct slice delimiter = splitter->delimiter;
    const char *found = memmem(unread.data + splitter->searched, unread.size - splitter->searched,
                               delimiter.data, delimiter.size);

    if (!found)
        splitter->searched = minus(unread.size, delimiter.size - 1);
    return (struct slice){found, found ? delimiter.size : 0};
}

bool splitter_next(struct splitter *splitter, struct slice *unread, enum supply supply,
                   struct piece *piece)
{
    struct slice end = {0};

    if (splitter->after_cr && unread->size) {
        splitter->after_cr = false;
        advance(splitter, unread, unread->data[0] == '\n');
    }
    if (splitter->rule == SPLIT_LINES)
        end = find_line_end(splitter, *unread, supply);
    else if (splitter->rule == SPLIT_AT_DELIMITER)
        end = find_delimiter(splitter, *unread);

    if (!end.size) {
        if (supply != SUPPLY_ENDED || splitter->finished ||
            (!unread->size && splitter->rule != SPLIT_NOWHERE))
            return false;
        splitter->finished = true;
    }
    piece->text = end.size ? slice_between(unread->data, end.data) : *unread;
    piece->source = end.size ? slice_between(unread->data, slice_end(end)) : *unread;
    advance(splitter, unread, piece->source.size);
    return true;
}

void splitter_discard(struct splitter *splitter, struct slice *unread)
{
    advance(splitter, unread, minus(unread->size, splitter->delimiter.size + 1));
}
