#include "measure/workbench.h"

#include "base/files.h"
#include "config/plan.h"
#include "host/interrupt.h"
#include "measure/gate.h"
#include "measure/progress.h"
#include "measure/reference.h"
#include "measure/rounds.h"
#include "measure/search.h"
#include "target/command.h"
#include "target/fingerprint.h"
#include "target/plugin.h"
#include "target/process.h"

#include <errno.h>
#include <string.h>
#include <time.h>

bool workbench_prepare(Pool *pool, Workbench *bench, Error *error) {
    const Config *config = &bench->config;
    const bool is_plugin = config->target.plugin.text != NULL;
    return (!is_plugin || plugin_describe(pool, config, &bench->plugin, error)) &&
           job_prepare(pool, config, is_plugin ? &bench->plugin : NULL, &bench->job, error);
}

bool workbench_plan(Pool *pool, Workbench *bench, RunKind kind, Error *error) {
    if (!job_check_target(&bench->config, error) || !workbench_prepare(pool, bench, error) ||
        !plan_run(pool, &bench->job, kind, &bench->run, error))
        return false;
    return bench->run.is_per_tick || command_validate(&bench->config, bench->run.sweeps[0].points, error);
}

size_t workbench_most_cpus(const Workbench *bench) {
    size_t most = 0;
    for (size_t i = 0; i < bench->run.sweep_count; i++) {
        for (size_t j = 0; j < bench->run.sweeps[i].point_count; j++) {
            const size_t count = process_cpu_count(&bench->job, &bench->run.sweeps[i].points[j]);
            most = count > most ? count : most;
        }
    }
    return most;
}

static void note_pinning(Pool *pool, Workbench *bench) {
    const size_t most = workbench_most_cpus(bench);
    const CpuMask pinned = topology_choose(&bench->topology, most, 0);
    bench->run.machine.pinned_cpus = most > 0 ? topology_list(pool, &pinned) : NULL;
    if (most > bench->topology.count)
        names_add(pool, &bench->run.notes,
                  pool_format(
                      pool, "The target asks for %zu CPUs but only %zu are allowed here, so it shares them.",
                      most, bench->topology.count));
}

static void record_provenance(Pool *pool, Workbench *bench) {
    char started[32];
    const time_t now = time(NULL);
    strftime(started, sizeof started, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
    bench->run.started = pool_copy(pool, started);
    bench->run.build = "simsweep " SIMSWEEP_VERSION ", compiler " __VERSION__;
    bench->run.machine = bench->topology.machine;
    note_pinning(pool, bench);
    bench->run.target_digest = fingerprint_programs(pool, &bench->config, bench->run.sweeps[0].points);
}

bool workbench_attach(Pool *pool, Workbench *bench, Store *store, Error *error) {
    bench->session = (Session){pool,           &bench->job,          &bench->run,
                               .store = store, .clock = &real_clock, .machine = &bench->topology.machine};
    return store && (bench->topology.count > 0 || topology_load(pool, &bench->topology, error));
}

bool workbench_create(Pool *pool, Workbench *bench, const char *folder, Error *error) {
    if (bench->topology.count == 0 && !topology_load(pool, &bench->topology, error))
        return false;
    record_provenance(pool, bench);
    Store *store = store_create(pool, folder, &bench->run, &bench->job.schema->probes, error);
    return workbench_attach(pool, bench, store, error);
}

bool workbench_open_target(Workbench *bench, const char *folder, const char *work_name, Error *error) {
    Session *session = &bench->session;
    const char *absolute = files_resolve(session->pool, folder);
    if (!absolute)
        return fail_broken(error, "cannot find %s: %s", folder, strerror(errno));
    interrupt_catch(true);
    session->target = bench->run.is_per_tick
                          ? plugin_open(session->pool, &bench->job, &bench->topology, error)
                          : command_open(session->pool, &bench->job, &bench->topology,
                                         files_join(session->pool, absolute, work_name), error);
    return session->target != NULL;
}

static bool sample_reference(Workbench *bench, Error *error) {
    Sweep *reference = run_find_kind(&bench->run, SWEEP_REFERENCE);
    return !reference || reference_sample(&bench->session, reference, 0, reference->point_count, error);
}

static bool search_each_sweep(Workbench *bench, Error *error) {
    Session *session = &bench->session;
    Sweep *sweep = bench->run.sweeps;
    for (size_t i = 0; i < bench->config.sweep_count; i++) {
        const Course *course = &bench->job.courses[i];
        if (!course->axes[0] && !search_ceiling(session, course, sweep++, error))
            return false;
    }
    if (!run_find_kind(&bench->run, SWEEP_REFERENCE))
        reference_plan(session->pool, &bench->job, &bench->run);
    return store_save(session->store, &bench->run, error) && sample_reference(bench, error);
}

static bool sample_each_point(Workbench *bench, Error *error) {
    Slots slots = slots_of_sessions(bench->session.pool, &bench->session, 1);
    return rounds_run(&slots, bench->run.repetitions, error) && sample_reference(bench, error);
}

bool workbench_measure(Workbench *bench, Error *error) {
    if (!workbench_open_target(bench, store_folder(bench->session.store), ".work", error))
        return false;
    const bool ok = bench->run.kind == RUN_GATE      ? gate_measure(&bench->session, error)
                    : bench->run.kind == RUN_CEILING ? search_each_sweep(bench, error)
                                                     : sample_each_point(bench, error);
    progress_clear();
    return ok && workbench_complete(bench, error);
}

bool workbench_complete(Workbench *bench, Error *error) {
    bench->run.is_complete = true;
    return store_save(bench->session.store, &bench->run, error);
}

void workbench_close(Workbench *bench) {
    if (bench->session.target)
        bench->session.target->close(bench->session.target);
    store_close(bench->session.store);
    bench->session.target = NULL;
    bench->session.store = NULL;
}
