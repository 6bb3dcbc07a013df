#include "cli/options.h"

#include "world/words.h"

#include <stdio.h>
#include <string.h>

#define BIT(flag) (1U << (flag))

static const char *const commands[] = {"run", "replay", "check", NULL};

static const FlagEntry flags[FLAG_COUNT] = {
    [FLAG_INPUT] = {"input", "CUE",
                    "queue an input: TICK:step=20ms, TICK:rate=150% or TICK:drop=COUNT@X,Y; may be repeated"},
    [FLAG_TEST] = {"test", NULL, "add the checks and inspect to every tick"},
    [FLAG_DEBUG] = {"debug", NULL, "add inspect alone, and print every tick"},
    [FLAG_CSV] = {"csv", "FILE", "have inspect write every tick's populations to FILE"},
    [FLAG_RECORD] = {"record", "FILE", "run: save the inputs and hashes to FILE, for replay"},
    [FLAG_VECTORS] =
        {"vectors", "WORD",
         "the instructions to use: baseline, avx2 or avx512 (default: the widest that the processor has)"},
    [FLAG_SCENARIOS] = {"scenarios", "N", "check: how many scenarios to generate (default: 200)"},
    [FLAG_ONE] = {"one", NULL, "check: run the one scenario that the parameters and inputs describe"},
    [FLAG_FLIP] = {"flip", NULL, "check: inject a fault for each check, and require that very check to fire"},
    [FLAG_FAULT] = {"fault", "WORD",
                    "inject a bug from tick 3 on: teleport, glut, leak, blind, drift or crash"},
    [FLAG_HELP] = {"help", NULL, "display this help and exit"},
    [FLAG_VERSION] = {"version", NULL, "output version information and exit"},
};

FlagEntry flag_entry(unsigned flag) {
    static const char *const arguments[] = {
        [SIMSWEEP_INTEGER] = "N", [SIMSWEEP_REAL] = "X", [SIMSWEEP_WORD] = "WORD"};
    if (flag >= PARAMETER_COUNT)
        return flags[flag];
    const simsweep_parameter *parameter = &parameter_table[flag];
    return (FlagEntry){parameter->name, arguments[parameter->kind], parameter->help};
}

static EcoStatus find_flag(const char *word, unsigned *flag, EcoError *error) {
    const char *names[FLAG_COUNT + 1] = {NULL}, *bare = word + strspn(word, "-");
    char name[40];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    for (*flag = 0; *flag < FLAG_COUNT; ++*flag) {
        names[*flag] = flag_entry(*flag).name;
        if (bare == word + 2 && strcmp(names[*flag], name) == 0)
            return ECO_OK;
    }
    return eco_fail(error, ECO_INVALID, "unknown flag '%.*s'; did you mean --%s?", (int)strcspn(word, "="),
                    word, words_nearest(names, name));
}

static EcoStatus set_vectors(Options *options, const char *value, EcoError *error) {
    unsigned index;
    const EcoStatus status = words_choose(vectors_names, value, &index, error);
    if (status != ECO_OK)
        return status;
    if (index > vectors_widest())
        return eco_fail(error, ECO_INVALID, "this processor has nothing wider than %s",
                        vectors_names[vectors_widest()]);
    options->vectors = (Vectors)index;
    return ECO_OK;
}

static EcoStatus set_value(Options *options, unsigned flag, const char *value, EcoError *error) {
    switch (flag) {
    case FLAG_INPUT:
        return script_parse(&options->script, value, error);
    case FLAG_CSV:
        options->csv_path = value;
        return ECO_OK;
    case FLAG_RECORD:
        options->recording_path = value;
        return ECO_OK;
    case FLAG_VECTORS:
        return set_vectors(options, value, error);
    case FLAG_FAULT:
        return fault_find(value, &options->fault, error);
    case FLAG_SCENARIOS: {
        double count = 0;
        const EcoStatus status = words_integer(value, 1, 1e6, &count, error);
        options->scenarios = status == ECO_OK ? (uint32_t)count : 0;
        return status;
    }
    default:
        return parameters_parse(&options->parameters, (Parameter)flag, value, error);
    }
}

/* Moves *words on if the value is a word of its own. */
static EcoStatus take_flag(char ***words, Options *options, EcoError *error) {
    const char *word = strcmp(**words, "-h") == 0 ? "--help" : **words, *equals = strchr(word, '=');
    unsigned flag;
    EcoStatus status = find_flag(word, &flag, error);
    if (status != ECO_OK)
        return status;
    const FlagEntry entry = flag_entry(flag);
    options->given[flag] = true;
    if (!entry.argument)
        return equals ? eco_fail(error, ECO_INVALID, "--%s takes no value", entry.name) : ECO_OK;
    const char *value = equals ? equals + 1 : *++*words;
    if (!value || !*value || (!equals && strncmp(value, "--", 2) == 0))
        return eco_fail(error, ECO_INVALID, "--%s needs a value: --%s=%s", entry.name, entry.name,
                        entry.argument);
    status = set_value(options, flag, value, error);
    return status == ECO_OK ? ECO_OK : eco_explain(error, status, "--%s", entry.name);
}

static EcoStatus take_operand(const char *word, Options *options, EcoError *error) {
    if (options->command == COMMAND_NONE) {
        unsigned index;
        if (words_choose(commands, word, &index, error) != ECO_OK)
            return eco_fail(error, ECO_INVALID, "unknown command '%.40s'; did you mean %s?", word,
                            words_nearest(commands, word));
        options->command = (Command)index;
    } else if (options->command == COMMAND_REPLAY && !options->recording_path) {
        options->recording_path = word;
    } else {
        return eco_fail(error, ECO_INVALID, "unexpected argument '%.40s'", word);
    }
    return ECO_OK;
}

/* A flag that would be ignored is refused, lest the user believe that it had an effect. */
static EcoStatus refuse_idle_flags(const Options *options, EcoError *error) {
    const unsigned scenario = (BIT(PARAMETER_COUNT) - 1) | BIT(FLAG_INPUT), search = BIT(PARAMETER_SEARCH);
    const unsigned watching = BIT(FLAG_TEST) | BIT(FLAG_DEBUG) | BIT(FLAG_CSV) | BIT(FLAG_VECTORS);
    unsigned allowed = BIT(PARAMETER_SEED) | BIT(FLAG_SCENARIOS);
    const char *form = "check without --one";
    if (options->command == COMMAND_RUN) {
        allowed = scenario | watching | BIT(FLAG_RECORD);
        form = "run";
    } else if (options->command == COMMAND_REPLAY) {
        allowed = search | BIT(PARAMETER_THREADS) | watching;
        form = "replay";
    } else if (options->given[FLAG_FLIP]) {
        allowed = BIT(FLAG_FLIP) | BIT(PARAMETER_SEED);
        form = "check --flip";
    } else if (options->given[FLAG_ONE]) {
        allowed = BIT(FLAG_ONE) | (scenario & ~search);
        form = "check --one";
    }
    for (unsigned flag = 0; flag < FLAG_COUNT; flag++) {
        if (options->given[flag] && flag != FLAG_FAULT && !(allowed & BIT(flag)))
            return eco_fail(error, ECO_INVALID, "--%s does not apply to %s", flag_entry(flag).name, form);
    }
    return ECO_OK;
}

EcoStatus options_parse(char **words, Options *options, EcoError *error) {
    *options = (Options){.command = COMMAND_NONE,
                         .parameters = parameters_default(),
                         .vectors = vectors_widest(),
                         .scenarios = 200};
    for (; *words; words++) {
        const EcoStatus status =
            **words == '-' ? take_flag(&words, options, error) : take_operand(*words, options, error);
        if (status != ECO_OK || options->given[FLAG_HELP] || options->given[FLAG_VERSION])
            return status;
    }
    if (options->command == COMMAND_NONE)
        return eco_fail(error, ECO_INVALID, "expected a command: run, replay or check");
    if (options->command == COMMAND_REPLAY && !options->recording_path)
        return eco_fail(error, ECO_INVALID, "replay needs a file that 'ecosim run --record FILE' wrote");
    const EcoStatus status = refuse_idle_flags(options, error);
    return status == ECO_OK ? script_fits(&options->script, parameters_ticks(&options->parameters), error)
                            : status;
}
