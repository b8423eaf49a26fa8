/* What the readers of lines and of JSON have in common. */
#pragma once

enum {
    READER_MAX_HEADERS = 10000,
};

enum reading {
    READ_RECORD,
    READ_BLANK, /* a line with nothing but spaces, where that cannot be a record */
    READ_BAD,   /* with an error */
};
