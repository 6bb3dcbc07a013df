#include "cli/why.h"

#include "analyse/steepness.h"
#include "config/command_line.h"
#include "report/text/prose.h"

static void add_option(Pool *pool, Names *words, OptionId option, const char *value) {
    const OptionSpec *spec = &option_specs[option];
    prose_add(pool, words,
              spec->letter ? pool_format(pool, "-%c", spec->letter) : pool_format(pool, "--%s", spec->name));
    prose_add(pool, words, command_line_quote(pool, value));
}

/* NULL for a resumed run of the one-line form, whose flags are gone. */
static const char *why_command(Pool *pool, const Options *options, const Run *run) {
    const char *config =
        options->operands.count > 0 ? options->operands.items[0] : run->provenance.config_path;
    if (!config && options->target_words.count == 0)
        return NULL;
    Names words = {0};
    prose_add(pool, &words, "simsweep why");
    prose_add(pool, &words, config ? command_line_quote(pool, config) : NULL);
    for (OptionId option = 0; option <= OPTION_AT; option++)
        if (option != OPTION_SET && options->values[option] && option_applies(option, COMMAND_WHY))
            add_option(pool, &words, option, options->values[option]);
    for (size_t i = 0; i < options->assignments.count; i++)
        add_option(pool, &words, OPTION_SET, options->assignments.items[i]);
    prose_add(pool, &words, config ? NULL : "--");
    for (size_t i = 0; i < options->target_words.count; i++)
        prose_add(pool, &words, command_line_quote(pool, options->target_words.items[i]));
    return names_join(pool, &words, " ");
}

void why_suggest(Pool *pool, const Options *options, const Summary *summary) {
    const Steepness steepness = steepness_of(summary);
    const char *command = steepness == STEEPNESS_NONE ? NULL : why_command(pool, options, summary->run);
    if (command)
        fprintf(stderr, "%s: %s\n",
                steepness == STEEPNESS_SHOWN ? "To name the function that grows faster than n"
                                             : "To look for growth that these sizes are too small to time",
                prose_line(pool, command));
}
