#include "cli/options.h"

#include <getopt.h>
#include <string.h>

/* What getopt_long returns for a long option is this plus its id. */
enum { FIRST_OPTION_CODE = 256, OPERAND_CODE = 1 };

bool option_applies(OptionId option, CommandId command) {
    return (option_specs[option].commands >> command & 1U) != 0;
}

bool options_find_command(Pool *pool, const char *name, CommandId *command, Error *error) {
    Names shown = {0};
    for (*command = 0; *command < COMMAND_COUNT; ++*command) {
        if (text_equal(command_specs[*command].name, name))
            return true;
        if (command_specs[*command].summary)
            names_add(pool, &shown, command_specs[*command].name);
    }
    return fail_input(error, "unknown command '%.80s'; %s", name, names_suggest(pool, &shown, name));
}

static bool refuse_flag(Pool *pool, CommandId command, const char *word, Error *error) {
    const char *typed = optopt > 0 && optopt < FIRST_OPTION_CODE
                            ? pool_format(pool, "-%c", optopt)
                            : pool_copy_n(pool, word, strcspn(word, "="));
    Names flags = {0};
    for (OptionId option = 0; option < OPTION_COUNT; option++)
        if (option_applies(option, command))
            names_add(pool, &flags, pool_format(pool, "--%s", option_specs[option].name));
    const char *name = command_specs[command].name;
    const char *nearest = names_nearest(&flags, typed);
    if (text_equal(nearest, typed))
        return fail_input(error, "%s takes no value", typed);
    if (nearest)
        return fail_input(error, "%s has no option %.80s; did you mean '%s'?", name, typed, nearest);
    return fail_input(error, "%s has no option %.80s; see 'simsweep %s --help'%s", name, typed, name,
                      option_applies(OPTION_SET, command) ? ", and put -- before a command to be timed" : "");
}

static OptionId option_for(int code) {
    OptionId option = 0;
    while (option < OPTION_COUNT && code != FIRST_OPTION_CODE + (int)option &&
           code != option_specs[option].letter)
        option++;
    return option;
}

static void describe_options(Pool *pool, CommandId command, Text *letters, struct option *table) {
    text_append(pool, letters, "-:");
    for (OptionId option = 0; option < OPTION_COUNT; option++) {
        const OptionSpec *spec = &option_specs[option];
        if (!option_applies(option, command))
            continue;
        *table++ = (struct option){spec->name, spec->value ? required_argument : no_argument, NULL,
                                   FIRST_OPTION_CODE + (int)option};
        if (spec->letter)
            text_append(pool, letters, (char[]){spec->letter, spec->value ? ':' : '\0', '\0'});
    }
}

static bool take_rest(Pool *pool, int count, char **arguments, Options *options, Error *error) {
    const CommandSpec *spec = &command_specs[options->command];
    const bool takes_target = option_applies(OPTION_SET, options->command);
    Names *rest = takes_target ? &options->target_words : &options->operands;
    for (int i = optind; i < count; i++)
        names_append(pool, rest, arguments[i]);
    return options->operands.count <= spec->most_operands ||
           fail_input(error, "found '%.80s' as well, expected 'simsweep %s %s'%s",
                      options->operands.items[spec->most_operands], spec->name, spec->usage[0],
                      takes_target ? "; put -- before a command to be timed" : "");
}

static bool take_option(Pool *pool, int code, const char *word, Options *options, Error *error) {
    if (code == OPERAND_CODE) {
        names_append(pool, &options->operands, optarg);
        return true;
    }
    const OptionId option = option_for(code == ':' ? optopt : code);
    if (option == OPTION_COUNT)
        return refuse_flag(pool, options->command, word, error);
    if (code == ':' || (optarg && !*optarg))
        return fail_input(error, "--%s needs a value, %s", option_specs[option].name,
                          option_specs[option].value);
    options->values[option] = optarg ? optarg : "";
    if (option == OPTION_SET)
        names_append(pool, &options->assignments, optarg);
    return true;
}

bool options_parse(Pool *pool, int count, char **arguments, Options *options, Error *error) {
    *options = (Options){0};
    if (!options_find_command(pool, arguments[0], &options->command, error))
        return false;
    Text letters = {0};
    struct option table[OPTION_COUNT + 1] = {{0}};
    describe_options(pool, options->command, &letters, table);

    /* Only the first mistake is reported, but what follows it is still read. */
    bool ok = true;
    optind = 0;
    for (int code; (code = getopt_long(count, arguments, letters.bytes, table, NULL)) != -1;)
        ok &= take_option(pool, code, arguments[optind - 1], options, ok ? error : &(Error){0});
    return ok && take_rest(pool, count, arguments, options, error);
}
