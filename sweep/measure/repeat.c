#include "measure/repeat.h"

#include "base/secrets.h"
#include "config/command_line.h"
#include "config/template.h"
#include "target/process.h"

#include <string.h>

static const char *word(Pool *pool, const char *text) {
    return *text && !strpbrk(text, " \t\n'\"\\|&;<>()$`*?[~#!") ? text : command_line_quote(pool, text);
}

static const char *shell_command(Pool *pool, const Config *config, const Point *point) {
    Values values = process_values(pool, config, point);
    Names steps = {0};
    names_append(pool, &steps,
                 pool_format(pool, "cd %s",
                             config->target.setup.text ? "\"$(mktemp -d)\"" : word(pool, config->folder)));
    for (size_t i = 0; i < config->environment.count; i++) {
        const NamedSetting *variable = &config->environment.items[i];
        names_append(pool, &steps,
                     pool_format(pool, "export %s=%s", variable->name,
                                 word(pool, template_fill(pool, variable->setting.text, &values))));
    }
    FOR_EACH (Value, value, values.items, values.count)
        value->word = value->word ? word(pool, value->word) : NULL;
    const char *const scripts[] = {config->target.setup.text, config->target.command.text};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (scripts[i])
            names_append(pool, &steps,
                         template_fill(pool, command_line_without_comments(pool, scripts[i]), &values));
    return names_join(pool, &steps, " && ");
}

const char *repeat_detail(Pool *pool, const Config *config, const Point *point, const char *detail) {
    const char *command = config->target.command.text ? shell_command(pool, config, point)
                                                      : pool_format(pool, "simsweep run %s --seeds %s,",
                                                                    word(pool, config->file), point->seed);
    command = secrets_mask(pool, command, config->published);
    return pool_format(pool, "with seed %s, %s\nTo repeat it: %s", point->seed,
                       detail ? detail : "the target failed", text_printable(pool, command, strlen(command)));
}
