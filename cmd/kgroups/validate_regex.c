#include "kgroups.h"
#include "model/re2_syntax.h"

/* "Invalid" is an answer, not a failure: as in Apache's tool, it goes to stdout with status 0. */
bool groups_validate_regex(struct app *app, const void *arguments, struct error *err)
{
    const struct groups_args *args = arguments;
    const char *flaw = re2_syntax_flaw(args->regex);

    (void)err;
    if (args->common.json) {
        json_begin_object(&app->json, NULL);
        json_text(&app->json, "regex", args->regex);
        json_bool(&app->json, "valid", !flaw);
        json_text(&app->json, "reason", flaw);
        json_end_object(&app->json);
    } else {
        output_line(&app->out,
                    arena_printf(&app->arena, "The regular expression `%s` is %s%s.", args->regex,
                                 flaw ? "invalid: " : "valid", flaw ? flaw : ""));
    }
    return true;
}
