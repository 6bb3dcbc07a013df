#include "cli/why.h"

#include "analyse/knobs.h"
#include "analyse/steepness.h"
#include "config/command_line.h"
#include "config/scales.h"
#include "report/text/prose.h"

static void add_option(Pool *pool, Names *words, OptionId option, const char *value) {
    const OptionSpec *spec = &option_specs[option];
    names_append(pool, words,
                 spec->letter ? pool_format(pool, "-%c", spec->letter)
                              : pool_format(pool, "--%s", spec->name));
    names_append(pool, words, command_line_quote(pool, value));
}

static const char *measured_range(Pool *pool, const SweepSummary *sweep) {
    return pool_format(pool, "%.0f..%.0f", sweep->points[0].point->nominal_n,
                       sweep->points[sweep->point_count - 1].point->nominal_n);
}

/* NULL for a resumed run of the one-line form, whose flags are gone. */
static const char *same_job(Pool *pool, const Options *options, const Summary *summary, CommandId command,
                            const char *flags) {
    const char *config =
        options->operands.count > 0 ? options->operands.items[0] : summary->run->provenance.config_path;
    if (!config && options->target_words.count == 0)
        return NULL;
    Names words = {0};
    names_append(pool, &words, pool_format(pool, "simsweep %s%s", command_specs[command].name, flags));
    names_append(pool, &words, config ? command_line_quote(pool, config) : NULL);
    Options given = *options;
    if (!config && scales_is_open(given.values[OPTION_SCALES]))
        given.values[OPTION_SCALES] = measured_range(pool, summary->sweeps);
    /* A config's range with no top needs its budget, and knobs have ceilings; nothing else does. */
    given.values[OPTION_BUDGET] = config || command == COMMAND_KNOBS ? given.values[OPTION_BUDGET] : NULL;
    given.values[OPTION_MEMORY] = config || command == COMMAND_KNOBS ? given.values[OPTION_MEMORY] : NULL;
    for (OptionId option = 0; option <= OPTION_AT; option++)
        if (option != OPTION_SET && given.values[option] && option_applies(option, command))
            add_option(pool, &words, option, given.values[option]);
    for (size_t i = 0; i < options->assignments.count; i++)
        add_option(pool, &words, OPTION_SET, options->assignments.items[i]);
    names_append(pool, &words, config ? NULL : "--");
    for (size_t i = 0; i < options->target_words.count; i++)
        names_append(pool, &words, command_line_quote(pool, options->target_words.items[i]));
    return names_join(pool, &words, " ");
}

void why_suggest(Pool *pool, const Options *options, const Summary *summary) {
    if (summary->knobs)
        return;
    const Steepness steepness = steepness_of(summary);
    const char *command =
        steepness == STEEPNESS_NONE ? NULL : same_job(pool, options, summary, COMMAND_WHY, "");
    if (command)
        fprintf(stderr, "%s: %s\n",
                steepness == STEEPNESS_SHOWN ? "To name the function that grows faster than n"
                                             : "To look for growth that these sizes are too small to time",
                prose_line(pool, command));
    bool is_suspect = false;
    for (size_t i = 0; i < summary->sweep_count; i++)
        is_suspect |= summary->sweeps[i].memory_is_suspect;
    command =
        is_suspect && !summary->gate ? same_job(pool, options, summary, COMMAND_WHY, " --of memory") : NULL;
    if (command)
        fprintf(stderr, "To name the allocation: %s\n", prose_line(pool, command));
}

void knobs_suggest(Pool *pool, const Options *options, const Summary *summary) {
    const Names held = knobs_in_doubt(pool, summary);
    const char *command = held.count > 0 ? same_job(pool, options, summary, COMMAND_KNOBS, "") : NULL;
    if (command)
        fprintf(stderr, "To see what %s would cost as %s: %s\n", prose_list(pool, &held),
                held.count > 1 ? "they grow" : "it grows", prose_line(pool, command));
}
