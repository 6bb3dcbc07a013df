#include "cli/help.h"

#include <string.h>

enum { PAGE_WIDTH = 100, WIDEST_TERM = 28 };

static void add(Pool *pool, HelpList *list, const char *term, const char *meaning) {
    *POOL_APPEND(pool, list->items, list->count) = (HelpItem){term, meaning};
}

HelpList help_commands(Pool *pool) {
    HelpList list = {0};
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        if (command_specs[command].summary)
            add(pool, &list, command_specs[command].name, command_specs[command].summary);
    return list;
}

static const char *option_term(Pool *pool, const OptionSpec *spec) {
    return pool_format(pool, "%s--%s%s%s", spec->letter ? pool_format(pool, "-%c, ", spec->letter) : "",
                       spec->name, spec->value ? " " : "", spec->value ? spec->value : "");
}

static HelpList options_of(Pool *pool, CommandId command) {
    HelpList list = {0};
    for (OptionId option = 0; option < OPTION_COUNT; option++)
        if (option_applies(option, command))
            add(pool, &list, option_term(pool, &option_specs[option]), option_specs[option].help);
    return list;
}

HelpList help_options(Pool *pool) {
    HelpList list = {0};
    const size_t command_count = help_commands(pool).count;
    for (OptionId option = 0; option < OPTION_COUNT; option++) {
        Names takers = {0};
        for (CommandId command = 0; command < COMMAND_COUNT; command++)
            if (command_specs[command].summary && option_applies(option, command))
                names_add(pool, &takers, command_specs[command].name);
        if (takers.count > 0)
            add(pool, &list, option_term(pool, &option_specs[option]),
                pool_format(pool, "%s (%s)", option_specs[option].help,
                            takers.count == command_count ? "all" : names_join(pool, &takers, ", ")));
    }
    return list;
}

Names help_sections(Pool *pool) {
    Names sections = {0};
    for (size_t i = 0; i < config_key_count; i++)
        names_add(pool, &sections, config_keys[i].section);
    return sections;
}

HelpList help_keys(Pool *pool, const char *section) {
    HelpList list = {0};
    FOR_EACH (const Key, key, config_keys, config_key_count)
        if (text_equal(key->section, section))
            add(pool, &list, key->name,
                key->initial ? pool_format(pool, "%s Default: %s.", key->help, key->initial) : key->help);
    return list;
}

HelpList help_statuses(Pool *pool) {
    HelpList list = {0};
    add(pool, &list, "0", "Measured. For gate: under, variance or inconclusive.");
    add(pool, &list, "1", "A claim failed: gate, compare with max_slowdown, or check --strict.");
    add(pool, &list, "2", "Bad usage, config or input file.");
    add(pool, &list, "3", "The target crashed or printed the wrong thing, or results could not be written.");
    return list;
}

void help_print_list(FILE *out, const HelpList *list) {
    int indent = 0;
    for (size_t i = 0; i < list->count; i++) {
        const int width = (int)strlen(list->items[i].term);
        indent = width > indent && width <= WIDEST_TERM ? width : indent;
    }
    indent += 3;
    for (size_t i = 0; i < list->count; i++) {
        int column = fprintf(out, "  %-*s ", indent - 3, list->items[i].term);
        for (const char *word = list->items[i].meaning; *word; word += strspn(word, " \n")) {
            const int length = (int)strcspn(word, " \n");
            if (column > indent && column + length >= PAGE_WIDTH)
                column = fprintf(out, "\n%*s", indent, "") - 1;
            column += fprintf(out, " %.*s", length, word);
            word += length;
        }
        fputc('\n', out);
    }
}

void help_overview(FILE *out) {
    Pool pool = {0};
    const HelpList commands = help_commands(&pool);
    fputs("Usage: simsweep COMMAND [OPTION]...\n" HELP_TAGLINE ".\n\nCommands:\n", out);
    help_print_list(out, &commands);
    fputs("\nExamples:\n", out);
    const CommandId shown[] = {COMMAND_DEMO, COMMAND_RUN, COMMAND_GATE};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        for (size_t j = 0; j < 2 && command_specs[shown[i]].examples[j]; j++)
            fprintf(out, "  %s\n", command_specs[shown[i]].examples[j]);
    fputs("\nExit status:\n", out);
    const HelpList statuses = help_statuses(&pool);
    help_print_list(out, &statuses);
    fputs("\nSee 'simsweep COMMAND --help', 'simsweep help config' and 'simsweep --version'.\n", out);
    pool_free(&pool);
}

void help_command(Pool *pool, FILE *out, CommandId command) {
    const CommandSpec *spec = &command_specs[command];
    for (size_t i = 0; i < COUNT_OF(spec->usage) && spec->usage[i]; i++)
        fprintf(out, "%s simsweep %s [OPTION]... %s\n", i == 0 ? "Usage:" : "   or:", spec->name,
                spec->usage[i]);
    if (!spec->summary)
        return;
    fprintf(out, "%s.\n\nOptions:\n", spec->summary);
    const HelpList options = options_of(pool, command);
    help_print_list(out, &options);
    fputs("\nExamples:\n", out);
    for (size_t i = 0; spec->examples[i]; i++)
        fprintf(out, "  %s\n", spec->examples[i]);
}

void help_config(Pool *pool, FILE *out) {
    fputs(
        "A config is an INI file; 'simsweep init' writes one. Besides the keys below, [production],\n"
        "[sweep NAME], [scaling NAME] and [grid NAME] take parameters, [timers] and [probes] take patterns,\n"
        "[env] takes variables, [slurm] takes sbatch's options, and [budget] takes system.NAME = TIME.\n",
        out);
    const Names sections = help_sections(pool);
    for (size_t i = 0; i < sections.count; i++) {
        fprintf(out, "\n[%s]\n", sections.items[i]);
        const HelpList keys = help_keys(pool, sections.items[i]);
        help_print_list(out, &keys);
    }
}
