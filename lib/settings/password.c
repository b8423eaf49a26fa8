#include "settings/password.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"

/* No error quotes the command or the variable's name: people put the password there by mistake. */
static bool run_command(struct arena *arena, const char *command, struct slice *output,
                        struct error *err)
{
    char *bytes = ARENA_NEW(arena, char, PASSWORD_MAX_SIZE + 1);
    /* Stdin may hold records. A prompt goes through the terminal itself. */
    const char *script = arena_printf(arena, "exec </dev/null; %s", command);
    /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the user wrote it for a shell. */
    FILE *pipe = popen(script, "re");

    if (!pipe)
        return error_system(err, "could not start a shell");
    *output = (struct slice){bytes, fread(bytes, 1, PASSWORD_MAX_SIZE, pipe)};

    int status = pclose(pipe);
    if (cancel_requested())
        return error_cancelled(err);
    if (output->size == PASSWORD_MAX_SIZE)
        return error_fail(err, "it printed %d KiB or more", PASSWORD_MAX_SIZE / 1024);
    return status == 0 ||
           error_fail(err, "it failed with status %d",
                      WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

static bool fetch(struct arena *arena, const struct setting *source, bool unattended,
                  struct slice *text, struct error *err)
{
    if (text_equal(source->key, "password-file"))
        return file_read_text(arena, source->value, PASSWORD_MAX_SIZE, text, err);
    if (text_equal(source->key, "password-command"))
        return unattended ? error_fail(err, "it might prompt")
                          : run_command(arena, source->value, text, err);

    const char *value = getenv(source->value);
    if (!value)
        return error_fail(err, "that environment variable is not set");
    *text = slice_of(value);
    return true;
}

bool password_fetch(struct arena *arena, const struct setting *source, bool unattended,
                    const char **password, struct error *err)
{
    struct slice text = SLICE("");

    if (!fetch(arena, source, unattended, &text, err))
        return setting_blame(source, err);
    *password = arena_copy(arena, (struct slice){text.data, strcspn(text.data, "\r\n")});
    return **password || setting_refuse(source, err, "it gives an empty password");
}
