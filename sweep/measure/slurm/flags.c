#include "measure/slurm/flags.h"

#include "config/template.h"
#include "target/process.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_one_of(const char *word, const char *const *words) {
    for (; *words; words++)
        if (strcasecmp(word, *words) == 0)
            return true;
    return false;
}

/* sbatch takes any unambiguous start of an option's name for the whole. */
static bool is_reserved(const char *name) {
    static const char *const reserved[] = {"array", "chdir",     "output", "error", "parsable", "wait",
                                           "wrap",  "test-only", "quiet",  "help",  "usage",    "version"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (text_after(reserved[i], name))
            return true;
    return false;
}

static const char *flag_name(Pool *pool, const char *key) {
    char *name = pool_copy(pool, key + strspn(key, "-"));
    for (char *at = name; *at; at++)
        *at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
    return name;
}

/* Most switches are a bare flag for yes, and nothing for no. NULL stands for nothing. */
static const char *switch_flag(Pool *pool, const char *name, bool is_on) {
    static const struct {
        const char *name, *on, *off;
    } others[] = {{"requeue", "--requeue", "--no-requeue"},
                  {"no-requeue", "--no-requeue", "--requeue"},
                  {"kill-on-invalid-dep", "--kill-on-invalid-dep=yes", "--kill-on-invalid-dep=no"},
                  {"wait-all-nodes", "--wait-all-nodes=1", "--wait-all-nodes=0"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_equal(others[i].name, name))
            return is_on ? others[i].on : others[i].off;
    return is_on ? pool_format(pool, "--%s", name) : NULL;
}

static const char *flag_of(Pool *pool, const char *name, const char *text, const Values *values) {
    static const char *const yes[] = {"", "yes", "true", "on", NULL};
    static const char *const no[] = {"no", "false", "off", NULL};
    if (is_one_of(text, yes) || is_one_of(text, no))
        return switch_flag(pool, name, is_one_of(text, yes));
    return pool_format(pool, "--%s=%s", name, template_fill(pool, text, values));
}

static void add_defaults(Pool *pool, const Names *given, size_t cpus, Names *flags) {
    if (!names_have(given, "exclusive") && !names_have(flags, "--oversubscribe"))
        names_add(pool, flags, "--exclusive");
    if (!names_have(given, "requeue") && !names_have(given, "no-requeue"))
        names_add(pool, flags, "--no-requeue");
    if (!names_have(given, "job-name"))
        names_add(pool, flags, "--job-name=simsweep");

    /* The target's CPUs are those of all its tasks together. */
    bool has_layout = names_have(given, "cpus-per-task") || names_have(given, "cpus-per-gpu");
    for (size_t i = 0; i < given->count; i++)
        has_layout |= text_after(given->items[i], "ntasks") != NULL;
    if (!has_layout && cpus > 1)
        names_add(pool, flags, pool_format(pool, "--cpus-per-task=%zu", cpus));
}

bool flags_for_point(Pool *pool, const Job *job, const Point *point, Names *flags, Error *error) {
    const Config *config = job->config;
    const Values values = process_values(pool, config, point);
    Names given = {0};
    *flags = (Names){0};
    for (size_t i = 0; i < config->slurm.count; i++) {
        const Setting setting = config->slurm.items[i].setting;
        const char *name = flag_name(pool, config->slurm.items[i].name);
        if (strlen(name) < 2 || name[strspn(name, "abcdefghijklmnopqrstuvwxyz-")] || is_reserved(name))
            return fail_setting(error, config, setting,
                                "found '%s', expected a long option of sbatch that simsweep neither sets nor "
                                "depends on, such as partition or time",
                                name);
        names_add(pool, &given, name);
        const char *flag = flag_of(pool, name, setting.text, &values);
        if (flag)
            names_add(pool, flags, flag);
    }
    add_defaults(pool, &given, job_cpu_count(job, point), flags);
    return true;
}

const char *flags_value(Pool *pool, const Names *flags, const char *name) {
    const char *prefix = pool_format(pool, "--%s=", name);
    for (size_t i = 0; i < flags->count; i++)
        if (text_after(flags->items[i], prefix))
            return text_after(flags->items[i], prefix);
    return NULL;
}

static bool differ_for_the_target(const Job *job, const Point *a, const Point *b) {
    for (size_t i = 0; i < job->passed.count; i++) {
        const char *name = job->passed.items[i];
        const Value *first = values_find(&a->parameters, name);
        const Value *second = values_find(&b->parameters, name);
        const bool differs = text_equal(name, "n")
                                 ? a->nominal_n != b->nominal_n
                                 : first && second && !first->word && first->number != second->number;
        if (differs && !names_have(&job->only_for_slurm, name))
            return true;
    }
    return false;
}

bool flags_check_needless(Pool *pool, const Job *job, const Run *run, Error *error) {
    for (size_t i = 0; job->only_for_slurm.count > 0 && i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        if (sweep->point_count > 1 &&
            !differ_for_the_target(job, sweep->points, &sweep->points[sweep->point_count - 1]))
            return fail_at(error, job->config->file, job->config->slurm.items[0].setting.line,
                           "only [slurm] is given %s, so every point of '%.80s' would be the same here; use "
                           "'simsweep run --slurm', or put it in the command",
                           names_join(pool, &job->only_for_slurm, " and "), sweep->name);
    }
    return true;
}
