#include "settings/jaas.h"

#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

#define SPACES " \t\r\n\f"
#define MARKS "=;{}"
#define QUOTES "\"'"

struct scanner {
    struct arena *arena;
    const char *next;
    size_t line;
    const char *path;    /* of a file */
    const char *origin;  /* of a property */
    const char *problem; /* the first one met */
};

static bool complain(struct scanner *scanner, const char *problem)
{
    if (!scanner->problem)
        scanner->problem = problem;
    return false;
}

/* Where the space or the comment that starts at `text` ends. */
static const char *past_gap(const char *text)
{
    if (text_starts_with(text, "//") || *text == '#')
        return text + strcspn(text, "\r\n");
    if (!text_starts_with(text, "/*"))
        return text + strspn(text, SPACES);

    const char *end = strstr(text + 2, "*/");
    return end ? end + 2 : text + strlen(text);
}

static char peek(struct scanner *scanner)
{
    for (const char *end; (end = past_gap(scanner->next)) > scanner->next;)
        while (scanner->next < end)
            scanner->line += *scanner->next++ == '\n';
    return *scanner->next;
}

static bool take_mark(struct scanner *scanner, char mark)
{
    bool found = peek(scanner) == mark;

    scanner->next += found;
    return found;
}

/* What follows a backslash: C's letters, an octal code, or any other character for itself. */
static void take_escape(const char **text, struct buffer *out)
{
    static const char letters[] = "abfnrtv";
    const char *letter = strchr(letters, **text);
    int most_digits = **text <= '3' ? 3 : 2;
    int code = 0;

    if (**text < '0' || **text > '7') {
        buffer_add(out, (struct slice){letter ? &"\a\b\f\n\r\t\v"[letter - letters] : *text, 1});
        ++*text;
        return;
    }
    for (; most_digits > 0 && **text >= '0' && **text <= '7'; most_digits--)
        code = 8 * code + *(*text)++ - '0';
    text_add_character(out, (uint32_t)code);
}

static const char *take_quoted(struct scanner *scanner)
{
    struct buffer out = {0};
    const char quote = *scanner->next++;

    while (*scanner->next != quote && !strchr("\r\n", *scanner->next)) {
        char byte = *scanner->next++;

        if (byte == '\\' && *scanner->next)
            take_escape(&scanner->next, &out);
        else
            buffer_add_char(&out, byte);
    }
    size_t size = out.size;
    const char *text = buffer_finish(&out, scanner->arena);

    if (*scanner->next == quote && strlen(text) == size) {
        scanner->next++;
        return text;
    }
    complain(scanner, strlen(text) < size ? "a value holds \\0" : "a quote is not closed");
    return NULL;
}

/* A word or a quoted string, or NULL if none comes next. */
static const char *take_text(struct scanner *scanner)
{
    char first = peek(scanner);

    if (first && strchr(QUOTES, first))
        return take_quoted(scanner);

    struct slice word = {scanner->next, strcspn(scanner->next, SPACES MARKS QUOTES)};
    scanner->next += word.size;
    return word.size ? arena_copy(scanner->arena, word) : NULL;
}

static bool take_flag(struct scanner *scanner)
{
    static const char *const flags[] = {"required", "requisite", "sufficient", "optional"};
    const char *word = take_text(scanner);

    for (size_t i = 0; word && i < COUNT_OF(flags); i++)
        if (strcasecmp(word, flags[i]) == 0)
            return true;
    return complain(scanner, "a flag such as 'required' must follow the login module's class");
}

static bool take_option(struct scanner *scanner, struct setting *option)
{
    if (!(option->key = take_text(scanner)))
        return complain(scanner, "JAAS config entry not terminated by semi-colon");
    option->origin = scanner->path ? setting_origin(scanner->arena, scanner->path, scanner->line)
                                   : scanner->origin;
    return (take_mark(scanner, '=') && (option->value = take_text(scanner))) ||
           complain(scanner, "each option must be NAME=\"VALUE\"");
}

static bool take_module(struct scanner *scanner, struct jaas_modules *modules)
{
    struct jaas_module *module = list_add(scanner->arena, modules);
    struct setting_list options = {0};

    if (!(module->class = take_text(scanner)))
        return complain(scanner, "a login module's class is missing");
    if (!take_flag(scanner))
        return false;
    while (!take_mark(scanner, ';'))
        if (!take_option(scanner, list_add(scanner->arena, &options)))
            return false;
    setting_add_weaker(scanner->arena, &module->options, &options);
    return true;
}

static bool take_section(struct scanner *scanner, struct jaas_modules *clients)
{
    struct jaas_modules others = {0};
    const char *name = take_text(scanner);

    if (!name || !take_mark(scanner, '{'))
        return complain(scanner, "a section must begin like KafkaClient {");
    while (!take_mark(scanner, '}'))
        if (!take_module(scanner, text_equal(name, "KafkaClient") ? clients : &others))
            return false;
    return take_mark(scanner, ';') || complain(scanner, "a section must end with };");
}

bool jaas_parse_property(struct arena *arena, const struct setting *setting,
                         struct jaas_modules *modules, struct error *err)
{
    struct scanner scanner = {.arena = arena, .next = setting->value, .origin = setting->origin};

    if (take_module(&scanner, modules) &&
        (!peek(&scanner) || complain(&scanner, "it must hold one login module and nothing more")))
        return true;
    setting_refuse(setting, err, "%s", scanner.problem);
    if (!err->hint[0])
        error_hint(err, "It has the form CLASS required NAME=\"VALUE\"...; and in a file each line "
                        "but its last ends with a backslash, and no space after that.");
    return false;
}

bool jaas_parse_file(struct arena *arena, const char *path, const char *text,
                     struct jaas_modules *modules, struct error *err)
{
    struct scanner scanner = {.arena = arena, .next = text, .line = 1, .path = path};

    while (peek(&scanner))
        if (!take_section(&scanner, modules))
            return setting_refuse_line(path, scanner.line, err, "%s", scanner.problem);
    return modules->count || error_fail(err, "%s has no section KafkaClient", path);
}
