#include "plan/plan.h"

#include "base/secrets.h"
#include "base/units.h"
#include "plan/job_study.h"
#include "plan/knobs.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { GROWTH_POINTS = 7 };

static bool production_at(Pool *pool, const Job *job, double n, Values *values, Error *error) {
    if (!path_evaluate(pool, &job->production, n, false, values, error))
        return false;
    for (size_t i = 0; i < job->law_count; i++) {
        const Definition *observed = path_find(&job->production, job->laws[i].name);
        Value probe = observed->value;
        probe.number = path_number(&job->production, probe.name, n);
        if (observed->is_hidden)
            values_set(pool, values, probe);
    }
    return true;
}

/* Two paths are compared where they run the same scale, which under actual_n need not be at the same n. */
static double production_n_for(const Job *job, const Point *point) {
    return path_find(&job->production, ACTUAL_N)
               ? path_solve(&job->production, ACTUAL_N, point->n, point->nominal_n)
               : point->n;
}

static Point *add_point(Pool *pool, const Job *job, const Path *path, Sweep *sweep, double n, Error *error) {
    Values parameters;
    if (!path_evaluate(pool, path, n, true, &parameters, error))
        return NULL;
    Point *point = sweep_add_point(pool, sweep, path_actual_n(path, n));
    point->nominal_n = n;
    point->parameters = parameters;
    const bool is_checked = job->config->has_production && sweep->kind != SWEEP_GRID;
    if (is_checked && !production_at(pool, job, production_n_for(job, point), &point->production, error))
        return NULL;
    return point;
}

Point *plan_point(Pool *pool, const Job *job, const Path *path, Sweep *sweep, double n, Error *error) {
    const double actual_n = path_actual_n(path, n);
    for (size_t i = sweep->point_count; i-- > 0;)
        if (sweep->points[i].n == actual_n)
            return &sweep->points[i];
    return add_point(pool, job, path, sweep, n, error);
}

const SweepPath *plan_path_of(const Job *job, const Sweep *sweep) {
    for (size_t i = 0;
         (sweep->kind == SWEEP_CURVE || sweep->kind == SWEEP_GRID) && i < job->config->sweep_count; i++)
        if (text_equal(job->sweep_paths[i].config->section.name, sweep->name))
            return &job->sweep_paths[i];
    return NULL;
}

double plan_n_reaching(const Path *path, double size) {
    if (!path_find(path, ACTUAL_N))
        return size;
    return path_solve(path, ACTUAL_N, path_actual_n(path, path_first_reaching(path, ACTUAL_N, size)), size);
}

static bool gives_other_values(const Path *path, double n, double other_n) {
    FOR_EACH (const Definition, definition, path->items, path->count)
        if (definition->is_passed && definition->value.follows_n &&
            path_number(path, definition->value.name, n) !=
                path_number(path, definition->value.name, other_n))
            return true;
    return false;
}

/* A formula can mention n and still not move, as in min(n, 100). */
static bool check_points_differ(const Path *path, const Sweep *sweep, Error *error) {
    const double n = sweep->points[0].nominal_n;
    bool differ = sweep->point_count == 1 &&
                  (gives_other_values(path, n, n * 10) || gives_other_values(path, n, n / 10));
    for (size_t i = 1; i < sweep->point_count && !differ; i++)
        differ = gives_other_values(path, n, sweep->points[i].nominal_n);
    return differ || fail_at(error, path->section->file, path->section->line,
                             "the target is given the same values at every n of '%.80s'; widen the range, or "
                             "change the formulas",
                             sweep->name);
}

static bool plan_curve(Pool *pool, const Job *job, const Path *path, const Scales *scales, Sweep *sweep,
                       Error *error) {
    if (!job_check_runnable(pool, job, path, error))
        return false;
    for (size_t i = 0; i < scales->count; i++)
        if (!plan_point(pool, job, path, sweep, scales->items[i], error))
            return false;
    return check_points_differ(path, sweep, error);
}

/* Where a crossed parameter is a whole number, two of its values can round to one. */
static Scales distinct_values(Pool *pool, const SweepPath *sweep_path, size_t axis) {
    const bool is_whole = path_find(&sweep_path->path, sweep_path->axes[axis])->is_whole;
    Scales values = {0};
    for (size_t i = 0; i < sweep_path->axis_values[axis].count; i++) {
        const double value = sweep_path->axis_values[axis].items[i];
        *POOL_APPEND(pool, values.items, values.count) = is_whole ? round(value) : value;
    }
    scales_normalise(&values);
    return values;
}

static bool plan_grid(Pool *pool, const Job *job, const SweepPath *sweep_path, Sweep *sweep, Error *error) {
    if (!job_check_runnable(pool, job, &sweep_path->path, error))
        return false;
    const Scales axes[2] = {distinct_values(pool, sweep_path, 0), distinct_values(pool, sweep_path, 1)};
    for (size_t cell = 0; cell < axes[0].count * axes[1].count; cell++) {
        const double crossed[2] = {axes[0].items[cell % axes[0].count], axes[1].items[cell / axes[0].count]};
        double n = sweep_path->scales.items[0];
        for (size_t axis = 0; axis < 2; axis++) {
            sweep->grid_axes[axis] = sweep_path->axes[axis];
            path_find(&sweep_path->path, sweep_path->axes[axis])->value.number = crossed[axis];
            n = text_equal(sweep_path->axes[axis], "n") ? crossed[axis] : n;
        }
        Point *point = add_point(pool, job, &sweep_path->path, sweep, n, error);
        if (!point)
            return false;
        if (text_equal(sweep_path->axes[1], "n"))
            values_set(pool, &point->parameters, (Value){.name = "n", .number = n, .is_helper = true});
    }
    return true;
}

/* Production at the study's own size and count, so that only what else differs is a departure. */
static bool production_for_study(Pool *pool, const Job *job, const Sweep *sweep, Point *point, Error *error) {
    Job at_count = *job;
    at_count.production = job_study_path(pool, &job->production, sweep->axis.name, point->n);
    const Point sized = {.n = fmax(1, point->size), .nominal_n = point->nominal_n};
    return production_at(pool, &at_count, production_n_for(job, &sized), &point->production, error);
}

static double production_workers(const Job *job, const Sweep *sweep) {
    const double n = plan_n_reaching(&job->production, fmax(1, job->config->budget.at.number));
    return fmax(0, path_number(&job->production, sweep->axis.name, n));
}

static bool plan_study(Pool *pool, const Job *job, const SweepPath *study, Run *run, Error *error) {
    Sweep *sweep = run_add_sweep(pool, run, study->config->section.name, SWEEP_CURVE);
    sweep->axis = (Axis){.kind = AXIS_OF_WORKERS, .name = study->axes[0]};
    sweep->is_what_if = study->config->what_if.number == 1;
    sweep->axis.production_workers = production_workers(job, sweep);
    if (!job_check_runnable(pool, job, &study->path, error))
        return false;
    const double at = job->config->budget.at.number;
    const bool has_size = study->config->n.text || !isnan(at);
    for (size_t i = 0; i < study->axis_values[0].count; i++) {
        Point *point = sweep_add_point(pool, sweep, study->axis_values[0].items[i]);
        const Path path = job_study_path(pool, &study->path, sweep->axis.name, point->n);
        point->nominal_n = study->config->n.text ? path_number(&path, "n", 1)
                           : has_size            ? plan_n_reaching(&path, at)
                                                 : 1;
        if (!(point->nominal_n >= 1 && point->nominal_n <= LARGEST_SCALE))
            return fail_setting(error, job->config, study->config->n,
                                "n comes to %g at %s = %g, expected a scale from 1 to %s", point->nominal_n,
                                sweep->axis.name, point->n, units_count(LARGEST_SCALE).text);
        point->size = has_size ? path_actual_n(&path, point->nominal_n) : NAN;
        if (!path_evaluate(pool, &path, point->nominal_n, true, &point->parameters, error) ||
            (job->config->has_production && !production_for_study(pool, job, sweep, point, error)))
            return false;
        point->cpus = job_cpu_count(job, point) > 0 ? (double)job_cpu_count(job, point) : NAN;
        sweep->axis.is_weak |= point->nominal_n != sweep->points->nominal_n;
    }
    return true;
}

static bool plan_efficiency(Pool *pool, const Job *job, Run *run, Error *error) {
    const Setting claim = job->config->budget.min_efficiency;
    const size_t before = run->results.sweep_count;
    for (size_t i = 0; claim.text && i < job->config->sweep_count; i++)
        if (job_is_study(&job->sweep_paths[i]) && !plan_study(pool, job, &job->sweep_paths[i], run, error))
            return false;
    return !claim.text || run->results.sweep_count > before ||
           fail_setting(
               error, job->config, claim,
               "min_efficiency needs a study; add a [scaling NAME] with a line such as 'threads = 1..8'");
}

static bool plan_sweeps(Pool *pool, const Job *job, Run *run, Error *error) {
    for (size_t i = 0; i < job->config->sweep_count; i++) {
        const SweepPath *sweep_path = &job->sweep_paths[i];
        const Section *section = &sweep_path->config->section;
        if (job_is_study(sweep_path)) {
            if ((run->plan.kind == RUN_SWEEP || run->plan.kind == RUN_IN_TURNS) &&
                !plan_study(pool, job, sweep_path, run, error))
                return false;
            continue;
        }
        const bool is_grid = sweep_path->axes[0] != NULL;
        if (is_grid && run->plan.kind != RUN_SWEEP)
            continue;
        Sweep *sweep = run_add_sweep(pool, run, section->name, is_grid ? SWEEP_GRID : SWEEP_CURVE);
        sweep->is_what_if = sweep_path->config->what_if.number == 1;
        if (is_grid ? !plan_grid(pool, job, sweep_path, sweep, error)
                    : !plan_curve(pool, job, &sweep_path->path, &sweep_path->scales, sweep, error))
            return false;
        /* The rest are added while measuring. */
        if (run->plan.kind == RUN_CEILING ||
            (run->plan.kind == RUN_SWEEP && !is_grid && scales_is_open(sweep_path->config->n.text)))
            sweep->point_count = 1;
    }
    return run->results.sweep_count > 0 ||
           fail_at(error, job->config->file, 0,
                   "found no sweep%s; add a [sweep NAME] with a line such as 'n = 1k..1M'",
                   job->config->sweep_count > 0 ? " of sizes, only studies or grids, which are for 'run'"
                                                : "");
}

static bool read_range(Pool *pool, const Config *config, Scales *scales, Error *error) {
    if (scales_is_open(config->budget.range.text))
        return fail_setting(error, config, config->budget.range, "range: it needs a top, as in 1k..100k");
    if (scales_parse(pool, config->budget.range.text, GROWTH_POINTS, true, scales, error))
        return true;
    error_prefix(error, "range: ");
    error_locate(error, config->file, config->budget.range.line);
    return false;
}

static bool plan_growth(Pool *pool, const Job *job, Run *run, Error *error) {
    const Config *config = job->config;
    const Setting range = config->budget.range;
    if (!config->budget.max_exponent.text)
        return !range.text || config->budget.max_slowdown.text ||
               fail_setting(error, config, range,
                            "range is for max_exponent or max_slowdown; add one, or remove it");
    if (!range.text)
        return fail_setting(error, config, config->budget.max_exponent,
                            "max_exponent needs scales to measure; add a line such as 'range = 1k..100k'");
    Scales scales;
    if (!read_range(pool, config, &scales, error))
        return false;
    Sweep *sweep = run_add_sweep(pool, run, "growth", SWEEP_GROWTH);
    if (!plan_curve(pool, job, &job->production, &scales, sweep, error))
        return false;
    return sweep->point_count >= 4 ||
           fail_setting(error, config, range, "range: found %zu scales, but an exponent needs at least 4",
                        sweep->point_count);
}

/* What production grows and this target is not given, as can happen when production is borrowed. */
static const Definition *unused_growth(const Job *job) {
    const Path *path = &job->production;
    FOR_EACH (const Definition, definition, path->items, path->count)
        if (definition->file && definition->value.follows_n && !definition->is_passed &&
            !definition->value.is_helper)
            return definition;
    return NULL;
}

static bool has_claim_at_size(const Config *config) {
    return config->budget.time.text || config->budget.worst_tick.text || config->budget.memory.text ||
           config->budget.systems.count;
}

bool plan_has_own_claims(const Config *config) {
    return has_claim_at_size(config) || config->budget.max_exponent.text ||
           config->budget.min_efficiency.text;
}

RunKind plan_kind_for(const Config *config) {
    const bool has_sizes =
        config->budget.at.text || config->budget.range.text || config->budget.max_exponent.text;
    if (config->sweep_count > 0 || !has_sizes)
        return RUN_SWEEP;
    return plan_has_own_claims(config) ? RUN_GATE : RUN_IN_TURNS;
}

static bool check_production_is_given(const Job *job, Error *error) {
    const Definition *unused = unused_growth(job);
    if (unused)
        return fail_at(
            error, unused->file, unused->line,
            "'%s' grows in production, but the gate's target is not given it; put {%s} in the command",
            unused->value.name, unused->value.name);
    return true;
}

static bool add_at(Pool *pool, const Job *job, Scales *scales, Error *error) {
    const Config *config = job->config;
    const double at = plan_n_reaching(&job->production, config->budget.at.number);
    *POOL_APPEND(pool, scales->items, scales->count) = at;
    scales_normalise(scales);
    return path_actual_n(&job->production, at) >= config->budget.at.number ||
           fail_setting(error, config, config->budget.at, "at: " ACTUAL_N " never reaches %s; lower it",
                        units_count(config->budget.at.number).text);
}

static bool plan_gate(Pool *pool, const Job *job, Run *run, Error *error) {
    const Config *config = job->config;
    if (!check_production_is_given(job, error))
        return false;
    const bool needs_scale = has_claim_at_size(config);
    if (!plan_has_own_claims(config))
        return fail_at(error, config->file, 0,
                       "the gate has no claim to check; add a [budget] with 'time' and 'at'");
    if (needs_scale && !config->budget.at.text)
        return fail_at(error, config->file, 0,
                       "the gate has no scale to measure; add a line such as 'at = 1M' to [budget]");
    Scales at = {0};
    if (needs_scale && !(add_at(pool, job, &at, error) &&
                         plan_curve(pool, job, &job->production, &at,
                                    run_add_sweep(pool, run, "production", SWEEP_GATE), error)))
        return false;
    return plan_growth(pool, job, run, error) && plan_efficiency(pool, job, run, error);
}

/* A config that was written for the gate has sizes too: its range, or else those up to `at`. */
static bool plan_why(Pool *pool, const Job *job, Run *run, Error *error) {
    const Config *config = job->config;
    bool has_curve = false;
    for (size_t i = 0; i < config->sweep_count; i++)
        has_curve |= !job->sweep_paths[i].axes[0];
    if (has_curve || (!config->budget.range.text && !config->budget.at.text))
        return plan_sweeps(pool, job, run, error);
    double at = config->budget.at.number;
    if (config->budget.range.text ? !plan_growth(pool, job, run, error)
                                  : !plan_curve(pool, job, &job->production, &(Scales){&at, 1},
                                                run_add_sweep(pool, run, "", SWEEP_CURVE), error))
        return false;
    run->results.sweeps->name = "production";
    run->results.sweeps->kind = SWEEP_CURVE;
    return true;
}

static bool is_on_production(const Job *job, const Run *run, double n) {
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        FOR_EACH (const Point, point, sweep->points, sweep->point_count) {
            if (sweep_is_study(sweep) && point->nominal_n == n)
                return true;
            bool is_same = point->nominal_n == n;
            FOR_EACH (const Value, value, point->parameters.items, point->parameters.count)
                is_same = is_same &&
                          (value->line == 0 ||
                           (!value->word && value->number == path_number(&job->production, value->name, n)));
            if (is_same)
                return true;
        }
    }
    return false;
}

static bool plan_contest(Pool *pool, const Job *job, Run *run, Error *error) {
    const Config *config = job->config;
    const bool has_sweeps = config->sweep_count > 0 && !config->budget.range.text;
    Scales scales = {0};
    if (!has_sweeps && !config->budget.range.text && !config->budget.at.text)
        return fail_at(
            error, config->file, 0,
            "found no size to measure; add a line such as 'range = 1k..64k' or 'at = 1M' to [budget]");
    if ((has_sweeps && !plan_sweeps(pool, job, run, error)) ||
        (config->budget.range.text && !read_range(pool, config, &scales, error)) ||
        (config->budget.at.text && !add_at(pool, job, &scales, error)))
        return false;
    if (scales.count == 0 || is_on_production(job, run, *scales.items))
        return true;
    return check_production_is_given(job, error) &&
           plan_curve(pool, job, &job->production, &scales,
                      run_add_sweep(pool, run, has_sweeps ? "(budget.at)" : "production", SWEEP_CURVE),
                      error);
}

static void describe_production(const Job *job, Run *run) {
    run->plan.has_production = job->config->has_production;
    run->plan.observed_path = job->declared_production->config.observed.text;
    run->plan.laws = job->laws;
    run->plan.law_count = job->law_count;
}

bool plan_run(Pool *pool, const Job *job, RunKind kind, Run *run, Error *error) {
    const Config *config = job->config;
    *run = run_blank(kind);
    run->plan.title = text_legible(pool, basename(config->file), strlen(basename(config->file)));
    run->plan.target = secrets_mask(pool, job->schema->name, config->published);
    run->plan.heading =
        text_equal(config->file, CONFIG_FROM_FLAGS) ? run->plan.target : config->report.title.text;
    run->plan.scale = config->report.scale.text;
    run->plan.clock = config->target.clock.text;
    run->plan.cpu_timers = job->cpu_timers;
    run->plan.is_per_tick = job->schema->is_per_tick;
    run->provenance.config_path = config->path;
    run->provenance.config_text = secrets_mask(pool, config->text, config->published);
    run->provenance.config_folder = config->folder;
    run->plan.seeds = job->seeds;
    run->plan.repetitions = (size_t)config->measure.repetitions.number;
    run->plan.set_repetitions = config->measure.repetitions.text ? config->measure.repetitions.number : NAN;
    run->plan.set_warm_ups = config->measure.warmup.text ? config->measure.warmup.number : NAN;
    for (size_t i = 0; i < job->notes.count; i++)
        names_add(pool, &run->results.notes, job->notes.items[i]);
    run->plan.budget.limits[METRIC_TIME] = config->budget.time.number;
    run->plan.budget.limits[METRIC_MEMORY] = config->budget.memory.number;
    run->plan.budget.at = config->budget.at.number;
    run->plan.budget.at_tick = config->budget.at_tick.number;
    run->plan.budget.worst_tick_s = config->budget.worst_tick.number;
    run->plan.budget.max_exponent = config->budget.max_exponent.number;
    run->plan.budget.min_efficiency = config->budget.min_efficiency.number;
    run->plan.budget.max_slowdown = config->budget.max_slowdown.number;
    for (size_t i = 0; i < config->budget.systems.count; i++) {
        const NamedSetting *system = &config->budget.systems.items[i];
        values_set(pool, &run->plan.budget.systems,
                   (Value){.name = system->name, .number = system->setting.number});
    }
    describe_production(job, run);
    if (config->budget.at_tick.text && !run->plan.is_per_tick)
        return fail_setting(error, config, config->budget.at_tick,
                            "at_tick needs ticks: a plug-in, or 'repeated = ticks' in [target]");
    if (config->budget.worst_tick.text && !run->plan.is_per_tick)
        return fail_setting(error, config, config->budget.worst_tick,
                            "worst_tick needs ticks: a plug-in, or 'repeated = ticks' in [target]");
    if (kind == RUN_GATE)
        return plan_gate(pool, job, run, error);
    if (kind == RUN_KNOBS)
        return knobs_plan(pool, job, run, error);
    if (kind == RUN_WHY)
        return plan_why(pool, job, run, error);
    if (kind == RUN_IN_TURNS)
        return plan_contest(pool, job, run, error);
    if (kind == RUN_CEILING && !run_has_budget(run))
        return fail_at(error, config->file, 0,
                       "a ceiling needs a budget; add [budget] with 'time = 100ms' or 'memory = 2GB'");
    return plan_sweeps(pool, job, run, error);
}

bool plan_can_run_production(Pool *pool, const Job *job) {
    Error unused;
    return job->config->has_production && !unused_growth(job) &&
           job_check_runnable(pool, job, &job->production, &unused);
}

void plan_reference(Pool *pool, const Job *job, const Scales *scales, Run *run) {
    Sweep *sweep = run_add_sweep(pool, run, REFERENCE_SWEEP, SWEEP_REFERENCE);
    Error refused;
    for (size_t i = 0; i < scales->count; i++) {
        const double n =
            production_n_for(job, &(Point){.n = scales->items[i], .nominal_n = scales->items[i]});
        plan_point(pool, job, &job->production, sweep, n, &refused);
    }
    if (sweep->point_count == 0)
        run->results.sweep_count--;
}

bool plan_attach_production(Pool *pool, const Job *job, Run *run, Error *error) {
    if (!job->config->has_production)
        return fail_at(error, job->config->file, 0, "found no [production] to compare with");
    describe_production(job, run);
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        Sweep *sweep = &run->results.sweeps[i];
        /* What was sampled as the reference was another production's path. */
        if (sweep->kind == SWEEP_REFERENCE)
            sweep->kind = SWEEP_CURVE;
        if (sweep_is_study(sweep)) {
            sweep->axis.production_workers = production_workers(job, sweep);
            FOR_EACH (Point, point, sweep->points, sweep->point_count)
                if (!isnan(point->size) && !production_for_study(pool, job, sweep, point, error))
                    return false;
            continue;
        }
        /* A file may have swept one of production's parameters, in place of n. */
        const Definition *scale = NULL;
        for (size_t j = 0; sweep->axis.name && j < job->production.count; j++)
            if (strcasecmp(job->production.items[j].value.name, sweep->axis.name) == 0)
                scale = &job->production.items[j];
        for (size_t j = 0; sweep->kind != SWEEP_GRID && j < sweep->point_count; j++) {
            Point *point = &sweep->points[j];
            const double n = scale && scale->value.follows_n
                                 ? path_solve(&job->production, scale->value.name, point->n, point->n)
                                 : production_n_for(job, point);
            if (!production_at(pool, job, n, &point->production, error))
                return false;
        }
    }
    return true;
}

const Path *plan_path_followed(const Job *job, const Sweep *sweep) {
    const SweepPath *own = plan_path_of(job, sweep);
    return own ? &own->path : &job->production;
}

const Setting *plan_open_range(const Config *config) {
    for (size_t i = 0; i < config->sweep_count; i++)
        if (config->sweeps[i].n.text && scales_is_open(config->sweeps[i].n.text))
            return &config->sweeps[i].n;
    return NULL;
}
