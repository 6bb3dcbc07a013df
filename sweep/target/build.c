#include "target/build.h"

#include "config/command_line.h"
#include "config/template.h"
#include "host/interrupt.h"
#include "target/process.h"

/* One build serves every point, so of the placeholders it has only {here}. */
static const char *point_placeholder(Pool *pool, const char *text) {
    Names names = {0};
    template_add_names(pool, text, &names);
    for (size_t i = 0; i < names.count; i++)
        if (!text_equal(names.items[i], "here"))
            return names.items[i];
    return NULL;
}

static Program build_program(Pool *pool, const Config *config, const Topology *topology, Output *output) {
    Config common = *config;
    common.environment = (NamedSettings){0};
    for (size_t i = 0; i < config->environment.count; i++)
        if (!point_placeholder(pool, config->environment.items[i].setting.text))
            *POOL_APPEND(pool, common.environment.items, common.environment.count) =
                config->environment.items[i];
    Values values = {0};
    values_set(pool, &values, (Value){.name = "here", .word = config->folder});
    Program program = process_program(pool, &common, topology, &values, output);
    const CommandLine line = command_line_build(pool, config->target.build.text, &values);
    program.arguments = line.arguments;
    for (size_t i = 0; i < line.environment.count; i++)
        names_add(pool, &program.environment, line.environment.items[i]);
    program.limits.memory_limit_bytes = 0;
    process_limit(pool, &program, topology, 0, config->target.setup_timeout.number, PLAIN_ATTEMPT);
    return program;
}

bool target_build(Pool *pool, const Config *config, Error *error) {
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
    Output output = {.pool = pool};
    const Program program = build_program(pool, config, &topology, &output);
    Supervisor supervisor = {0};
    LaunchResult result;
    const bool has_run = supervisor_start(pool, &supervisor, -1, error) &&
                         supervisor_run(pool, &supervisor, &program, &result, error);
    supervisor_stop(&supervisor);
    if (!has_run)
        return false;
    /* A compiler's server that it leaves behind has been ended, and is no fault. */
    if (result.end == LAUNCH_OUTLIVED)
        result.end = LAUNCH_ENDED;
    const Sample outcome =
        process_judge(pool, "the build", &program, &result, config->target.setup_timeout.number, &output);
    return outcome.status == SAMPLE_OK || fail_broken(error, "%s", outcome.detail);
}
