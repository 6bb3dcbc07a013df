#include "target/build.h"

#include "config/command_line.h"
#include "config/template.h"
#include "host/interrupt.h"
#include "target/command/script.h"

/* One build serves every point, so of the placeholders it has only {here}. */
static const char *point_placeholder(Pool *pool, const char *text) {
    Names names = {0};
    template_add_names(pool, text, &names);
    for (size_t i = 0; i < names.count; i++)
        if (!text_equal(names.items[i], "here"))
            return names.items[i];
    return NULL;
}

static Config without_points(Pool *pool, const Config *config) {
    Config common = *config;
    common.environment = (NamedSettings){0};
    for (size_t i = 0; i < config->environment.count; i++)
        if (!point_placeholder(pool, config->environment.items[i].setting.text))
            *POOL_APPEND(pool, common.environment.items, common.environment.count) =
                config->environment.items[i];
    return common;
}

bool target_builds_alike(Pool *pool, const Config *a, const Config *b) {
    const NamedSettings ours = without_points(pool, a).environment;
    const NamedSettings theirs = without_points(pool, b).environment;
    bool is_alike = text_equal(a->target.build.text, b->target.build.text) &&
                    text_equal(a->folder, b->folder) &&
                    text_equal(a->target.share.text, b->target.share.text) &&
                    text_equal(a->target.watch.text, b->target.watch.text) && ours.count == theirs.count;
    for (size_t i = 0; is_alike && i < ours.count; i++)
        is_alike = text_equal(ours.items[i].name, theirs.items[i].name) &&
                   text_equal(ours.items[i].setting.text, theirs.items[i].setting.text);
    return is_alike;
}

static bool run_once(Pool *pool, Runner *runner, Sample *outcome, bool *must_repeat, Error *error) {
    const Config *config = runner->config;
    Values values = {0};
    values_set(pool, &values, (Value){.name = "here", .word = config->folder});
    Output output = {.pool = pool};
    Script script = script_prepare(pool, runner, "the build", config->target.build.text, &values, &output);
    script.program.limits.memory_limit_bytes = 0;
    script.is_build = true;
    script_limit(pool, runner, &script, 0, config->target.setup_timeout.number, WATCHED_ATTEMPT);
    const bool has_run = script_run(pool, runner, &script, outcome, error);
    *must_repeat = script.result.end == LAUNCH_UNTRACEABLE;
    return has_run;
}

static bool run_build(Pool *pool, const Config *config, const Topology *topology, Sample *outcome,
                      Error *error) {
    Config common = without_points(pool, config);
    common.target.ok_status.text = NULL;
    Runner runner = {&common, .topology = topology};
    bool has_run = supervisor_start(pool, &runner.supervisor, -1, error);
    for (bool must_run = true; has_run && must_run;)
        has_run = run_once(pool, &runner, outcome, &must_run, error);
    supervisor_stop(&runner.supervisor);
    return has_run;
}

bool target_build(Pool *pool, const Config *config, FileUse *files, Error *error) {
    if (files)
        *files = (FileUse){.is_seen = !config->target.build.text};
    const Setting build = config->target.build;
    if (!build.text)
        return true;
    Names placeholders = {0};
    template_add_names(pool, command_line_without_comments(pool, build.text), &placeholders);
    if (names_have(&placeholders, "n"))
        return fail_setting(error, config, build,
                            "build: runs once for all sizes, so it has no {n}; use setup for that");
    Topology topology;
    if (!topology_load(pool, &topology, error))
        return false;
    interrupt_catch(true);
    Sample outcome;
    if (!run_build(pool, config, &topology, &outcome, error))
        return false;
    if (files)
        *files = outcome.files;
    return outcome.status == SAMPLE_OK || fail_broken(error, "%s", outcome.detail);
}
