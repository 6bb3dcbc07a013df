#include "cli/one_line.h"

#include "config/command_line.h"

#include <ctype.h>
#include <string.h>

/* The flags that stand for a fixed key, in the order of their sections. */
static const struct {
    OptionId option;
    const char *section;
    const char *key;
} flag_keys[] = {
    {OPTION_SETUP, "target", "setup"},
    {OPTION_EXPECT, "target", "expect"},
    {OPTION_REJECT, "target", "reject"},
    {OPTION_TIMEOUT, "target", "timeout"},
    {OPTION_OK_STATUS, "target", "ok_status"},
    {OPTION_CPUS, "target", "cpus"},
    {OPTION_BUDGET, "budget", "time"},
    {OPTION_MEMORY, "budget", "memory"},
    {OPTION_AT, "budget", "at"},
    {OPTION_REPETITIONS, "measure", "repetitions"},
    {OPTION_SEEDS, "measure", "seeds"},
    {OPTION_WARMUP, "measure", "warmup"},
    {OPTION_OF, "profile", "of"},
    {OPTION_WITH, "profile", "with"},
};

/* A section begins with its first entry, and a NULL value is none. */
static bool add(Pool *pool, Document *document, const char *kind, const char *key, const char *value,
                Error *error) {
    if (!value)
        return true;
    if (document->section_count == 0 ||
        !text_equal(document->sections[document->section_count - 1].kind, kind))
        document_add_section(pool, document, CONFIG_FROM_FLAGS, kind, "");
    return section_add(pool, &document->sections[document->section_count - 1], (Entry){key, value, 0}, error);
}

/* White space is spelt out, so that none of the pattern can be trimmed off or taken for a comment. */
static const char *spell_pattern(Pool *pool, const char *pattern) {
    Text spelt = {0};
    bool is_escaped = false;
    for (const char *at = pattern; at && *at; is_escaped = !is_escaped && *at == '\\', at++) {
        const bool is_fragile = isspace((unsigned char)*at)
                                    ? *at != ' ' || at == pattern || strchr("#;", at[1])
                                    : at == pattern && strchr("'\"", *at);
        if (is_fragile)
            text_append(pool, &spelt, pool_format(pool, "%sx%02x", is_escaped ? "" : "\\", *at));
        else
            text_append_char(pool, &spelt, *at);
    }
    return spelt.bytes;
}

/* A single word is a whole command line, as hyperfine takes it. Of several, each stays one word. */
static const char *command_text(Pool *pool, const Names *words) {
    /* A config holds further lines, such as a here-document's, only inside quotes. */
    if (words->count == 1 && strchr(words->items[0], '\n'))
        return pool_format(pool, "eval %s", command_line_quote(pool, words->items[0]));
    if (words->count == 1)
        return words->items[0];
    Text text = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const bool is_bare =
            *word && !strpbrk(word, " \t\n'\"\\|&;<>()$`*?[~#!") && !(i == 0 && strchr(word, '='));
        text_append(pool, &text, i > 0 ? " " : "");
        text_append(pool, &text, is_bare ? word : command_line_quote(pool, word));
    }
    return text_string(&text);
}

static const char *sweep_name(Pool *pool, const Options *options, const char *command) {
    if (options->values[OPTION_NAME])
        return options->values[OPTION_NAME];
    const Names words = command_line_build(pool, command, &(Values){0}).words;
    size_t first = 0;
    while (first < words.count && words.items[first][text_identifier_length(words.items[first])] == '=')
        first++;
    const char *program = first < words.count ? basename(words.items[first]) : "";
    return *program && !strpbrk(program, "]\n") ? program : "sweep";
}

static bool add_fixed_keys(Pool *pool, const Options *options, Document *document, Error *error) {
    for (size_t i = 0; i < COUNT_OF(flag_keys); i++) {
        const char *value = options->values[flag_keys[i].option];
        if (flag_keys[i].option == OPTION_EXPECT || flag_keys[i].option == OPTION_REJECT)
            value = spell_pattern(pool, value);
        if (!add(pool, document, flag_keys[i].section, flag_keys[i].key, value, error))
            return false;
    }
    const char *production = options->values[OPTION_PRODUCTION];
    return !production ||
           add(pool, document, "production", "from", pool_format(pool, "\"%s\"", production), error);
}

static bool add_sweep(Pool *pool, const Options *options, const char *command, Document *document,
                      Error *error) {
    if (!options->values[OPTION_SCALES])
        return fail_input(error, "found no scales; add -n, as in 'simsweep %s -n 1k..1M -- ./sim {n}'",
                          command_specs[options->command].name);
    document_add_section(pool, document, CONFIG_FROM_FLAGS, "sweep", sweep_name(pool, options, command));
    return add(pool, document, "sweep", "n", options->values[OPTION_SCALES], error) &&
           add(pool, document, "sweep", "points", options->values[OPTION_POINTS], error);
}

static bool add_parameters(Pool *pool, const Names *assignments, const char *kind, Document *document,
                           Error *error) {
    for (size_t i = 0; i < assignments->count; i++) {
        const char *assignment = assignments->items[i];
        const size_t length = text_identifier_length(assignment);
        const char *equals = assignment + length + strspn(assignment + length, " ");
        if (length == 0 || *equals != '=')
            return fail_input(error, "--set: found '%.80s', expected NAME=FORMULA", assignment);
        if (!add(pool, document, kind, pool_copy_n(pool, assignment, length), equals + 1, error))
            return false;
    }
    return true;
}

bool one_line_config(Pool *pool, const Options *options, Config *config, Error *error) {
    const char *command = command_text(pool, &options->target_words);
    const bool has_sweep = options->command != COMMAND_GATE &&
                           (options->command != COMMAND_KNOBS || options->values[OPTION_SCALES]);
    Document document = {0};
    return add(pool, &document, "target", "command", command, error) &&
           add_fixed_keys(pool, options, &document, error) &&
           (!has_sweep || add_sweep(pool, options,
                                    options->target_words.count == 1 ? *options->target_words.items : command,
                                    &document, error)) &&
           add_parameters(pool, &options->assignments, has_sweep ? "sweep" : "production", &document,
                          error) &&
           config_from_flags(pool, &document, config, error);
}
