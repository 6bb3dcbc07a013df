#include "cli/one_line.h"

#include "base/files.h"
#include "config/command_line.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

typedef struct {
    Pool *pool;
    const Options *options;
    Text text;
    const char *section; /* the header that is still to be written */
} Writer;

static void write_line(Writer *writer, const char *key, const char *value) {
    if (!value)
        return;
    if (writer->section)
        text_append(writer->pool, &writer->text,
                    pool_format(writer->pool, "%s[%s]\n", writer->text.length ? "\n" : "", writer->section));
    writer->section = NULL;
    text_append(writer->pool, &writer->text, pool_format(writer->pool, "%s = %s\n", key, value));
}

static void write_option(Writer *writer, const char *key, OptionId option) {
    write_line(writer, key, writer->options->values[option]);
}

/* White space is spelt out, so that none of the pattern can be trimmed off or taken for a comment. */
static void write_pattern(Writer *writer, const char *key, OptionId option) {
    const char *pattern = writer->options->values[option];
    Text spelt = {0};
    bool is_escaped = false;
    for (const char *at = pattern; at && *at; is_escaped = !is_escaped && *at == '\\', at++) {
        const bool is_fragile = isspace((unsigned char)*at)
                                    ? *at != ' ' || at == pattern || strchr("#;", at[1])
                                    : at == pattern && strchr("'\"", *at);
        if (is_fragile)
            text_append(writer->pool, &spelt,
                        pool_format(writer->pool, "%sx%02x", is_escaped ? "" : "\\", *at));
        else
            text_append_char(writer->pool, &spelt, *at);
    }
    write_line(writer, key, spelt.bytes);
}

/* A single word is a whole command line, as hyperfine takes it. Of several, each stays one word. */
static const char *command_text(Pool *pool, const Names *words) {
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

/* A value of several lines must not spill into the config around it. */
static bool check_is_one_value(const char *what, const char *text, bool is_command, Error *error) {
    Pool pool = {0};
    const Names lines = text_split(&pool, text ? text : "", '\n');
    ShellLexer lexer = {0};
    bool is_one = true;
    for (size_t i = 0; is_one && i < lines.count; i++)
        is_one = (is_command && command_line_continues(&lexer, lines.items[i])) == (i + 1 < lines.count);
    pool_free(&pool);
    return is_one ||
           fail_input(error, "%s: found a line break%s; %s", what, is_command ? " or an unclosed quote" : "",
                      is_command ? "quote it, or use sh -c '...'" : "give it on one line");
}

static const char *sweep_name(Pool *pool, const Options *options, const char *command) {
    if (options->values[OPTION_NAME])
        return options->values[OPTION_NAME];
    const Names words = command_line_build(pool, command, &(Values){0}).words;
    const char *program = words.count > 0 ? basename(words.items[0]) : "";
    return *program && !strpbrk(program, "]\n") ? program : "sweep";
}

static bool write_parameters(Writer *writer, Error *error) {
    const Names *assignments = &writer->options->assignments;
    for (size_t i = 0; i < assignments->count; i++) {
        const char *assignment = assignments->items[i];
        const size_t length = text_identifier_length(assignment);
        const char *equals = assignment + length + strspn(assignment + length, " ");
        if (length == 0 || *equals != '=' || strchr(assignment, '\n'))
            return fail_input(error, "--set: found '%.80s', expected NAME=FORMULA", assignment);
        write_line(writer, pool_copy_n(writer->pool, assignment, length), equals + 1);
    }
    return true;
}

static bool write_paths(Writer *writer, const char *command, Error *error) {
    const Options *options = writer->options;
    const char *production = options->values[OPTION_PRODUCTION];
    writer->section = "production";
    write_line(writer, "from", production ? pool_format(writer->pool, "\"%s\"", production) : NULL);
    if (options->command != COMMAND_GATE) {
        if (!options->values[OPTION_SCALES])
            return fail_input(error, "found no scales; add -n, as in 'simsweep %s -n 1k..1M -- ./sim {n}'",
                              command_specs[options->command].name);
        writer->section = pool_format(writer->pool, "sweep %s", sweep_name(writer->pool, options, command));
        write_option(writer, "n", OPTION_SCALES);
        write_option(writer, "points", OPTION_POINTS);
    }
    return write_parameters(writer, error);
}

bool one_line_config(Pool *pool, const Options *options, Config *config, Error *error) {
    const char *command = command_text(pool, &options->target_words);
    if (!check_is_one_value("the command", command, true, error))
        return false;
    for (OptionId option = 0; option <= OPTION_REPETITIONS; option++)
        if (option != OPTION_EXPECT && option != OPTION_REJECT &&
            !check_is_one_value(pool_format(pool, "--%s", option_specs[option].name), options->values[option],
                                option == OPTION_SETUP, error))
            return false;

    Writer writer = {pool, options, .section = "target"};
    write_line(&writer, "command", command);
    write_option(&writer, "setup", OPTION_SETUP);
    write_pattern(&writer, "expect", OPTION_EXPECT);
    write_pattern(&writer, "reject", OPTION_REJECT);
    write_option(&writer, "timeout", OPTION_TIMEOUT);
    write_option(&writer, "cpus", OPTION_CPUS);
    writer.section = "budget";
    write_option(&writer, "time", OPTION_BUDGET);
    write_option(&writer, "at", OPTION_AT);
    writer.section = "profile";
    write_option(&writer, "with", OPTION_WITH);
    writer.section = "measure";
    write_option(&writer, "repetitions", OPTION_REPETITIONS);
    write_option(&writer, "warmup", OPTION_WARMUP);
    if (!write_paths(&writer, command, error))
        return false;

    const char *folder = files_resolve(pool, ".");
    if (!folder)
        return fail_broken(error, "cannot find the current folder: %s", strerror(errno));
    return config_parse(pool, CONFIG_FROM_FLAGS, false, folder, text_string(&writer.text), config, error);
}
