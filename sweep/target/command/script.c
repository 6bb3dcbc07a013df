#include "target/command/script.h"

#include "config/command_line.h"
#include "config/keys.h"
#include "config/template.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum { CUT_OFF_STATUS = SHELL_SIGNAL_BASE + SIGPIPE };

/* The values that the text, or a variable of [env], passes on. */
static Names values_passed(Pool *pool, const Config *config, const char *text, const Values *values) {
    Names names = {0}, passed = {0};
    template_add_names(pool, text, &names);
    for (size_t i = 0; i < config->environment.count; i++)
        template_add_names(pool, config->environment.items[i].setting.text, &names);
    FOR_EACH (const Value, value, values->items, values->count)
        if (names_have(&names, value->name) && !text_equal(value->name, "here"))
            names_append(pool, &passed, value_text(pool, value));
    return passed;
}

/* Under -e a status that is no failure would end the script, and what was left of it would go untimed. So -e
 * is lifted for the one command that gave it. */
static const char *going_on_after(Pool *pool, const bool *is_status_ok, bool excuses_cut_off) {
    Names patterns = {0};
    for (int status = 1; status < STATUS_LIMIT; status++)
        if (is_status_ok[status] || (excuses_cut_off && status == CUT_OFF_STATUS))
            names_append(pool, &patterns, pool_format(pool, "%d:*e*", status));
    if (patterns.count == 0)
        return "";
    return pool_format(
        pool, "set -ET; trap 'case $?:$- in %s) set +e; trap \"set -e; trap - DEBUG\" DEBUG; esac' ERR; ",
        names_join(pool, &patterns, "|"));
}

Script script_prepare(Pool *pool, const Runner *runner, const char *what, const char *text,
                      const Values *values, Output *output) {
    const CommandLine line = command_line_build(pool, text, values);
    Script script = {what,
                     .program = process_program(pool, runner->config, runner->topology, values, output)};
    Program *program = &script.program;
    keys_read_statuses(pool, runner->config->target.ok_status.text, program->limits.is_status_ok,
                       &(Error){0});
    program->values = values_passed(pool, runner->config, text, values);
    for (size_t i = 0; i < line.environment.count; i++)
        names_append(pool, &program->environment, line.environment.items[i]);
    if (!line.script) {
        program->arguments = line.words;
        return script;
    }
    /* Only a watch can tell a feeder that was cut off, as in `yes | sim`, from a simulator that was. */
    const bool is_watched = program->limits.tracing != TRACE_NOTHING && !*runner->supervisor.obstacle;
    const char *pipe = is_watched ? strchr(line.script, '|') : NULL;
    script.may_cut_off_a_feeder = pipe && !strstr(pipe, "&&");
    program->arguments = text_split(pool, "/bin/bash --norc -e -o pipefail -c", ' ');
    names_append(pool, &program->arguments,
                 pool_format(pool, "%s%s",
                             going_on_after(pool, program->limits.is_status_ok, script.may_cut_off_a_feeder),
                             line.script));
    return script;
}

void script_limit(Pool *pool, const Runner *runner, Script *script, size_t cpu_count, double timeout_s,
                  Attempt attempt) {
    script->timeout_s = timeout_s;
    process_limit(pool, &script->program, runner->topology, cpu_count, timeout_s, attempt);
}

bool script_run(Pool *pool, Runner *runner, Script *script, Sample *sample, Error *error) {
    LaunchResult *result = &script->result;
    FileUse files;
    if (!supervisor_run(pool, &runner->supervisor, &script->program, result, &files, error))
        return false;
    Output *output = script->program.context;
    output_finish(output);
    if (script->is_build) {
        result->end = result->end == LAUNCH_OUTLIVED ? LAUNCH_ENDED : result->end;
        result->culprit.wait_status = 0;
    }
    const int status = WIFEXITED(result->wait_status) ? WEXITSTATUS(result->wait_status) : 0;
    if (script->program.limits.is_status_ok[status] ||
        (status == CUT_OFF_STATUS && script->may_cut_off_a_feeder))
        result->wait_status = 0;
    *sample = process_judge(pool, script->what, &script->program, result, script->timeout_s, output);
    sample->files = files;
    return true;
}
