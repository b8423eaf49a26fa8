/* Cuts a stream of bytes into the texts of records, however the bytes arrive. */
#pragma once

#include "base/slice.h"

enum split_rule {
    SPLIT_LINES, /* at LF, CR or CR LF, as Java does */
    SPLIT_AT_DELIMITER,
    SPLIT_NOWHERE, /* the stream is one record */
};

/* What follows the bytes that have been read. */
enum supply {
    SUPPLY_FLOWING, /* more, at once */
    SUPPLY_IDLE,    /* perhaps more, later: a CR at the end does not wait for its LF */
    SUPPLY_ENDED,
};

/* For one stream. Set the first two members and zero the others. */
struct splitter {
    enum split_rule rule;
    struct slice delimiter; /* not empty */
    size_t searched;        /* no LF or delimiter starts in this many of the unread bytes */
    size_t searched_for_cr;
    bool after_cr;
    bool finished;
};

struct piece {
    struct slice text;
    struct slice source; /* the text and what ends it */
};

/*
 * Takes the next piece off the front of `unread`, or returns false if it holds no whole one.
 * Between calls, the caller may move the unread bytes and add to their end.
 */
bool splitter_next(struct splitter *splitter, struct slice *unread, enum supply supply,
                   struct piece *piece);

/* After splitter_next() has returned false: drops what it can of a piece that nobody wants. */
void splitter_discard(struct splitter *splitter, struct slice *unread);
