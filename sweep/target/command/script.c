#include "target/command/script.h"

#include "config/shell/checks.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

bool script_check(Pool *pool, const Config *config, Setting setting, Error *error) {
    const char *refusal = setting.text ? command_line_build(pool, setting.text, &(Values){0}).refusal : NULL;
    return !refusal || fail_setting(error, config, setting, "%s", refusal);
}

Script script_prepare(Pool *pool, const Runner *runner, const char *what, const char *text,
                      const Values *values, Output *output) {
    const CommandLine line = command_line_build(pool, text, values);
    Script script = {what, process_program(pool, runner->config, runner->topology, values, output),
                     line.parts, .failed_part = NOT_FOUND};
    script.program.arguments = line.arguments;
    for (size_t i = 0; i < line.environment.count; i++)
        names_add(pool, &script.program.environment, line.environment.items[i]);
    return script;
}

void script_limit(Pool *pool, const Runner *runner, Script *script, size_t cpu_count, double timeout_s,
                  Attempt attempt) {
    script->timeout_s = timeout_s;
    process_limit(pool, &script->program, runner->topology, cpu_count, timeout_s, attempt);
}

static bool note_failure(void *context, const Match *match) {
    Script *script = context;
    const size_t part = strtoul(match->name.start, NULL, 10);
    script->failed_part = part < script->parts.count ? part : NOT_FOUND;
    script->failed_status = (int)(strtoul(match->value.start, NULL, 10) & 0xFF);
    return script->failed_part == NOT_FOUND;
}

/* They mean nothing to the user, who is shown the end of stderr. */
static void remove_check_lines(Text *text) {
    char *kept = text->bytes;
    for (const char *at = text->bytes, *end = at + text->length; at < end;) {
        if (text_after(at, SHELL_FAILURE_START))
            at += strcspn(at, "\n") + 1;
        else
            *kept++ = *at++;
    }
    *kept = '\0';
    text->length = (size_t)(kept - text->bytes);
}

static void blame_part(Pool *pool, Script *script, const Output *output, Sample *sample) {
    const char *typed = script->parts.items[script->failed_part];
    const char *part = span_text(pool, (Span){typed, strlen(typed)});
    const int status = script->failed_status;
    const int signal = status - SHELL_SIGNAL_BASE;
    const bool was_signalled = signal > 0 && signal < SIGRTMIN;
    LaunchResult result = script->result;
    result.wait_status = was_signalled ? W_EXITCODE(0, signal) : W_EXITCODE(status, 0);
    *sample = process_judge(pool, pool_format(pool, "'%s' in %s", part, script->what), &script->program,
                            &result, script->timeout_s, &(Output){0});
    const char *advice =
        signal == SIGPIPE
            ? ": what reads its output stopped early, so write that to a file and read it afterwards"
            : "";
    if (script->result.wait_status == 0 && (!was_signalled || signal == SIGPIPE))
        advice = pool_format(pool, "%s; if that is no failure, write { %s || [ $? = %d ]; }", advice, part,
                             status);
    const char *reason = pool_format(pool, "%s%s", sample->detail, advice);
    /* The output may show that memory ran out. */
    const SampleStatus kind =
        process_judge(pool, "", &script->program, &result, script->timeout_s, output).status;
    process_fail(pool, sample, kind, reason, output);
}

bool script_run(Pool *pool, Runner *runner, Script *script, Sample *sample, Error *error) {
    Output *output = script->program.context;
    const Listener failures = {note_failure, script, .ignores_stdout = true};
    if ((script->parts.count > 0 && !output_listen(output, SHELL_FAILURE_PATTERN, true, failures, error)) ||
        !supervisor_run(pool, &runner->supervisor, &script->program, &script->result, error))
        return false;
    output_finish(output);
    if (script->failed_part != NOT_FOUND)
        remove_check_lines(&output->streams[1]);
    if (script->may_leave_processes && script->result.end == LAUNCH_OUTLIVED)
        script->result.end = LAUNCH_ENDED;
    const bool has_ended = script->result.end == LAUNCH_ENDED || script->result.end == LAUNCH_OUTLIVED;
    if (has_ended && script->failed_part != NOT_FOUND)
        blame_part(pool, script, output, sample);
    else
        *sample =
            process_judge(pool, script->what, &script->program, &script->result, script->timeout_s, output);
    return true;
}
