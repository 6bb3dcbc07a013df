#include "target/process.h"

#include "base/number.h"
#include "base/secrets.h"
#include "base/units.h"
#include "config/template.h"
#include "host/clock.h"

#include <math.h>
#include <signal.h>
#include <simsweep/plugin.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

Values process_values(Pool *pool, const Config *config, const Point *point) {
    Values values = {0};
    for (size_t i = 0; i < point->parameters.count; i++) {
        Value value = point->parameters.items[i];
        value.word = value.word ? secrets_unmask(pool, value.word) : NULL;
        *POOL_APPEND(pool, values.items, values.count) = value;
    }
    values_set(pool, &values, (Value){.name = "n", .number = point->nominal_n});
    if (point->seeds.names.count > 0)
        values_set(pool, &values,
                   (Value){.name = SEED,
                           .number = number_of_text(point->seed ? point->seed : *point->seeds.names.items)});
    values_set(pool, &values, (Value){.name = "here", .word = config->folder});
    return values;
}

Program process_program(Pool *pool, const Config *config, const Topology *topology, const Values *values,
                        Output *output) {
    const double memory_limit = config->target.memory_limit.number;
    Program program = {
        .folder = config->folder,
        .guarded = config->guarded,
        .limits = {.timeout_ns = NEVER_NS,
                   .cut_after_ns = NEVER_NS,
                   .memory_limit_bytes = memory_limit < 0x1p63 ? (uint64_t)memory_limit : 0,
                   .tracing = config->target.watch.number == 0 ? TRACE_NOTHING : TRACE_PROCESSES,
                   .is_memory_claimed = config->budget.memory.text != NULL,
                   .cpus = topology->allowed},
        .on_output = output_take,
        .context = output};
    for (size_t i = 0; i < config->inherited.count; i++)
        names_append(pool, &program.environment, config->inherited.items[i]);
    for (size_t i = 0; i < config->environment.count; i++) {
        const NamedSetting *variable = &config->environment.items[i];
        names_add(
            pool, &program.environment,
            pool_format(pool, "%s=%s", variable->name, template_fill(pool, variable->setting.text, values)));
    }
    return program;
}

/* NULL if the program has no such variable. `assigning` is NAME=. */
static const char *variable_of(Pool *pool, const Program *program, const char *assigning) {
    const char *name = text_trim(pool, assigning, strlen(assigning) - 1);
    const char *value = getenv(name);
    for (size_t i = 0; i < program->environment.count; i++) {
        const char *change = program->environment.items[i];
        if (text_after(change, assigning) || text_equal(change, name))
            value = text_after(change, assigning);
    }
    return value;
}

static void add_default(Pool *pool, Program *program, const char *assignment) {
    if (!variable_of(pool, program, text_trim(pool, assignment, strcspn(assignment, "=") + 1)))
        names_add(pool, &program->environment, assignment);
}

/* On a busy machine, threads and ranks spin while they wait for one that is queued. That would pass for the
 * target's own CPU time, so they are told to give way instead, unless the user has chosen. */
static void forbid_spinning(Pool *pool, Program *program) {
    add_default(pool, program, "OMP_WAIT_POLICY=passive");
    add_default(pool, program, "OMPI_MCA_mpi_yield_when_idle=1");
}

static void add_prefix(Pool *pool, Program *program, const char *prefix) {
    const char *own = variable_of(pool, program, text_trim(pool, prefix, strcspn(prefix, "=") + 1));
    names_append(pool, &program->environment,
                 own && *own ? pool_format(pool, "%s%s", prefix, own)
                             : text_trim(pool, prefix, strlen(prefix) - 1));
}

static void wrap(Pool *pool, Program *program, const Wrapper *wrapper) {
    const Names own = program->arguments;
    Names *all = &program->arguments;
    *all = (Names){0};
    for (size_t i = 0; i < wrapper->arguments.count; i++)
        names_append(pool, all, wrapper->arguments.items[i]);
    for (size_t i = 0; i < own.count; i++)
        names_append(pool, all, own.items[i]);
    for (size_t i = 0; i < wrapper->environment.count; i++)
        names_add(pool, &program->environment, wrapper->environment.items[i]);
    for (size_t i = 0; i < wrapper->defaults.count; i++)
        add_default(pool, program, wrapper->defaults.items[i]);
    for (size_t i = 0; i < wrapper->prefixes.count; i++)
        add_prefix(pool, program, wrapper->prefixes.items[i]);
}

void process_limit(Pool *pool, Program *program, const Topology *topology, size_t cpu_count, double timeout_s,
                   Attempt attempt) {
    program->limits.timeout_ns = ns_from_seconds(fmin(timeout_s, attempt.time_limit_s));
    program->limits.most_resident_bytes = attempt.most_bytes < 0x1p63 ? (int64_t)attempt.most_bytes : 0;
    if (attempt.watches_files && program->limits.tracing != TRACE_NOTHING)
        program->limits.tracing = TRACE_FILES;
    if (attempt.wrapper)
        wrap(pool, program, attempt.wrapper);
    if (attempt.is_contended)
        forbid_spinning(pool, program);
    program->limits.is_pinned = cpu_count > 0;
    if (cpu_count > 0)
        program->limits.cpus = topology_choose(topology, cpu_count, attempt.cpu_turn);
}

void process_fail(Pool *pool, Sample *sample, SampleStatus status, const char *reason, const Output *output) {
    const FileUse files = sample->files;
    *sample = sample_blank(status);
    sample->files = files;
    const char *detail = pool_format(pool, "%s%s", reason, output_tails(pool, output));
    sample->detail = text_printable(pool, detail, strlen(detail));
}

static bool complains_of_memory(Pool *pool, const Output *output) {
    static const char *const complaints[] = {
        "bad_alloc",         "out of memory",      "cannot allocate",      "MemoryError",
        "memory exhausted",  "failed to allocate", "memory allocation of", "memory allocation failed",
        "unable to allocate"};
    const char *tails = output_tails(pool, output);
    for (size_t i = 0; i < COUNT_OF(complaints); i++)
        if (strcasestr(tails, complaints[i]))
            return true;
    return false;
}

static const char *advice_on(Pool *pool, const LaunchResult *result, int status) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
        return ": what reads its output stopped early, so give the pipe a file instead, or set ok_status = "
               "141";
    return WIFEXITED(status) && result->wait_status == 0
               ? pool_format(pool, "; if that is no failure, set ok_status = %d in [target]",
                             WEXITSTATUS(status))
               : "";
}

static void judge_exit(Pool *pool, const char *what, const Program *program, const LaunchResult *result,
                       const Output *output, Sample *sample) {
    const Ending *named = result->culprit.wait_status ? &result->culprit : &result->cause;
    const int status = named->wait_status ? named->wait_status : result->wait_status;
    if (named->wait_status && !named->is_root)
        what = pool_format(pool, "'%s' in %s",
                           span_text(pool, (Span){named->command, strlen(named->command)}), what);
    const char *how = WIFSIGNALED(status) ? pool_format(pool, "was killed by signal %d (%s)",
                                                        WTERMSIG(status), strsignal(WTERMSIG(status)))
                                          : pool_format(pool, "exited with status %d", WEXITSTATUS(status));
    /* SIGKILL is how the kernel ends a process when memory runs out. */
    const bool was_killed = WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL
                                                : WEXITSTATUS(status) == SHELL_SIGNAL_BASE + SIGKILL;
    const bool is_memory = was_killed || complains_of_memory(pool, output);
    /* A runtime such as Java's reserves far more than it uses, and words its complaint in its own way. */
    const double limit = (double)program->limits.memory_limit_bytes;
    const char *under =
        limit > 0 ? pool_format(pool, " under memory_limit = %s, which counts reserved address space too",
                                units_bytes(limit).text)
                  : "";
    process_fail(pool, sample, is_memory ? SAMPLE_OUT_OF_MEMORY : SAMPLE_FAILED,
                 pool_format(pool, "%s %s%s%s", what, how,
                             is_memory ? ", most likely out of memory" : advice_on(pool, result, status),
                             under),
                 output);
}

Sample process_judge(Pool *pool, const char *what, const Program *program, const LaunchResult *result,
                     double timeout_s, const Output *output) {
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = seconds_from_ns(result->wall_ns);
    sample.lost_s = contention_seconds(result->loss.most_ns);
    sample.surely_lost_s = seconds_from_ns(result->loss.least_ns);
    if (result->end == LAUNCH_UNTRACEABLE || result->end == LAUNCH_REFUSED) {
        process_fail(
            pool, &sample, SAMPLE_FAILED,
            pool_format(pool, "%s was ended before it %s", what,
                        result->end == LAUNCH_REFUSED ? "overwrote another build's file" : "met the watch"),
            output);
    } else if (result->end == LAUNCH_TOO_LARGE || result->end == LAUNCH_CROWDING) {
        process_fail(pool, &sample, SAMPLE_NO_ROOM,
                     pool_format(pool, "%s was stopped at %s, %s", what,
                                 units_bytes((double)result->max_rss_bytes).text,
                                 result->end == LAUNCH_TOO_LARGE ? "past its budget"
                                                                 : "before it filled this machine's memory"),
                     &(Output){0});
        sample.max_rss_bytes = (double)result->max_rss_bytes;
    } else if (result->end == LAUNCH_NOT_STARTED) {
        process_fail(pool, &sample, SAMPLE_FAILED,
                     pool_format(pool, "cannot run '%s' in %s: %s", program->arguments.items[0],
                                 program->folder, strerror(result->start_errno)),
                     output);
    } else if (result->end == LAUNCH_TIMED_OUT && result->wall_ns >= ns_from_seconds(timeout_s)) {
        Sample described = sample;
        process_fail(
            pool, &described, SAMPLE_TIMEOUT,
            pool_format(pool, "%s was still running at its timeout of %s", what, units_time(timeout_s).text),
            output);
        sample.status = SAMPLE_TIMEOUT;
        sample.seconds =
            timeout_s; /* not the moment after, which would be beyond a budget of the same length */
        sample.lost_s = sample.lost_s > timeout_s ? timeout_s : sample.lost_s;
        sample.surely_lost_s = fmin(sample.surely_lost_s, timeout_s);
        sample.detail = described.detail;
    } else if (result->end == LAUNCH_TIMED_OUT || result->end == LAUNCH_CUT) {
        sample.status = SAMPLE_CUT;
    } else if (result->wait_status != 0 || result->culprit.wait_status != 0) {
        judge_exit(pool, what, program, result, output, &sample);
    } else if (result->end == LAUNCH_OUTLIVED) {
        process_fail(pool, &sample, SAMPLE_FAILED,
                     pool_format(pool,
                                 "%s left a process running, whose work went untimed and which has been "
                                 "ended; make it wait for its children",
                                 what),
                     output);
    } else if (!result->has_remote_tasks) {
        sample.cpu_s = seconds_from_ns(result->cpu_ns);
        sample.max_rss_bytes = (double)result->max_rss_bytes;
        sample.disk_read_bytes = (double)result->disk_read_bytes;
    }
    return sample;
}
