#include "target/command/command.h"

#include "base/files.h"
#include "config/command_line.h"
#include "host/capture.h"
#include "host/clock.h"
#include "target/command/readings.h"
#include "target/fingerprint.h"
#include "target/process.h"

typedef struct {
    Target target;
    Pool *pool;
    const Job *job;
    const Topology *topology;
    const char *work_folder;
    Supervisor supervisor;
    Names prepared;       /* the values of each point that setup has run for; the index names its folder */
    const char **digests; /* for each of those, of the files that its command names */
} Command;

static NamedSetting first_own_key(const Config *config) {
    const Setting absent = {0};
    const NamedSetting keys[] = {
        {"setup", config->target.setup},
        {"expect", config->target.expect},
        {"reject", config->target.reject},
        {"clock", config->target.clock},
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
    (void)error;
    *schema = (Schema){.name = config->target.command.text};
    for (size_t i = 0; i < config->timers.count; i++)
        names_add(pool, &schema->systems, config->timers.items[i].name);
    for (size_t i = 0; i < config->probes.count; i++)
        names_add(pool, &schema->probes, config->probes.items[i].name);
    return true;
}

static bool validate(const Config *config, const Point *point, Error *error) {
    Pool pool = {0};
    const Values values = process_values(&pool, config, point);
    Output output;
    const bool ok = readings_open(&pool, config, &values, &output, error);
    readings_close(&output);
    pool_free(&pool);
    return ok;
}

static Program program_for(Pool *pool, const Command *command, const char *text, const Values *values,
                           Output *output) {
    Program program = process_program(pool, command->job->config, command->topology, values, output);
    const CommandLine line = command_line_build(pool, text, values);
    program.arguments = line.arguments;
    for (size_t i = 0; i < line.environment.count; i++)
        names_add(pool, &program.environment, line.environment.items[i]);
    return program;
}

static bool copy_folder(Pool *pool, const char *from, const char *to, Error *error) {
    const CaptureRequest copy = {.arguments =
                                     (const char *[]){"cp", "-a", "--reflink=auto", "--", from, to, NULL}};
    Capture unused;
    return files_remove_tree(to, error) && capture_run(pool, &copy, &unused, error);
}

static bool run_setup(Pool *pool, Command *command, const Values *values, const char *folder, Sample *sample,
                      Error *error) {
    const Config *config = command->job->config;
    Output output = {.pool = pool};
    Program program = program_for(pool, command, config->target.setup.text, values, &output);
    program.folder = folder;
    program.limits.memory_limit_bytes = 0;
    process_limit(pool, &program, command->topology, 0, config->target.setup_timeout.number, PLAIN_ATTEMPT);
    LaunchResult result;
    if (!files_remove_tree(folder, error) || !files_make_folders(folder, error) ||
        !supervisor_run(pool, &command->supervisor, &program, &result, error))
        return false;
    *sample = process_judge(pool, "setup", &program, &result, config->target.setup_timeout.number, &output);
    /* Setup is untimed, so its timeout is no lower bound on anything. */
    if (sample->status == SAMPLE_TIMEOUT)
        process_fail(pool, sample, SAMPLE_FAILED, sample->detail, &(Output){0});
    return true;
}

static size_t index_of_point(Pool *pool, Command *command, const Values *values) {
    Text key = {0};
    for (size_t i = 0; i < values->count; i++)
        text_append(pool, &key,
                    pool_format(pool, "%s=%s\n", values->items[i].name, value_text(pool, &values->items[i])));
    size_t count = command->prepared.count;
    const size_t index = names_add(command->pool, &command->prepared, text_string(&key));
    if (index == count)
        *POOL_APPEND(command->pool, command->digests, count) = NULL;
    return index;
}

/* Each repetition runs at the path where setup ran, in case setup wrote that path into a file. Setup runs
 * again if it wrote outside its folder, and another point's has written over that. A failed setup is left in
 * the sample. */
static bool prepare_folder(Pool *pool, Command *command, size_t index, const Values *values,
                           const char *folder, Sample *sample, Error *error) {
    const char *pristine = pool_format(pool, "%s.setup", folder);
    *sample = sample_blank(SAMPLE_OK);
    if (command->digests[index] && !fingerprint_first_change(pool, command->digests[index]))
        return copy_folder(pool, pristine, folder, error);
    command->digests[index] = NULL;
    return run_setup(pool, command, values, folder, sample, error) &&
           (sample->status != SAMPLE_OK || copy_folder(pool, folder, pristine, error));
}

/* The timer stands for the whole, and bears its share of the time that the process lost. One that counts CPU
 * time, or is longer than the process, is no wall clock, and so lost nothing. */
static void judge_by_clock(Pool *pool, const Job *job, Sample *sample) {
    const char *clock = job->config->target.clock.text;
    if (sample->status == SAMPLE_TIMEOUT)
        process_fail(pool, sample, SAMPLE_TIMEOUT, sample->detail, &(Output){0});
    if (sample->status == SAMPLE_CUT)
        *sample = sample_blank(SAMPLE_CUT);
    if (sample->status != SAMPLE_OK)
        return;
    const double timer_s = values_number(&sample->systems, clock);
    const bool is_wall_clock = timer_s <= sample->seconds && !names_have(&job->cpu_timers, clock);
    sample->process_lost_s = sample->lost_s;
    sample->lost_s = is_wall_clock ? sample->lost_s * timer_s / sample->seconds : 0;
    sample->seconds = timer_s;
}

static bool run_timed(Pool *pool, Command *command, Program *program, const Values *values, Sample *sample,
                      Error *error) {
    const Config *config = command->job->config;
    Output *output = program->context;
    LaunchResult result;
    if (!supervisor_run(pool, &command->supervisor, program, &result, error))
        return false;
    *sample = process_judge(pool, "the command", program, &result, config->target.timeout.number, output);
    const char *complaint =
        sample->status == SAMPLE_OK ? readings_take(pool, config, values, output, sample) : NULL;
    if (result.end == LAUNCH_NOT_STARTED && config->target.setup.text)
        complaint = pool_format(
            pool, "%s; with setup it runs in a fresh folder, so name a file beside the config as {here}/NAME",
            sample->detail);
    if (complaint)
        process_fail(pool, sample, SAMPLE_FAILED, complaint, output);
    if (config->target.clock.text)
        judge_by_clock(pool, command->job, sample);
    return true;
}

static bool run_after_setup(Pool *pool, Command *command, const Point *point, Program *program,
                            const Values *values, Sample *sample, Error *error) {
    const size_t index = index_of_point(pool, command, values);
    program->folder = pool_format(pool, "%s/%zu", command->work_folder, index);
    if (!prepare_folder(pool, command, index, values, program->folder, sample, error))
        return false;
    if (sample->status != SAMPLE_OK)
        return true;
    const FileStamps named = fingerprint_stamp(pool, command->job->config, point, false);
    if (!run_timed(pool, command, program, values, sample, error))
        return false;
    const char *digest = fingerprint_update(pool, command->digests[index], &named);
    if (!text_equal(digest, command->digests[index]))
        command->digests[index] = pool_copy(command->pool, digest);
    /* What a run writes may be large, and is of no use to the next. */
    return files_remove_tree(program->folder, error);
}

static bool take_sample(Target *target, Pool *pool, const Point *point, Attempt attempt, Sample *sample,
                        Error *error) {
    Command *command = (Command *)target;
    const Config *config = command->job->config;
    const Values values = process_values(pool, config, point);
    Output output;
    Program program = program_for(pool, command, config->target.command.text, &values, &output);
    process_limit(pool, &program, command->topology, process_cpu_count(command->job, point),
                  config->target.timeout.number, attempt);
    program.limits.is_watched = true;
    if (!config->target.clock.text)
        program.limits.cut_after_ns = ns_from_seconds(attempt.cut_after_s);

    const bool ok =
        readings_open(pool, config, &values, &output, error) &&
        (config->target.setup.text ? run_after_setup(pool, command, point, &program, &values, sample, error)
                                   : run_timed(pool, command, &program, &values, sample, error));
    readings_close(&output);
    return ok;
}

static void close_command(Target *target) {
    Command *command = (Command *)target;
    supervisor_stop(&command->supervisor);
    Error unused;
    if (command->job->config->target.setup.text)
        files_remove_tree(command->work_folder, &unused);
}

static Target *open_command(Pool *pool, const Job *job, const Topology *topology, const char *work_folder,
                            Error *error) {
    Command *command = pool_alloc(pool, 1, sizeof *command);
    *command = (Command){
        {.sample = take_sample, .close = close_command}, pool, job, topology, .work_folder = work_folder};
    if (job->config->target.setup.text && !files_remove_tree(work_folder, error))
        return NULL;
    return supervisor_start(pool, &command->supervisor, -1, error) ? &command->target : NULL;
}

const TargetKind command_kind = {.key = "command",
                                 .key_offset = offsetof(Config, target.command),
                                 .noun = "a command",
                                 .first_own_key = first_own_key,
                                 .describe = describe,
                                 .validate = validate,
                                 .fingerprint = fingerprint_programs,
                                 .open = open_command};
