#include "measure/slurm/slurm.h"

#include "base/secrets.h"
#include "config/command_line.h"
#include "host/capture.h"
#include "measure/slurm/flags.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DIGITS "0123456789"

/* sbatch has no exit status for these. Any other command only asks, and can safely be run again. */
static SlurmReply reply_of(const char *program, const char *complaint) {
    static const struct {
        const char *words;
        SlurmReply reply;
    } signs[] = {{"MaxSubmit", SLURM_FULL},           {"job submit limit", SLURM_FULL},
                 {"timed out", SLURM_SILENT},         {"Zero Bytes", SLURM_SILENT},
                 {"Unable to contact", SLURM_SILENT}, {"connection", SLURM_SILENT}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcasestr(complaint, signs[i].words))
            return signs[i].reply;
    return text_equal(program, "sbatch") ? SLURM_REFUSED : SLURM_SILENT;
}

/* The answer is what the command printed. */
static SlurmReply ask(Pool *pool, const char *const *start, const Names *rest, const char *input,
                      const char **answer, Error *error) {
    Names arguments = {0};
    for (; *start; start++)
        names_append(pool, &arguments, *start);
    for (size_t i = 0; i <= rest->count; i++)
        *POOL_APPEND(pool, arguments.items, arguments.count) = i < rest->count ? rest->items[i] : NULL;

    /* The stored run has no secrets, so tasks inherit them. */
    Names changes = secrets_assignments(pool);
    /* These would hide tasks from squeue or scancel, or make sbatch block. */
    for (char **variable = environ; *variable; variable++)
        if (text_after(*variable, "SQUEUE_") || text_after(*variable, "SCANCEL_") ||
            text_after(*variable, "SBATCH_WAIT="))
            names_append(pool, &changes, pool_copy_n(pool, *variable, strcspn(*variable, "=")));
    *POOL_APPEND(pool, changes.items, changes.count) = NULL;
    const CaptureRequest request = {arguments.items, changes.items, input, input ? strlen(input) : 0};
    Capture capture;
    const bool ok = capture_run(pool, &request, &capture, error);
    *answer = capture.output;
    if (ok)
        return SLURM_DONE;
    if (!capture.is_missing)
        return reply_of(arguments.items[0], error->message);
    error_set(error, STATUS_BROKEN, "cannot find %s; run this on a Slurm cluster's login node",
              arguments.items[0]);
    return SLURM_REFUSED;
}

/* The clusters that sbatch may send a job to; "" is the local one. */
static Names clusters_for(Pool *pool, const Names *flags) {
    const char *list = flags_value(pool, flags, "clusters");
    list = list ? list : getenv("SBATCH_CLUSTERS");
    return text_split(pool, list ? list : "", ',');
}

static Names flags_to_reach(Pool *pool, const char *cluster) {
    Names flags = {0};
    if (*cluster)
        names_add(pool, &flags, pool_format(pool, "--clusters=%s", cluster));
    return flags;
}

bool slurm_array_limit(Pool *pool, const Names *flags, size_t *limit, Error *error) {
    const char *cluster = clusters_for(pool, flags).items[0];
    Names words = flags_to_reach(pool, text_equal(cluster, "all") ? "" : cluster);
    names_add(pool, &words, "show");
    names_add(pool, &words, "config");
    const char *settings;
    if (ask(pool, (const char *[]){"scontrol", NULL}, &words, NULL, &settings, error) != SLURM_DONE)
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
    const char *answer;
    if (ask(pool, (const char *[]){"sbatch", "--test-only", NULL}, flags, "#!/bin/sh\n", &answer, &refusal) !=
            SLURM_REFUSED ||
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

bool slurm_is_job(const char *text) {
    const size_t length = strspn(text, DIGITS);
    return length > 0 && (!text[length] || (text[length] == ';' && text[length + 1]));
}

SlurmReply slurm_submit(Pool *pool, const JobArray *array, const char **job, Error *error) {
    /* Some versions of srun do not take the job's CPUs for each task unless they are told. */
    Text script = {0};
    text_append(pool, &script,
                "#!/bin/sh\n"
                "[ -z \"$SLURM_CPUS_PER_TASK\" ] || export SRUN_CPUS_PER_TASK=\"$SLURM_CPUS_PER_TASK\"\n"
                "exec");
    for (size_t i = 0; i < array->command.count; i++)
        text_append(pool, &script,
                    pool_format(pool, " %s", command_line_quote(pool, array->command.items[i])));
    text_append_char(pool, &script, '\n');
    const char *const start[] = {"sbatch",
                                 "--parsable",
                                 pool_format(pool, "--array=0-%zu", array->task_count - 1),
                                 pool_format(pool, "--chdir=%s", array->folder),
                                 log_flag(pool, array->folder),
                                 NULL};
    const char *answer;
    const SlurmReply reply = ask(pool, start, &array->flags, text_string(&script), &answer, error);
    if (reply != SLURM_DONE)
        return reply;
    /* A site's wrapper may print more. */
    const Names lines = text_split(pool, answer, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        *job = lines.items[i];
        if (slurm_is_job(*job))
            return SLURM_DONE;
    }
    error_set(error, STATUS_BROKEN, "sbatch printed '%.200s', expected a job's id", answer);
    return SLURM_REFUSED;
}

/* One line of squeue: a task's job, and what `field` says of it. */
typedef struct {
    const char *job;
    const char *value;
} Listing;

typedef struct {
    Listing *items;
    size_t count;
} Listings;

/* Asking for the user's jobs, not for ids, avoids the error for one that Slurm has forgotten. */
static SlurmReply list_tasks(Pool *pool, const Names *clusters, const char *field, const char *name,
                             Listings *listings, Error *error) {
    const char *const start[] = {"squeue",
                                 "--noheader",
                                 "--all",
                                 "--array",
                                 "--states=all",
                                 pool_format(pool, "--format=%%F %s", field),
                                 pool_format(pool, "--user=%u", getuid()),
                                 name ? pool_format(pool, "--name=%s", name) : NULL,
                                 NULL};
    for (size_t i = 0; i < clusters->count; i++) {
        const char *cluster = clusters->items[i];
        const Names flags = flags_to_reach(pool, cluster);
        const char *answer;
        const SlurmReply reply = ask(pool, start, &flags, NULL, &answer, error);
        if (reply != SLURM_DONE)
            return reply;
        const Names lines = text_split(pool, answer, '\n');
        for (size_t j = 0; j < lines.count; j++) {
            const char *line = lines.items[j];
            const size_t length = strspn(line, DIGITS);
            if (length > 0 && line[length] == ' ')
                *POOL_APPEND(pool, listings->items, listings->count) =
                    (Listing){pool_format(pool, "%.*s%s%s", (int)length, line, *cluster ? ";" : "", cluster),
                              line + length + 1};
        }
    }
    return SLURM_DONE;
}

SlurmReply slurm_find(Pool *pool, const JobArray *array, const Names *known, const char **job, Error *error) {
    const Names clusters = clusters_for(pool, &array->flags);
    Listings tasks = {0};
    const SlurmReply reply =
        list_tasks(pool, &clusters, "%Z", flags_value(pool, &array->flags, "job-name"), &tasks, error);
    *job = NULL;
    for (size_t i = 0; i < tasks.count; i++)
        if (text_equal(tasks.items[i].value, array->folder) && !names_have(known, tasks.items[i].job))
            *job = tasks.items[i].job;
    return reply;
}

static const char *cluster_of(const char *job) {
    return strchr(job, ';') ? strchr(job, ';') + 1 : "";
}

static Names clusters_of(Pool *pool, const Names *jobs) {
    Names clusters = {0};
    for (size_t i = 0; i < jobs->count; i++)
        names_add(pool, &clusters, cluster_of(jobs->items[i]));
    return clusters;
}

SlurmReply slurm_count(Pool *pool, const Names *jobs, QueueCount *count, Error *error) {
    const char *bad_ends[] = {"CANCELLED", "FAILED",        "TIMEOUT",   "NODE_FAIL", "PREEMPTED",
                              "DEADLINE",  "OUT_OF_MEMORY", "BOOT_FAIL", "REVOKED"};
    const Names clusters = clusters_of(pool, jobs);
    Listings tasks = {0};
    const SlurmReply reply = list_tasks(pool, &clusters, "%T", NULL, &tasks, error);
    *count = (QueueCount){0};
    for (size_t i = 0; i < tasks.count; i++) {
        const char *state = tasks.items[i].value;
        if (!names_have(jobs, tasks.items[i].job) || text_equal(state, "COMPLETED"))
            continue;
        if (names_have(&(Names){bad_ends, COUNT_OF(bad_ends)}, state))
            count->lost++;
        else
            ++*(text_equal(state, "PENDING") ? &count->waiting : &count->running);
    }
    return reply;
}

bool slurm_cancel(Pool *pool, const Names *jobs, Error *error) {
    const Names clusters = clusters_of(pool, jobs);
    for (size_t i = 0; i < clusters.count; i++) {
        Names words = flags_to_reach(pool, clusters.items[i]);
        for (size_t j = 0; j < jobs->count; j++)
            if (text_equal(cluster_of(jobs->items[j]), clusters.items[i]))
                names_add(pool, &words, pool_copy_n(pool, jobs->items[j], strspn(jobs->items[j], DIGITS)));
        const char *answer;
        if (ask(pool, (const char *[]){"scancel", "--quiet", NULL}, &words, NULL, &answer, error) !=
            SLURM_DONE)
            return false;
    }
    return true;
}
