#include "store/harvest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One kind of trait, over all the points of a sweep. */
typedef struct {
    Trait across; /* varies if it differs between points */
    size_t varied_points;
    uint64_t least_hash;
    bool has_unlike_values; /* two points at which it varied did not share their values */
} Survey;

static void survey_trait(Survey *survey, const Trait *trait) {
    if (trait->is_set)
        harvest_observe(&survey->across, trait->text, trait->number);
    if (!trait->varies)
        return;
    survey->has_unlike_values |= survey->varied_points++ > 0 && trait->least_hash != survey->least_hash;
    survey->least_hash = trait->least_hash;
}

/* A column that takes the same several values at most points, or a few words at any, is no measurement but a
 * second axis, and a minimum over it would be of the cheapest case alone. Less than that gets a note. */
static bool check_not_pooled(Harvest *harvest, const Sweep *sweep, const TraitKind *kind,
                             const Survey *survey, Error *error) {
    const bool is_word = survey->across.is_set && isnan(survey->across.number);
    if (survey->varied_points == 0 && is_word && kind->is_label && survey->across.varies)
        harvest_note(harvest, "'%.80s' changes along a curve; name it in --group to tell the parts apart.",
                     kind->name);
    if (kind->is_probe || survey->least_hash == 0)
        return true;
    const bool is_crossed = !survey->has_unlike_values && 2 * survey->varied_points > sweep->point_count;
    if (!is_crossed && !is_word && !kind->is_label)
        return true;
    if (!harvest->options->group &&
        ((is_crossed && survey->varied_points > 1) || (is_word && kind->is_label))) {
        harvest->next_axis = pool_copy(harvest->pool, kind->name);
        return fail_input(
            error,
            "rows at the same scale differ in '%.80s'; name the columns that tell sweeps apart, as in "
            "--group '%.80s', or pool the rows with --group none",
            kind->name, kind->name);
    }
    harvest_note(harvest, "Rows that differ in '%.80s' were pooled; name it in --group to tell them apart.",
                 kind->name);
    return true;
}

static void keep_traits(Harvest *harvest, const Sweep *sweep, Point *point, const Traits *traits,
                        const Survey *surveys) {
    if (sweep->scale_name)
        *POOL_APPEND(harvest->pool, point->parameters.items, point->parameters.count) =
            (Value){.name = sweep->scale_name, .number = point->n, .follows_n = true};
    for (size_t i = 0; i < traits->count; i++) {
        const Trait *trait = &traits->items[i];
        const TraitKind *kind = &harvest->kinds[trait->kind];
        const Survey *survey = &surveys[trait->kind];
        const bool is_word = isnan(trait->number);
        const bool is_parameter = survey->varied_points == 0 && strcmp(kind->name, "n") != 0 &&
                                  !text_equal(kind->name, sweep->scale_name);
        if (!trait->is_set || (kind->is_probe ? is_word : !is_parameter))
            continue;
        Values *values = kind->is_probe ? &point->probes : &point->parameters;
        *POOL_APPEND(harvest->pool, values->items, values->count) =
            (Value){.name = kind->name,
                    .word = is_word ? harvest_text(harvest, trait->text) : NULL,
                    .number = trait->number,
                    .follows_n = survey->across.varies && !kind->is_probe,
                    .is_setting = kind->is_setting};
    }
}

static int by_scale(const void *a, const void *b) {
    const double difference = ((const Point *)a)->n - ((const Point *)b)->n;
    return (difference > 0) - (difference < 0);
}

static bool conclude_sweep(Harvest *harvest, Sweep *sweep, const Crop *crop, Survey *surveys, Error *error) {
    memset(surveys, 0, harvest->kind_count * sizeof *surveys);
    for (size_t point = 0; point < sweep->point_count; point++)
        for (size_t i = 0; i < crop->traits[point].count; i++)
            survey_trait(&surveys[crop->traits[point].items[i].kind], &crop->traits[point].items[i]);
    for (size_t kind = 0; kind < harvest->kind_count; kind++)
        if (!check_not_pooled(harvest, sweep, &harvest->kinds[kind], &surveys[kind], error))
            return false;
    for (size_t point = 0; point < sweep->point_count; point++)
        keep_traits(harvest, sweep, &sweep->points[point], &crop->traits[point], surveys);
    qsort(sweep->points, sweep->point_count, sizeof *sweep->points, by_scale);
    return true;
}

static void name_cpu_models(Harvest *harvest) {
    Run *run = harvest->run;
    Index firsts = {0};
    bool *is_shared = pool_alloc(&harvest->scratch, run->sweep_count, sizeof *is_shared);
    for (size_t i = 0; i < run->sweep_count; i++) {
        const char *name = run->sweeps[i].name;
        const size_t first = index_find(&firsts, name, strlen(name));
        if (first == NOT_FOUND)
            index_add(&firsts, name, strlen(name), i);
        else
            is_shared[first] = is_shared[i] = true;
    }
    index_free(&firsts);
    for (size_t i = 0; i < run->sweep_count; i++) {
        if (is_shared[i] && *harvest->crops[i].cpu_model) {
            run->sweeps[i].name =
                pool_format(harvest->pool, "%s [%s]", run->sweeps[i].name, harvest->crops[i].cpu_model);
            harvest_note(harvest, "Samples from different CPU models are shown as separate curves.");
        }
    }
}

static bool note_what_is_missing(Harvest *harvest, Error *error) {
    Run *run = harvest->run;
    size_t attempts = 0, failures = 0, timed_points = 0;
    for (size_t sweep = 0; sweep < run->sweep_count; sweep++) {
        for (size_t i = 0; i < run->sweeps[sweep].point_count; i++) {
            const Point *point = &run->sweeps[sweep].points[i];
            attempts += point_attempts(point);
            failures += point->failed_count;
            timed_points += point->total.count > 0;
        }
    }
    if (attempts == 0)
        return fail_input(error, "found no run with a scale above zero and a time of the whole");
    if (failures > 0)
        harvest_note(harvest, "%zu of %zu runs failed and %s left out.", failures, attempts,
                     failures == 1 ? "was" : "were");
    if (harvest->runs_at_no_scale > 0)
        harvest_note(harvest, "Results with no scale above zero were left out: %zu.",
                     harvest->runs_at_no_scale);
    run->has_only_means = timed_points > 0 && harvest->points_with_only_means >= timed_points;
    if (!run->has_only_means && harvest->points_with_only_means > 0)
        harvest_note(harvest,
                     "At %zu of %zu points the file has only a mean, which stands in for the minimum.",
                     harvest->points_with_only_means, timed_points);
    return true;
}

static bool check_names_make_a_curve(Harvest *harvest, Error *error) {
    const Run *run = harvest->run;
    if (!harvest->naming_column)
        return true;
    if (harvest->naming == NAMING_NONE) {
        harvest_note(harvest, "No value of '%.80s' is found at two scales, so it does not name sweeps.",
                     harvest->naming_column);
        return true;
    }
    bool has_several_scales = false;
    for (size_t i = 0; i < run->sweep_count; i++) {
        if (run->sweeps[i].point_count > 1)
            return true;
        has_several_scales |= run->sweeps[i].points[0].n != run->sweeps[0].points[0].n;
    }
    harvest->is_naming_wrong = has_several_scales;
    return !has_several_scales ||
           fail_input(error,
                      "no value of '%.80s' is found at two scales; name the columns that tell sweeps apart "
                      "with --group, or pool the rows with --group none",
                      harvest->naming_column);
}

/* A grid's cells share one n, and the samples alone do not say what it crosses. */
static bool leave_out_grids(Harvest *harvest, Error *error) {
    Run *run = harvest->run;
    const size_t count = run->sweep_count;
    run->sweep_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (run->sweeps[i].point_count == 1 && harvest->crops[i].has_several_planned) {
            harvest_note(harvest, "The grid '%.80s' was left out; to see it, give the run's folder.",
                         run->sweeps[i].name);
        } else {
            harvest->crops[run->sweep_count] = harvest->crops[i];
            run->sweeps[run->sweep_count++] = run->sweeps[i];
        }
    }
    return count == 0 || run->sweep_count > 0 ||
           fail_input(error,
                      "found only grids, which this file alone does not describe; give the run's folder");
}

bool harvest_conclude(Harvest *harvest, Error *error) {
    Run *run = harvest->run;
    if (!check_names_make_a_curve(harvest, error) || !leave_out_grids(harvest, error))
        return false;
    Survey *surveys = pool_alloc(&harvest->scratch, harvest->kind_count, sizeof *surveys);
    for (size_t i = 0; i < run->sweep_count; i++)
        if (!conclude_sweep(harvest, &run->sweeps[i], &harvest->crops[i], surveys, error))
            return false;
    name_cpu_models(harvest);
    if (harvest->second_axes.count > 0)
        harvest_note(harvest, "Rows that differ in %.200s are separate sweeps; --group none pools them.",
                     names_join(&harvest->scratch, &harvest->second_axes, " or "));
    return note_what_is_missing(harvest, error);
}
