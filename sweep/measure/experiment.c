#include "measure/experiment.h"

#include "base/files.h"
#include "host/git.h"
#include "host/interrupt.h"
#include "measure/climb.h"
#include "measure/counting.h"
#include "measure/gate.h"
#include "measure/knobs.h"
#include "measure/reference.h"
#include "measure/runtime.h"
#include "measure/search.h"
#include "plan/plan.h"
#include "profile/profiled.h"
#include "target/kinds.h"
#include "target/process.h"

#include <errno.h>
#include <string.h>
#include <time.h>

bool experiment_prepare(Pool *pool, Experiment *experiment, Error *error) {
    const Config *config = &experiment->config;
    const TargetKind *kind = target_kind(config);
    return (!kind || kind->describe(pool, config, &experiment->schema, error)) &&
           job_prepare(pool, config, &experiment->schema, &experiment->job, error);
}

bool experiment_plan(Pool *pool, Experiment *experiment, RunKind kind, Error *error) {
    if (!target_check(&experiment->config, error) || !experiment_prepare(pool, experiment, error) ||
        !plan_run(pool, &experiment->job, kind, &experiment->run, error) ||
        !counting_plan(pool, &experiment->config, &experiment->run, error))
        return false;
    Setting *timeout = &experiment->config.target.timeout;
    if ((kind == RUN_GATE || kind == RUN_IN_TURNS) && !timeout->text)
        timeout->number = gate_default_timeout_s(&experiment->run.plan.budget);
    const TargetKind *target = target_kind(&experiment->config);
    return !target->validate ||
           target->validate(&experiment->config, experiment->run.results.sweeps[0].points, error);
}

void experiment_plan_climb(Pool *pool, Experiment *experiment, bool measures_all) {
    experiment->climbs = !run_is_profiled(&experiment->run);
    experiment->run.plan.settles = experiment->climbs && !experiment->config.measure.repetitions.text;
    experiment->run.plan.skips_sizes = experiment->climbs && !measures_all;
    if (!plan_open_range(&experiment->config))
        reference_plan(pool, &experiment->job, &experiment->run);
}

size_t experiment_most_cpus(const Experiment *experiment) {
    size_t most = 0;
    for (size_t i = 0; i < experiment->run.results.sweep_count; i++) {
        for (size_t j = 0; j < experiment->run.results.sweeps[i].point_count; j++) {
            const size_t count =
                job_cpu_count(&experiment->job, &experiment->run.results.sweeps[i].points[j]);
            most = count > most ? count : most;
        }
    }
    return most;
}

static void note_pinning(Pool *pool, Experiment *experiment) {
    const size_t most = experiment_most_cpus(experiment);
    const CpuMask pinned = topology_choose(&experiment->topology, most, 0);
    experiment->run.provenance.machine.pinned_cpus = most > 0 ? topology_list(pool, &pinned) : NULL;
    if (most > experiment->topology.count)
        names_add(pool, &experiment->run.results.notes,
                  pool_format(
                      pool, "The target asks for %zu CPUs but only %zu are allowed here, so it shares them.",
                      most, experiment->topology.count));
}

static void record_provenance(Pool *pool, Experiment *experiment) {
    char started[32];
    const time_t now = time(NULL);
    strftime(started, sizeof started, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
    experiment->run.provenance.started = pool_copy(pool, started);
    experiment->run.provenance.build = "simsweep " SIMSWEEP_VERSION ", compiler " __VERSION__;
    experiment->run.provenance.machine = experiment->topology.machine;
    if (!experiment->run.provenance.revision.commit)
        experiment->run.provenance.revision = git_working_revision(pool, experiment->config.folder);
    note_pinning(pool, experiment);
    experiment->run.provenance.target_digest =
        target_kind(&experiment->config)
            ->fingerprint(pool, &experiment->config, experiment->run.results.sweeps[0].points);
}

bool experiment_attach(Pool *pool, Experiment *experiment, Store *store, Error *error) {
    experiment->session = (Session){pool,
                                    &experiment->job,
                                    &experiment->run,
                                    .store = store,
                                    .files.is_seen = true,
                                    .clock = &real_clock,
                                    .machine = &experiment->topology.machine};
    return store && (experiment->topology.count > 0 || topology_load(pool, &experiment->topology, error));
}

bool experiment_create(Pool *pool, Experiment *experiment, const char *folder, Error *error) {
    const Setting *open = plan_open_range(&experiment->config);
    if (open && experiment->run.plan.kind == RUN_SWEEP && !experiment->climbs)
        return fail_setting(
            error, &experiment->config, *open,
            "n: the range needs a top, which only run and ceiling can find, by timing on this machine");
    if (experiment->topology.count == 0 && !topology_load(pool, &experiment->topology, error))
        return false;
    if (!runtime_is_open(&experiment->config, &experiment->run) &&
        !counting_check(pool, &experiment->run, error))
        return false;
    record_provenance(pool, experiment);
    Store *store = store_create(pool, folder, &experiment->run, &experiment->job.schema->probes, error);
    return experiment_attach(pool, experiment, store, error);
}

bool experiment_open_target(Experiment *experiment, const char *folder, const char *work_name, Error *error) {
    Session *session = &experiment->session;
    const char *absolute = files_resolve(session->pool, folder);
    if (!absolute)
        return fail_broken(error, "cannot find %s: %s", folder, strerror(errno));
    /* It is emptied and removed, so it has a name that no folder of the user's has. */
    const char *work_folder = pool_format(session->pool, "%s/.simsweep%s", absolute, work_name);
    interrupt_catch(true);
    session->target = target_kind(&experiment->config)
                          ->open(session->pool, &experiment->job, &experiment->topology, work_folder, error);
    if (session->target && !runtime_choose(session, error))
        return false;
    if (session->target && experiment->run.plan.profiler)
        session->target =
            profiled_open(session->pool, &experiment->job, &experiment->run, &experiment->topology,
                          session->target, pool_format(session->pool, "%s.profile", work_folder), error);
    return session->target != NULL;
}

bool experiment_start(Experiment *experiment, Error *error) {
    return experiment->session.target ||
           experiment_open_target(experiment, store_folder(experiment->session.store), ".work", error);
}

static bool sample_reference(Experiment *experiment, Error *error) {
    Sweep *reference = run_find_kind(&experiment->run, SWEEP_REFERENCE);
    return !reference || reference_sample(&experiment->session, reference, 0, reference->point_count, error);
}

/* For sweeps whose sizes were not known beforehand. */
static bool plan_reference_late(Experiment *experiment, Error *error) {
    if (!run_find_kind(&experiment->run, SWEEP_REFERENCE))
        reference_plan(experiment->session.pool, &experiment->job, &experiment->run);
    return store_save(experiment->session.store, &experiment->run, error);
}

static bool search_each_sweep(Experiment *experiment, Error *error) {
    Session *session = &experiment->session;
    Sweep *sweep = experiment->run.results.sweeps;
    for (size_t i = 0; i < experiment->config.sweep_count; i++)
        if (!experiment->job.sweep_paths[i].axes[0] && !search_ceiling(session, sweep++, error))
            return false;
    return plan_reference_late(experiment, error) && sample_reference(experiment, error);
}

static bool sample_each_point(Experiment *experiment, Error *error) {
    if (experiment->run.results.is_complete)
        return true;
    return climb_measure(&experiment->session, error) &&
           (!plan_open_range(&experiment->config) || plan_reference_late(experiment, error)) &&
           sample_reference(experiment, error);
}

bool experiment_measure(Experiment *experiment, Error *error) {
    if (!experiment_start(experiment, error))
        return false;
    const bool ok = experiment->run.plan.kind == RUN_GATE      ? gate_measure(&experiment->session, error)
                    : experiment->run.plan.kind == RUN_KNOBS   ? knobs_measure(&experiment->session, error)
                    : run_is_profiled(&experiment->run)        ? counting_measure(&experiment->session, error)
                    : experiment->run.plan.kind == RUN_CEILING ? search_each_sweep(experiment, error)
                                                               : sample_each_point(experiment, error);
    return ok && experiment_complete(experiment, error);
}

bool experiment_complete(Experiment *experiment, Error *error) {
    experiment->run.results.is_complete = true;
    return store_save(experiment->session.store, &experiment->run, error);
}

void experiment_close(Experiment *experiment) {
    if (experiment->session.target)
        experiment->session.target->close(experiment->session.target);
    store_close(experiment->session.store);
    experiment->session.target = NULL;
    experiment->session.store = NULL;
}
