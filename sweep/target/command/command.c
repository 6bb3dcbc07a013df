#include "target/command/command.h"

#include "base/files.h"
#include "host/clock.h"
#include "target/command/readings.h"
#include "target/command/setup.h"
#include "target/fingerprint.h"

typedef struct {
    Target target;
    const Job *job;
    Runner runner;
    Setup setup;
} Command;

static NamedSetting first_own_key(const Config *config) {
    const Setting absent = {0};
    const NamedSetting keys[] = {
        {"setup", config->target.setup},
        {"expect", config->target.expect},
        {"reject", config->target.reject},
        {"ok_status", config->target.ok_status},
        {"clock", config->target.clock},
        {"repeated", config->target.repeated},
        {"warmup_ticks", config->measure.warmup_ticks},
        {"cpu_timers", config->target.cpu_timers},
        {"settings", config->target.settings},
        {"[timers]", config->timers.count ? config->timers.items[0].setting : absent},
        {"[probes]", config->probes.count ? config->probes.items[0].setting : absent},
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(keys) && !keys[i].setting.text)
        i++;
    return keys[i];
}

static bool describe(Pool *pool, const Config *config, Schema *schema, Error *error) {
    *schema = (Schema){.name = config->target.command.text};
    for (size_t i = 0; i < config->probes.count; i++)
        names_add(pool, &schema->probes, config->probes.items[i].name);
    return timers_describe(pool, config, schema, error);
}

static bool validate(const Config *config, const Point *point, Error *error) {
    Pool pool = {0};
    const Values values = process_values(&pool, config, point);
    Readings readings;
    const bool ok = readings_open(&pool, config, &values, &readings, error);
    output_close(&readings.output);
    pool_free(&pool);
    return ok;
}

static bool is_timed_by_itself(const Job *job) {
    return job->config->target.clock.text || job->schema->is_per_tick;
}

/* Its own timers stand for the whole, and bear their share of the time that the process lost. One that counts
 * CPU time, or is longer than the process, is no wall clock, and so lost nothing. */
static void judge_by_timers(const Job *job, const char *clock, double whole_s, Sample *sample) {
    bool is_cpu_time = !clock || names_have(&job->cpu_timers, clock);
    for (size_t i = 0; !clock && i < sample->systems.count; i++)
        is_cpu_time &= names_have(&job->cpu_timers, sample->systems.items[i].name);
    const double ticks = job->schema->is_per_tick ? sample->ticks : 1;
    const bool is_wall_clock = whole_s <= sample->seconds && !is_cpu_time;
    sample->process_lost_s = sample->lost_s / ticks;
    sample->lost_s = is_wall_clock ? sample->process_lost_s * whole_s / sample->seconds : 0;
    sample->surely_lost_s =
        is_wall_clock ? fmax(0, sample->surely_lost_s - (sample->seconds - whole_s)) / ticks : 0;
    sample->seconds = whole_s / ticks;
    for (size_t i = 0; i < sample->systems.count; i++)
        sample->systems.items[i].number /= ticks;
    /* The process's CPU time includes its start-up, which a tick does not. */
    if (job->schema->is_per_tick)
        sample->cpu_s = NAN;
}

static void read_output(Pool *pool, const Job *job, Readings *readings, const Values *values,
                        Sample *sample) {
    double whole_s;
    const char *complaint = readings_take(readings, values, sample, &whole_s);
    if (complaint) {
        process_fail(pool, sample, SAMPLE_FAILED, complaint, &readings->output);
        return;
    }
    if (is_timed_by_itself(job))
        judge_by_timers(job, readings->timers.clock, whole_s, sample);
    const bool is_sum_of_systems = job->schema->is_per_tick && !readings->timers.clock;
    if (is_sum_of_systems && sample->systems.count == 1)
        sample->systems = (Values){0};
    if (!is_sum_of_systems && sample->systems.count > 0)
        sample_add_other(pool, sample);
}

static bool run_timed(Pool *pool, Command *command, Script *script, Readings *readings, const Values *values,
                      Sample *sample, Error *error) {
    const Job *job = command->job;
    if (!script_run(pool, &command->runner, script, sample, error))
        return false;
    /* How long the process had run says nothing of what its timers would have shown. */
    if (is_timed_by_itself(job) && sample->status == SAMPLE_TIMEOUT)
        process_fail(pool, sample, SAMPLE_TIMEOUT, sample->detail, &(Output){0});
    else if (is_timed_by_itself(job) && sample->status == SAMPLE_CUT)
        sample->seconds = sample->lost_s = sample->surely_lost_s = NAN;
    else if (sample->status == SAMPLE_OK)
        read_output(pool, job, readings, values, sample);
    else if (script->result.end == LAUNCH_NOT_STARTED && job->config->target.setup.text)
        sample->detail = pool_format(
            pool, "%s; with setup it runs in a fresh folder, so name a file beside the config as {here}/NAME",
            sample->detail);
    return true;
}

static bool run_after_setup(Pool *pool, Command *command, Script *script, Readings *readings,
                            const Values *values, Sample *sample, Error *error) {
    if (!setup_prepare(pool, &command->setup, &command->runner, values, &script->program.folder, sample,
                       error))
        return false;
    FileUse files = sample->files;
    if (sample->status == SAMPLE_OK) {
        if (!run_timed(pool, command, script, readings, values, sample, error))
            return false;
        file_use_leave_out(&sample->files, command->setup.work_folder);
        for (size_t i = 0; i < files.written.count; i++)
            paths_leave_out(&sample->files.read, files.written.items[i]);
        file_use_merge(pool, &sample->files, &files);
    }
    /* What a run writes may be large, and is of no use to the next. */
    return files_remove_tree(script->program.folder, error);
}

static bool run_once(Command *command, Pool *pool, const Point *point, Attempt attempt, Sample *sample,
                     Error *error) {
    const Job *job = command->job;
    const Config *config = job->config;
    const Values values = process_values(pool, config, point);
    Readings readings;
    Script script = script_prepare(pool, &command->runner, "the command", config->target.command.text,
                                   &values, &readings.output);
    script_limit(pool, &command->runner, &script, job_cpu_count(job, point), config->target.timeout.number,
                 attempt);
    script.program.limits.is_looked_at = true;
    if (!is_timed_by_itself(job))
        script.program.limits.cut_after_ns = ns_from_seconds(attempt.cut_after_s);

    const bool ok = readings_open(pool, config, &values, &readings, error) &&
                    (config->target.setup.text ? run_after_setup : run_timed)(
                        pool, command, &script, &readings, &values, sample, error);
    output_close(&readings.output);
    return ok;
}

/* A job that turns out not to work under the watch starts again without it. */
static bool take_sample(Target *target, Pool *pool, const Point *point, Attempt attempt, Sample *sample,
                        Error *error) {
    Command *command = (Command *)target;
    const char *obstacle = command->runner.supervisor.obstacle;
    const bool was_watching = !*obstacle;
    return run_once(command, pool, point, attempt, sample, error) &&
           (!was_watching || !*obstacle || run_once(command, pool, point, attempt, sample, error));
}

static void close_command(Target *target) {
    Command *command = (Command *)target;
    supervisor_stop(&command->runner.supervisor);
    Error unused;
    if (command->job->config->target.setup.text)
        files_remove_tree(command->setup.work_folder, &unused);
}

static Target *open_command(Pool *pool, const Job *job, const Topology *topology, const char *work_folder,
                            Error *error) {
    Command *command = pool_alloc(pool, 1, sizeof *command);
    *command = (Command){{.sample = take_sample, .close = close_command},
                         job,
                         {job->config, .topology = topology},
                         {pool, .work_folder = work_folder}};
    if (job->config->target.setup.text && !files_remove_tree(work_folder, error))
        return NULL;
    return supervisor_start(pool, &command->runner.supervisor, -1, error) ? &command->target : NULL;
}

const TargetKind command_kind = {.key = "command",
                                 .key_offset = offsetof(Config, target.command),
                                 .noun = "a command",
                                 .first_own_key = first_own_key,
                                 .describe = describe,
                                 .validate = validate,
                                 .fingerprint = fingerprint_programs,
                                 .open = open_command};
