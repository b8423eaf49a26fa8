/* generate COUNT SIZE SEED: prints COUNT lines "NUMBER:words" of SIZE bytes, with the newline. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WORDS = 4096, /* few enough to compress about as well as logs do */
    LONGEST_WORD = 10,
    SMALLEST_LINE = 24,
};

static char words[WORDS][LONGEST_WORD + 2];

static void invent_words(void)
{
    for (int i = 0; i < WORDS; i++) {
        long size = 2 + lrand48() % (LONGEST_WORD - 1);

        for (long j = 0; j < size; j++)
            words[i][j] = (char)('a' + lrand48() % 26);
        words[i][size] = ' ';
    }
}

int main(int argc, char **argv)
{
    long count = argc == 4 ? strtol(argv[1], NULL, 10) : 0;
    long size = argc == 4 ? strtol(argv[2], NULL, 10) : 0;

    if (count < 1 || size < SMALLEST_LINE)
        errx(2, "usage: generate COUNT SIZE SEED");
    srand48(strtol(argv[3], NULL, 10));
    invent_words();
    for (long line = 1; line <= count; line++) {
        const char *word = "";

        for (long left = size - 1 - printf("%ld:", line); left > 0; left--) {
            if (!*word)
                word = words[lrand48() % WORDS];
            putchar_unlocked(*word++);
        }
        putchar_unlocked('\n');
    }
    return fclose(stdout) != 0;
}
