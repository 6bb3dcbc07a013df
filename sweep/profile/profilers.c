#include "profile/profilers.h"

#include "config/template.h"

#include <fnmatch.h>
#include <string.h>

/* The first of its kind is the default. */
static const Profiler *const profilers[] = {&callgrind_profiler,   &perf_profiler,   &python_profiler,
                                            &java_profiler,        &node_profiler,   &massif_profiler,
                                            &tracemalloc_profiler, &command_profiler};

const Profiler *profilers_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(profilers); i++)
        if (text_equal(profilers[i]->name, name))
            return profilers[i];
    return NULL;
}

const Profiler *profilers_for_program(const char *path) {
    for (size_t i = 0; i < COUNT_OF(profilers); i++)
        if (profilers[i]->runtime.name &&
            fnmatch(profilers[i]->runtime.programs, basename(path), FNM_EXTMATCH) == 0)
            return profilers[i];
    return NULL;
}

static bool check_command(Pool *pool, const Config *config, Error *error) {
    const Setting command = config->profile.command;
    Names placeholders = {0};
    template_add_names(pool, command.text, &placeholders);
    if (config->profile.with.text)
        return fail_setting(error, config, command, "found both with and command in [profile]; keep one");
    if (!config->target.command.text)
        return fail_setting(error, config, command,
                            "command stands in for a target's command; for a plug-in, use 'with = perf'");
    return names_have(&placeholders, "profile") ||
           fail_setting(error, config, command, "found no {profile}, the file that the command must write");
}

const Profiler *profilers_choose(Pool *pool, const Config *config, Error *error) {
    const Setting of = config->profile.of;
    const bool is_of_memory = text_equal(of.text, "memory");
    if (of.text && !is_of_memory && !text_equal(of.text, "time")) {
        (void)fail_setting(error, config, of, "of: found '%.80s', expected time or memory", of.text);
        return NULL;
    }
    if (config->profile.command.text && !is_of_memory)
        return check_command(pool, config, error) ? &command_profiler : NULL;
    const Setting with = config->profile.with;
    Names names = {0};
    for (size_t i = 0; i < COUNT_OF(profilers); i++) {
        if (!profilers[i]->wrap || (of.text && is_of_memory != (profilers[i]->metric == METRIC_HEAP)))
            continue;
        if (!with.text || text_equal(with.text, profilers[i]->name))
            return profilers[i];
        names_add(pool, &names, profilers[i]->name);
    }
    (void)fail_setting(error, config, with, "with: unknown profiler '%.80s'; %s", with.text,
                       names_suggest(pool, &names, with.text));
    return NULL;
}
