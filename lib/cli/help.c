#include "cli/help.h"

#include "base/text.h"

enum {
    HELP_COLUMN = 32,
    LINE_WIDTH = 96,
};

static bool is_listed(const struct option_spec *option)
{
    return !option->same_as && !option->refusal;
}

/* "-t, --topic NAME" */
static const char *synopsis(struct arena *arena, const struct option_spec *option)
{
    struct buffer text = {0};

    if (option->letter)
        buffer_printf(&text, "-%s, ", option->letter);
    buffer_printf(&text, "--%s", option->name);
    if (option_takes_value(option))
        buffer_printf(&text, option->implied ? " [%s]" : " %s", option->metavar);
    return buffer_finish(&text, arena);
}

/* The row's help, then what the table knows anyway: its choices and its other spellings. */
static const char *description(struct arena *arena, const struct tool *tool,
                               const struct option_spec *option)
{
    struct buffer text = {0};

    buffer_add_text(&text, option->help);
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        buffer_printf(&text, "%s %s%s", choice == option->choices ? " One of" : ",", *choice,
                      choice[1] ? "" : ".");
    for (const struct option_spec *other = NULL; (other = tool_next_option(tool, other));)
        if (text_equal(other->same_as, option->name))
            buffer_printf(&text, " Also --%s.", other->name);
    return buffer_finish(&text, arena);
}

/* Fills the right-hand column. `column` is where the current line has got to. */
static void add_wrapped(struct buffer *out, const char *text, size_t column)
{
    bool line_is_fresh = true;

    while (*text) {
        struct slice word = {text, strcspn(text, " ")};

        if (line_is_fresh ? column + 2 > HELP_COLUMN : column + 1 + word.size > LINE_WIDTH) {
            buffer_add_char(out, '\n');
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        buffer_add_repeated(out, ' ', gap);
        buffer_add(out, word);
        column += gap + word.size;
        line_is_fresh = false;
        text = slice_end(word) + strspn(slice_end(word), " ");
    }
    buffer_add_char(out, '\n');
}

void cli_help(const struct tool *tool, struct buffer *out)
{
    struct arena arena = {0};

    buffer_printf(out, "%s: %s.\nReplaces %s.\n\nUsage: %s %s\n", tool->name, tool->summary,
                  tool->replaces, tool->name, tool->usage);
    for (const struct option_spec *option = NULL; (option = tool_next_option(tool, option));) {
        if (option->section)
            buffer_printf(out, "\n%s:\n", option->section);
        if (!is_listed(option))
            continue;
        size_t start = out->size;
        buffer_printf(out, "  %s", synopsis(&arena, option));
        add_wrapped(out, description(&arena, tool, option), out->size - start);
    }
    buffer_add_text(out, "\nExamples:");
    for (const struct example *example = tool->examples; example->command; example++)
        buffer_printf(out, "\n  # %s\n  %s\n", example->purpose, example->command);
    arena_free(&arena);
}

/* An optional request, then a line that roff prints as it stands. */
static void add_roff(struct buffer *out, const char *request, const char *text)
{
    buffer_printf(out, "%s\\&", request);
    for (; *text; text++) {
        if (*text == '-')
            buffer_add_text(out, "\\-");
        else if (*text == '\\')
            buffer_add_text(out, "\\e");
        else if (*text == '\'')
            buffer_add_text(out, "\\(aq");
        else if (*text == '"')
            buffer_add_text(out, "\\(dq");
        else
            buffer_add_char(out, *text);
    }
    buffer_add_char(out, '\n');
}

void cli_man_page(const struct tool *tool, const char *version, struct buffer *out)
{
    struct arena arena = {0};

    buffer_printf(out, ".TH %s 1 \"\" \"ktools %s\"\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n.B %s\n",
                  tool->name, version, tool->name, tool->summary, tool->name);
    add_roff(out, "", tool->usage);
    add_roff(out, ".SH DESCRIPTION\nTakes the flags and gives the output of Apache Kafka's\n.B ",
             tool->replaces);
    buffer_add_text(out, ".SH OPTIONS\n");
    for (const struct option_spec *option = NULL; (option = tool_next_option(tool, option));) {
        if (option->section)
            add_roff(out, ".SS ", option->section);
        if (!is_listed(option))
            continue;
        add_roff(out, ".TP\n.B ", synopsis(&arena, option));
        add_roff(out, "", description(&arena, tool, option));
    }
    buffer_add_text(out, ".SH EXAMPLES\n");
    for (const struct example *example = tool->examples; example->command; example++) {
        add_roff(out, ".PP\n", example->purpose);
        add_roff(out, ".IP\n.EX\n", example->command);
        buffer_add_text(out, ".EE\n");
    }
    buffer_add_text(out, ".SH EXIT STATUS\n0 done; 1 failed, even in part; 2 usage; 3 a diagnosis "
                         "found a problem.\n");
    arena_free(&arena);
}
