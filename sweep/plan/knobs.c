#include "plan/knobs.h"

#include "analyse/thresholds.h"
#include "base/units.h"
#include "model/knob.h"

#include <math.h>
#include <simsweep/plugin.h>
#include <strings.h>

enum { UNRANGED_HALVINGS = 6, MOST_SWEEPS_FOLLOWED = 3, PATH_HALVINGS = 2 };

/* A plug-in says which parameter is the run's length. A command can only say so by its name. */
static const char *const run_lengths[] = {"ticks", "steps", "nsteps", "timesteps",  "duration",    "end",
                                          "until", "days",  "years",  "iterations", "generations", "frames"};

static const SweepPath *first_curve(const Job *job) {
    for (size_t i = 0; i < job->config->sweep_count; i++)
        if (!job->sweep_paths[i].axes[0])
            return &job->sweep_paths[i];
    return NULL;
}

/* NULL for production. */
static const SweepPath *home_sweep(Pool *pool, const Job *job) {
    Error unused;
    const bool is_declared =
        job->config->has_production && job_check_runnable(pool, job, &job->production, &unused);
    return is_declared && !job->config->production.from.text ? NULL : first_curve(job);
}

static const Path *home_path(Pool *pool, const Job *job) {
    const SweepPath *sweep = home_sweep(pool, job);
    return sweep ? &sweep->path : &job->production;
}

static bool has_scale(const Path *path) {
    for (size_t i = 0; i < path->count; i++)
        if (path->items[i].is_passed && path->items[i].value.follows_n)
            return true;
    return false;
}

/* Halvings of the top, unless a list names the only sizes that the target is known to take. */
static Scales rungs_of(Pool *pool, const Job *job, const Path *path) {
    const SweepPath *curve = first_curve(job);
    const double at = job->config->budget.at.number;
    Scales rungs = {0};
    if (!has_scale(path)) {
        *POOL_APPEND(pool, rungs.items, rungs.count) = 1;
    } else if (curve && !scales_is_range(curve->config->n.text)) {
        for (size_t i = 0; i < curve->scales.count; i++)
            if (i == 0 || !(path_actual_n(path, curve->scales.items[i]) > at))
                *POOL_APPEND(pool, rungs.items, rungs.count) = curve->scales.items[i];
    } else if (curve || !isnan(at)) {
        const double top = curve && isnan(at)          ? curve->scales.items[curve->scales.count - 1]
                           : path_find(path, ACTUAL_N) ? path_first_reaching(path, ACTUAL_N, at)
                                                       : at;
        const double least = fmax(1, curve ? curve->scales.items[0] : ldexp(top, -UNRANGED_HALVINGS));
        for (int i = 0; i == 0 || ldexp(top, -i) >= least; i++)
            *POOL_APPEND(pool, rungs.items, rungs.count) = round(ldexp(top, -i));
        scales_normalise(&rungs);
    }
    return rungs;
}

bool knobs_plan(Pool *pool, const Job *job, Run *run, Error *error) {
    const SweepPath *home = home_sweep(pool, job);
    Path path = *home_path(pool, job);
    Section unscaled = *path.section; /* as in a grid, n need not reach the target */
    unscaled.kind = "grid";
    path.section = has_scale(&path) ? path.section : &unscaled;
    bool has_number = false;
    FOR_EACH (const Definition, definition, path.items, path.count)
        has_number |= definition->is_passed && !value_is_seed(&definition->value);
    if (!has_number)
        return fail_at(
            error, job->config->file, 0,
            "found no knob to move; put a parameter such as {agents} in the command, and give it a "
            "value in [production] or with --set agents=1000");
    if (!job_check_runnable(pool, job, &path, error))
        return false;
    const Scales rungs = rungs_of(pool, job, &path);
    if (rungs.count == 0)
        return fail_at(error, job->config->file, 0,
                       "found no size at which to move the knobs; give one with --at, such as --at 100k");
    Sweep *climb = run_add_sweep(pool, run, home ? home->config->section.name : "(centre)", SWEEP_CURVE);
    for (size_t i = 0; i < rungs.count; i++) {
        const double n = path_actual_n(&path, rungs.items[i]);
        Values parameters;
        if (sweep_has_size(climb, n) || !path_evaluate(pool, &path, rungs.items[i], true, &parameters, error))
            continue;
        Point *point = sweep_add_point(pool, climb, n);
        point->nominal_n = rungs.items[i];
        point->parameters = parameters;
        if (job->config->has_production)
            path_evaluate(pool, &job->production, point->nominal_n, false, &point->production, error);
    }
    if (climb->point_count > 0)
        *error = (Error){0};
    return climb->point_count > 0;
}

/* Its systems are numbered as the centre's are, so that the two can share a curve. */
static Sweep *add_sweep(Pool *pool, Run *run, const char *sort, const char *name) {
    Sweep *sweep = run_add_sweep(pool, run, pool_format(pool, "%s %s", sort, name), SWEEP_CURVE);
    for (size_t i = 0; i < run->results.sweeps->systems.count; i++)
        names_append(pool, &sweep->systems, run->results.sweeps->systems.items[i]);
    return sweep;
}

static Point *copy_centre(Pool *pool, Sweep *sweep, const Point *centre, double n) {
    Point *point = sweep_add_point(pool, sweep, n);
    point->nominal_n = centre->nominal_n;
    for (size_t i = 0; i < centre->parameters.count; i++)
        values_set(pool, &point->parameters, centre->parameters.items[i]);
    return point;
}

static void set_value(Pool *pool, Point *point, Value value) {
    if (text_equal(value.name, "n"))
        point->nominal_n = value.number;
    else
        values_set(pool, &point->parameters, value);
}

/* A command does not say what it takes, so a whole number stays whole. */
static bool stays_whole(const Definition *definition, double number) {
    return definition->schema ? definition->schema->kind == SIMSWEEP_INTEGER : number == round(number);
}

static double scaled(const Definition *definition, double number, double factor) {
    double moved = units_tidy(number * factor);
    if (stays_whole(definition, number))
        moved = copysign(fmax(1, round(fabs(moved))), number);
    return definition->schema ? fmin(definition->schema->maximum, fmax(definition->schema->minimum, moved))
                              : moved;
}

bool knobs_plan_move(Pool *pool, const Job *job, Sweep *sweep, const Point *centre, double factor) {
    Value value = point_value(centre, sweep->axis.name);
    const double number = value.number;
    value.number = scaled(path_find(home_path(pool, job), value.name), number, factor);
    /* Over a short step, the slope would be that of the noise. */
    const double step = fabs(log(value.number / number));
    if (!isfinite(step) || step < fabs(log(factor)) / 3 || sweep_has_size(sweep, fabs(value.number)))
        return false;
    set_value(pool, copy_centre(pool, sweep, centre, fabs(value.number)), value);
    return true;
}

static bool is_run_length(const Definition *definition) {
    bool is_named = false;
    for (size_t i = 0; i < COUNT_OF(run_lengths); i++)
        is_named |= strcasecmp(definition->value.name, run_lengths[i]) == 0;
    return definition->schema ? definition->schema->role == SIMSWEEP_TICKS : is_named;
}

static void add_words(Pool *pool, Sweep *sweep, const Point *centre, const Names *words) {
    const Value usual = point_value(centre, sweep->axis.name);
    for (size_t i = 0; i < words->count; i++) {
        Value value = usual;
        value.word = words->items[i];
        if (!text_equal(value.word, usual.word))
            set_value(pool, copy_centre(pool, sweep, centre, (double)sweep->point_count + 1), value);
    }
}

/* A command's words are those that its config's sweeps give it. */
static Names words_of(Pool *pool, const Job *job, const Definition *definition) {
    Names words = {0};
    for (size_t i = 0; i < job->config->sweep_count; i++) {
        const Definition *other = path_find(&job->sweep_paths[i].path, definition->value.name);
        if (other && other->value.word)
            names_add(pool, &words, other->value.word);
    }
    return definition->schema ? definition->schema->words : words;
}

void knobs_plan_around(Pool *pool, const Job *job, Run *run, const Point *centre) {
    const Path *path = home_path(pool, job);
    FOR_EACH (const Definition, definition, path->items, path->count) {
        const char *name = definition->value.name;
        if (!definition->is_passed || (definition->is_hidden && definition != path->items))
            continue;
        Sweep *sweep = add_sweep(pool, run, "knob", name);
        sweep->axis.name = name;
        names_append(pool, &run->plan.run_lengths, is_run_length(definition) ? name : NULL);
        if (value_is_seed(&definition->value))
            continue;
        if (definition->value.word) {
            const Names words = words_of(pool, job, definition);
            add_words(pool, sweep, centre, &words);
            continue;
        }
        /* The cheap way is the one that it goes at smaller sizes, and otherwise most likely down. */
        const double n = centre->nominal_n;
        const double factor =
            fabs(path_number(path, name, n / 2)) > fabs(path_number(path, name, n)) ? 2 : 0.5;
        if (!knobs_plan_move(pool, job, sweep, centre, factor))
            knobs_plan_move(pool, job, sweep, centre, 1 / factor);
    }
}

/* Each parameter changes by the factor that it does along `path`, and those in `grown` as n does. */
static void add_step(Pool *pool, const Job *job, Sweep *sweep, const Point *centre, const Path *path,
                     const Names *grown, double factor) {
    const Path *home = home_path(pool, job);
    const double from = centre->nominal_n;
    const double to = has_scale(home) ? fmax(1, round(from * factor)) : factor;
    const double n = centre->n * path_actual_n(path, to) / path_actual_n(path, from);
    if (!(n > 0 && n < centre->n) || sweep_has_size(sweep, n))
        return;
    Point *point = copy_centre(pool, sweep, centre, units_tidy(n));
    FOR_EACH (const Definition, definition, home->items, home->count) {
        Value value = point_value(centre, definition->value.name);
        const double change = names_have(grown, value.name)
                                  ? to / from
                                  : path_number(path, value.name, to) / path_number(path, value.name, from);
        if (!definition->is_passed || !isfinite(value.number * change) || change == 1)
            continue;
        value.number = scaled(definition, value.number, change);
        set_value(pool, point, value);
    }
}

static const char *written_formula(Pool *pool, const Section *section, const char *name) {
    for (size_t i = 0; i < section->entry_count; i++)
        if (strcasecmp(section->entries[i].key, name) == 0)
            return entry_text(pool, &section->entries[i]);
    return NULL;
}

/* NULL for what needs no line: n, a plug-in's own default, or a law that is observed. */
static const char *production_formula(Pool *pool, const Job *job, const Definition *definition,
                                      const Point *centre, const Names *grown) {
    const Value value = point_value(centre, definition->value.name);
    if (names_have(grown, value.name)) {
        const bool rounds = !definition->schema && stays_whole(definition, value.number);
        return pool_format(pool, rounds ? "max(1, round(%.6g * n))" : "%.6g * n",
                           value.number / centre->nominal_n);
    }
    if (definition->value.word)
        return definition->file ? pool_format(pool, "\"%s\"", definition->value.word) : NULL;
    if (!definition->formula)
        return NULL;
    const char *own = written_formula(pool, home_path(pool, job)->section, value.name);
    return own ? own : written_formula(pool, job->production.section, value.name);
}

static void add_path(Pool *pool, const Job *job, Run *run, const Point *centre, const char *name,
                     const Path *path, const Names *grown) {
    Sweep *sweep = add_sweep(pool, run, "path", name);
    for (int halvings = 1; halvings <= PATH_HALVINGS; halvings++)
        add_step(pool, job, sweep, centre, path, grown, ldexp(1, -halvings));
    for (size_t i = 0; sweep->point_count > 0 && path == home_path(pool, job) && i < path->count; i++) {
        const char *formula = production_formula(pool, job, &path->items[i], centre, grown);
        if (formula)
            values_set(pool, &sweep->points->production,
                       (Value){path->items[i].value.name, formula, .number = NAN});
    }
}

static bool grows_alike(const Path *home, const Path *other, double n) {
    FOR_EACH (const Definition, definition, home->items, home->count) {
        const char *name = definition->value.name;
        const double ratio = path_number(home, name, n / 2) / path_number(home, name, n) *
                             path_number(other, name, n) / path_number(other, name, n / 2);
        if (definition->is_passed && fabs(log(ratio)) > log(SAME_WITHIN))
            return false;
    }
    return true;
}

void knobs_plan_paths(Pool *pool, const Job *job, Run *run, const Point *centre, const Names *suspects) {
    const Path *home = home_path(pool, job);
    const SweepPath *own = home_sweep(pool, job);
    if (has_scale(home))
        add_path(pool, job, run, centre, own ? own->config->section.name : "(production)", home, &(Names){0});
    for (size_t i = 0; i < suspects->count; i++) {
        /* With no n of its own, one suspect alone would only repeat its knob. */
        const Names grown = has_scale(home) ? (Names){.items = suspects->items + i, .count = 1}
                                            : (Names){.items = suspects->items, .count = i + 1};
        if (has_scale(home) || i > 0)
            add_path(pool, job, run, centre, pool_format(pool, "(with %s)", names_join(pool, &grown, ", ")),
                     home, &grown);
    }
    for (size_t i = 0, followed = 0; has_scale(home) && i < job->config->sweep_count; i++) {
        const SweepPath *sweep = &job->sweep_paths[i];
        if (!sweep->axes[0] && !grows_alike(home, &sweep->path, centre->nominal_n) &&
            followed++ < MOST_SWEEPS_FOLLOWED)
            add_path(pool, job, run, centre, sweep->config->section.name, &sweep->path, &(Names){0});
    }
}
