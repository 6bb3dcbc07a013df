#include "measure/versus/builds.h"

#include "base/files.h"
#include "config/scales.h"
#include "host/interrupt.h"
#include "measure/progress.h"
#include "measure/versus/sides.h"
#include "plan/plan.h"

#include <string.h>

/* Time enough for a job to load its program. */
static const double trial_s = 10;

bool builds_open(Pool *pool, const Config *config, Builds *builds, Error *error) {
    *builds = (Builds){.config = *config};
    builds->config.home = config->folder;
    git_forget_caller();
    interrupt_catch(true);
    if (!git_open(pool, config->folder, &builds->repository, error) ||
        !temporary_folder_open(pool, &builds->temporary, error))
        return false;
    builds->sizes_folder = files_join(pool, builds->temporary.folder, "sizes");
    return loans_find(pool, config, &builds->repository, builds->temporary.folder, &builds->loans, error);
}

static const char *trial_folder(Pool *pool, const Builds *builds) {
    return files_join(pool, builds->temporary.folder, "trial");
}

bool builds_share(Pool *pool, Builds *builds, const Config *config, Error *error) {
    builds->is_shared = true;
    builds->config = *config;
    builds->config.home = config->folder;
    return files_remove_tree(builds->sizes_folder, error) &&
           files_remove_tree(trial_folder(pool, builds), error);
}

const char *builds_failure_in(Pool *pool, const Run *run) {
    FOR_EACH (const Sweep, sweep, run->results.sweeps, run->results.sweep_count)
        FOR_EACH (const Point, point, sweep->points, sweep->point_count)
            if (point->failed_count + point->cut_count > 0)
                return pool_format(pool, "at n = %s, %s", units_count(point->n).text,
                                   point->detail ? point->detail : "a run was stopped unfinished");
    return NULL;
}

static Experiment *timed_experiment(Pool *pool, const Build *build) {
    Experiment *experiment = pool_alloc(pool, 1, sizeof *experiment);
    experiment->config = build->config;
    experiment->config.measure.metric.text = NULL;
    experiment->config.measure.repetitions = (Setting){"1", .number = 1};
    return experiment;
}

static bool climb(Pool *pool, const Build *build, const char *folder, Run *run, Error *error) {
    Experiment *experiment = timed_experiment(pool, build);
    bool ok = files_remove_tree(folder, error) && experiment_plan(pool, experiment, RUN_SWEEP, error);
    if (ok)
        experiment_plan_climb(pool, experiment, false);
    ok = ok && experiment_create(pool, experiment, folder, error) && experiment_measure(experiment, error);
    experiment_close(experiment);
    *run = experiment->run;
    return ok;
}

static const char *sizes_measured(Pool *pool, const Run *run, const char *name) {
    Names sizes = {0};
    FOR_EACH (const Sweep, sweep, run->results.sweeps, run->results.sweep_count)
        for (size_t i = 0; text_equal(sweep->name, name) && i < sweep->point_count; i++)
            if (sweep->points[i].total.count > 0)
                names_append(pool, &sizes, pool_format(pool, "%.0f", sweep->points[i].nominal_n));
    return names_join(pool, &sizes, ", ");
}

/* Every commit is measured at the sizes that take the first one past the budget. All the builds' configs have
 * the same array of sweeps. */
static bool close_ranges(Pool *pool, const Builds *builds, Build *build, Error *error) {
    const Config *config = &builds->config;
    if (!plan_open_range(config) || config->budget.range.text)
        return true;
    Run run;
    const bool is_kept = store_load(pool, builds->sizes_folder, &run, &(Error){0}) &&
                         run.results.is_complete && !builds_failure_in(pool, &run);
    if (!is_kept && !climb(pool, build, builds->sizes_folder, &run, error))
        return false;
    const char *failure = builds_failure_in(pool, &run);
    FOR_EACH (PathConfig, sweep, config->sweeps, config->sweep_count) {
        if (!sweep->n.text || !scales_is_open(sweep->n.text))
            continue;
        const char *sizes = sizes_measured(pool, &run, sweep->section.name);
        if (*sizes)
            sweep->n.text = sizes;
        else
            build->failure =
                loans_explain(pool, config, &build->config, failure ? failure : "no run ended in time");
    }
    return true;
}

/* A build that is up to date writes nothing, so only a run shows what the working tree depends on. It is at a
 * size of no account, lest it fill a cache for one that is measured, and it may well fail. */
static void guard_what_runs(Pool *pool, Builds *builds, const Build *build) {
    Experiment *trial = timed_experiment(pool, build);
    Error unused;
    if (!experiment_plan(pool, trial, RUN_IN_TURNS, &unused))
        return;
    Sweep *sweep = trial->run.results.sweeps;
    Point *point =
        sweep_is_study(sweep)
            ? NULL
            : plan_point(pool, &trial->job, plan_path_followed(&trial->job, sweep), sweep, 1, &unused);
    const Attempt attempt = {.cut_after_s = NAN, .time_limit_s = trial_s};
    if (experiment_create(pool, trial, trial_folder(pool, builds), &unused) &&
        experiment_start(trial, &unused))
        session_sample(&trial->session, sweep, point ? point : sweep->points, attempt, KEEP_ALL, &unused);
    experiment_close(trial);
    for (size_t i = 0; i < trial->session.files.read.count; i++)
        names_append(pool, &builds->loans.guarded, trial->session.files.read.items[i]);
}

static const Build *made_before(const Builds *builds, const char *root) {
    for (size_t i = 0; builds->is_shared && i < builds->made_count; i++)
        if (text_equal(builds->made[i].root, root))
            return &builds->made[i];
    return NULL;
}

static bool build_once(Pool *pool, Builds *builds, Build *build, Error *error) {
    const Build *earlier = made_before(builds, build->root);
    if (!earlier) {
        Error *reason = pool_alloc(pool, 1, sizeof *reason);
        build->unbuilt = sides_build(pool, build, reason) ? NULL : reason;
        *POOL_APPEND(pool, builds->made, builds->made_count) = *build;
        earlier = build;
    }
    build->made = earlier->made;
    if (earlier->unbuilt)
        *error = *earlier->unbuilt;
    return !earlier->unbuilt;
}

static bool make(Pool *pool, Builds *builds, Build *build, Error *error) {
    Error reason = {0};
    /* A plug-in that a commit does not make, or that will not load, is as bad as a failed build. */
    const bool is_built = build_once(pool, builds, build, &reason) &&
                          experiment_prepare(pool, &(Experiment){.config = build->config}, &reason);
    build->config.guarded = (Names){0};
    progress_clear();
    if (interrupt_signal())
        return fail_broken(error, "interrupted");
    if (!sides_check_build(pool, build, is_built ? NULL : reason.message, error))
        return false;
    if (is_built)
        return close_ranges(pool, builds, build, error);
    if (!build->root) {
        *error = reason;
        return false;
    }
    build->failure = loans_explain(pool, &builds->config, &build->config,
                                   text_printable(pool, reason.message, strlen(reason.message)));
    return true;
}

bool builds_make_working(Pool *pool, Builds *builds, Build *build, Error *error) {
    *build = (Build){.config = builds->config, .builds = builds};
    if (!make(pool, builds, build, error))
        return false;
    if (!build->failure && build->config.target.build.text)
        guard_what_runs(pool, builds, build);
    return !build->failure || fail_broken(error, "%s", build->failure);
}

bool builds_make(Pool *pool, Builds *builds, Revision revision, Build *build, Error *error) {
    const Repository *repository = &builds->repository;
    /* Each has a parent of its own, for a build into ../out. */
    const char *root =
        files_join(pool, builds->temporary.folder, pool_format(pool, "%.12s", revision.commit));
    const char *checkout = files_join(pool, root, basename(repository->root));
    const char *folder = files_join(pool, checkout, repository->prefix);
    *build = (Build){.revision = revision, .config = builds->config, .root = root, .builds = builds};
    if (progress_is_due(INFINITY))
        progress_show(NAN, "building %.7s", revision.commit);
    if (!made_before(builds, root) &&
        !(checkout_make(pool, repository, revision.commit, checkout, error) &&
          files_make_folders(folder, error) && loans_link(pool, &builds->loans, folder, error))) {
        builds_remove(build);
        progress_clear();
        return interrupt_signal() && fail_broken(error, "interrupted");
    }
    build->config.folder = files_resolve(pool, folder);
    build->config.inherited = loans_variables(pool, repository->root, checkout);
    build->config.guarded = builds->loans.guarded;
    const bool ok = make(pool, builds, build, error);
    if (build->failure && !builds->is_shared)
        builds_remove(build);
    return ok;
}

void builds_remove(Build *build) {
    /* Whatever resists goes with the temporary folder. */
    if (build->root)
        files_remove_tree(build->root, &(Error){0});
    build->root = NULL;
}

void builds_close(Builds *builds) {
    temporary_folder_close(&builds->temporary);
}
