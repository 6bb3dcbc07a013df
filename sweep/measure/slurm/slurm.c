#include "measure/slurm/slurm.h"

#include "base/secrets.h"
#include "config/command_line.h"
#include "host/capture.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool is_one_of(const char *word, const char *const *words) {
    for (; *words; words++)
        if (strcasecmp(word, *words) == 0)
            return true;
    return false;
}

static const char *flag_name(Pool *pool, const char *key) {
    char *name = pool_copy(pool, key + strspn(key, "-"));
    for (char *at = name; *at; at++)
        *at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
    return name;
}

bool slurm_flags(Pool *pool, const Config *config, size_t cpus_per_task, Names *flags, Error *error) {
    static const char *const reserved[] = {"array", "chdir", "output",    "error", "parsable",
                                           "wait",  "wrap",  "test-only", NULL};
    static const char *const yes[] = {"", "yes", "true", "on", NULL};
    static const char *const no[] = {"no", "false", "off", NULL};
    Names given = {0};
    *flags = (Names){0};
    for (size_t i = 0; i < config->slurm.count; i++) {
        const Setting setting = config->slurm.items[i].setting;
        const char *name = flag_name(pool, config->slurm.items[i].name);
        if (strlen(name) < 2 || name[strspn(name, "abcdefghijklmnopqrstuvwxyz-")] ||
            is_one_of(name, reserved))
            return fail_setting(
                error, config, setting,
                "found '%s', expected a long option of sbatch that simsweep does not set itself, "
                "such as partition or time",
                name);
        names_add(pool, &given, name);
        if (is_one_of(setting.text, yes))
            names_add(pool, flags, pool_format(pool, "--%s", name));
        else if (!is_one_of(setting.text, no))
            names_add(pool, flags, pool_format(pool, "--%s=%s", name, setting.text));
    }
    if (!names_have(&given, "exclusive") && !names_have(&given, "oversubscribe"))
        names_add(pool, flags, "--exclusive");
    if (!names_have(&given, "requeue"))
        names_add(pool, flags, "--no-requeue");
    if (!names_have(&given, "job-name"))
        names_add(pool, flags, "--job-name=simsweep");
    if (!names_have(&given, "cpus-per-task") && cpus_per_task > 1)
        names_add(pool, flags, pool_format(pool, "--cpus-per-task=%zu", cpus_per_task));
    return true;
}

/* Gives what the command printed, or NULL. */
static const char *ask(Pool *pool, const char *const *start, const Names *rest, const char *input,
                       Error *error) {
    Names arguments = {0};
    for (; *start; start++)
        *POOL_APPEND(pool, arguments.items, arguments.count) = *start;
    for (size_t i = 0; i <= rest->count; i++)
        *POOL_APPEND(pool, arguments.items, arguments.count) = i < rest->count ? rest->items[i] : NULL;

    /* These would hide tasks from squeue or scancel, or make sbatch block. */
    static const char *const unset[] = {"SQUEUE_STATES",
                                        "SQUEUE_PARTITION",
                                        "SQUEUE_NAMES",
                                        "SQUEUE_ACCOUNT",
                                        "SQUEUE_QOS",
                                        "SCANCEL_STATE",
                                        "SCANCEL_NAME",
                                        "SCANCEL_PARTITION",
                                        "SCANCEL_INTERACTIVE",
                                        "SBATCH_WAIT",
                                        NULL};
    /* The stored run has no secrets, so tasks inherit them. */
    Names changes = secrets_assignments(pool);
    for (size_t i = 0; i < COUNT_OF(unset); i++)
        *POOL_APPEND(pool, changes.items, changes.count) = unset[i];
    const CaptureRequest request = {arguments.items, changes.items, input, input ? strlen(input) : 0};
    Capture capture;
    if (capture_run(pool, &request, &capture, error))
        return capture.output;
    if (capture.is_missing)
        error_set(error, STATUS_BROKEN, "cannot find %s; run this on a Slurm cluster's login node",
                  arguments.items[0]);
    return NULL;
}

bool slurm_array_limit(Pool *pool, size_t *limit, Error *error) {
    const char *settings =
        ask(pool, (const char *[]){"scontrol", "show", "config", NULL}, &(Names){0}, NULL, error);
    if (!settings)
        return false;
    const char *line = strstr(settings, "\nMaxArraySize");
    *limit = line && strchr(line, '=') ? strtoul(strchr(line, '=') + 1, NULL, 10) : 0;
    const char *per_job = strcasestr(settings, "max_array_tasks=");
    const size_t most_tasks = per_job ? strtoul(strchr(per_job, '=') + 1, NULL, 10) : SIZE_MAX;
    *limit = most_tasks < *limit ? most_tasks : *limit;
    return *limit > 0 || fail_broken(error, "this cluster allows no job arrays: its MaxArraySize is 0");
}

/* Other refusals may pass, such as nodes that are down for now, so they are left to the real submission. */
bool slurm_try_flags(Pool *pool, const Config *config, const Names *flags, Error *error) {
    Error refusal;
    if (ask(pool, (const char *[]){"sbatch", "--test-only", NULL}, flags, "#!/bin/sh\n", &refusal) ||
        !(strcasestr(refusal.message, "invalid") || strstr(refusal.message, "unrecognized")))
        return true;
    return fail_at(error, config->file, config->slurm.count > 0 ? config->slurm.items[0].setting.line : 0,
                   "[slurm]: %s", refusal.message);
}

/* Slurm reads % in a log's path as the start of a pattern. */
static const char *log_flag(Pool *pool, const char *folder) {
    Text flag = {0};
    for (; *folder; folder++)
        text_append(pool, &flag, *folder == '%' ? "%%" : (char[]){*folder, '\0'});
    return pool_format(pool, "--output=%s/%%A_%%a.log", text_string(&flag));
}

const char *slurm_submit(Pool *pool, const Names *flags, size_t task_count, const char *folder,
                         const Names *command, Error *error) {
    Text script = {0};
    text_append(pool, &script, "#!/bin/sh\nexec");
    for (size_t i = 0; i < command->count; i++)
        text_append(pool, &script, pool_format(pool, " %s", command_line_quote(pool, command->items[i])));
    text_append_char(pool, &script, '\n');
    const char *const start[] = {"sbatch",
                                 "--parsable",
                                 pool_format(pool, "--array=0-%zu", task_count - 1),
                                 pool_format(pool, "--chdir=%s", folder),
                                 log_flag(pool, folder),
                                 NULL};
    const char *answer = ask(pool, start, flags, text_string(&script), error);
    const size_t length = answer ? strspn(answer, "0123456789") : 0;
    if (answer && length == 0)
        error_set(error, STATUS_BROKEN, "sbatch printed '%.200s', expected a job's id", answer);
    return length > 0 ? pool_copy_n(pool, answer, length) : NULL;
}

/* Asking for the user's jobs, not for ids, avoids the error for one that Slurm has forgotten. */
bool slurm_count(Pool *pool, const Names *jobs, QueueCount *count, Error *error) {
    *count = (QueueCount){0};
    if (jobs->count == 0)
        return true;
    const char *const start[] = {"squeue",  "--noheader",     "--all",
                                 "--array", "--format=%F %T", pool_format(pool, "--user=%u", getuid()),
                                 NULL};
    const char *answer = ask(pool, start, &(Names){0}, NULL, error);
    if (!answer)
        return false;
    const Names lines = text_split(pool, answer, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        const Names fields = text_split(pool, lines.items[i], ' ');
        if (fields.count == 2 && names_have(jobs, fields.items[0]))
            ++*(text_equal(fields.items[1], "PENDING") ? &count->waiting : &count->running);
    }
    return true;
}

bool slurm_cancel(Pool *pool, const Names *jobs, Error *error) {
    return jobs->count == 0 || ask(pool, (const char *[]){"scancel", "--quiet", NULL}, jobs, NULL, error);
}
