#include "import/grouper.h"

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
        grouper_observe(&survey->across, trait->text, trait->number);
    if (!trait->varies)
        return;
    survey->has_unlike_values |= survey->varied_points++ > 0 && trait->least_hash != survey->least_hash;
    survey->least_hash = trait->least_hash;
}

/* A column that takes the same several values at most points, or a few words at any, is no measurement but a
 * second axis, and a minimum over it would be of the cheapest case alone. Less than that gets a note. */
static bool check_not_pooled(Grouper *grouper, const Sweep *sweep, const TraitKind *kind,
                             const Survey *survey, Error *error) {
    const bool is_word = survey->across.is_set && isnan(survey->across.number);
    if (survey->varied_points == 0 && is_word && kind->is_label && survey->across.varies)
        grouper_note(grouper, "'%.80s' changes along a curve; name it in --group to tell the parts apart.",
                     kind->name);
    if (kind->is_probe || survey->least_hash == 0)
        return true;
    const bool is_crossed = !survey->has_unlike_values && 2 * survey->varied_points > sweep->point_count;
    if (!is_crossed && !is_word && !kind->is_label)
        return true;
    if (!grouper->options->group &&
        ((is_crossed && survey->varied_points > 1) || (is_word && kind->is_label))) {
        grouper->next_axis = pool_copy(grouper->pool, kind->name);
        return fail_input(
            error,
            "rows at the same scale differ in '%.80s'; name the columns that tell sweeps apart, as in "
            "--group '%.80s', or pool the rows with --group none",
            kind->name, kind->name);
    }
    grouper_note(grouper, "Rows that differ in '%.80s' were pooled; name it in --group to tell them apart.",
                 kind->name);
    return true;
}

static void keep_traits(Grouper *grouper, const Sweep *sweep, Point *point, const Traits *traits,
                        const Survey *surveys) {
    if (sweep->axis.name)
        *POOL_APPEND(grouper->pool, point->parameters.items, point->parameters.count) =
            (Value){.name = sweep->axis.name, .number = point->n, .follows_n = true};
    for (size_t i = 0; i < traits->count; i++) {
        const Trait *trait = &traits->items[i];
        const TraitKind *kind = &grouper->kinds[trait->kind];
        const Survey *survey = &surveys[trait->kind];
        const bool is_word = isnan(trait->number);
        const bool is_parameter = survey->varied_points == 0 && strcmp(kind->name, "n") != 0 &&
                                  !text_equal(kind->name, sweep->axis.name);
        if (!trait->is_set || (kind->is_probe ? is_word : !is_parameter))
            continue;
        Values *values = kind->is_probe ? &point->probes : &point->parameters;
        *POOL_APPEND(grouper->pool, values->items, values->count) =
            (Value){.name = kind->name,
                    .word = is_word ? grouper_text(grouper, trait->text) : NULL,
                    .number = trait->number,
                    .follows_n = survey->across.varies && !kind->is_probe,
                    .is_setting = kind->is_setting};
    }
}

static int by_scale(const void *a, const void *b) {
    const double difference = ((const Point *)a)->n - ((const Point *)b)->n;
    return (difference > 0) - (difference < 0);
}

static bool conclude_sweep(Grouper *grouper, Sweep *sweep, const Crop *crop, Survey *surveys, Error *error) {
    memset(surveys, 0, grouper->kind_count * sizeof *surveys);
    for (size_t point = 0; point < sweep->point_count; point++)
        for (size_t i = 0; i < crop->traits[point].count; i++)
            survey_trait(&surveys[crop->traits[point].items[i].kind], &crop->traits[point].items[i]);
    for (size_t kind = 0; kind < grouper->kind_count; kind++)
        if (!check_not_pooled(grouper, sweep, &grouper->kinds[kind], &surveys[kind], error))
            return false;
    for (size_t point = 0; point < sweep->point_count; point++)
        keep_traits(grouper, sweep, &sweep->points[point], &crop->traits[point], surveys);
    qsort(sweep->points, sweep->point_count, sizeof *sweep->points, by_scale);
    return true;
}

static void name_cpu_models(Grouper *grouper) {
    Run *run = grouper->run;
    Index firsts = {0};
    bool *is_shared = pool_alloc(&grouper->scratch, run->results.sweep_count, sizeof *is_shared);
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const char *name = run->results.sweeps[i].name;
        const size_t first = index_find(&firsts, name, strlen(name));
        if (first == NOT_FOUND)
            index_add(&firsts, name, strlen(name), i);
        else
            is_shared[first] = is_shared[i] = true;
    }
    index_free(&firsts);
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        if (is_shared[i] && *grouper->crops[i].cpu_model) {
            run->results.sweeps[i].name = pool_format(grouper->pool, "%s [%s]", run->results.sweeps[i].name,
                                                      grouper->crops[i].cpu_model);
            grouper_note(grouper, "Samples from different CPU models are shown as separate curves.");
        }
    }
}

static bool note_what_is_missing(Grouper *grouper, Error *error) {
    Run *run = grouper->run;
    size_t attempts = 0, failures = 0, timed_points = 0;
    for (size_t sweep = 0; sweep < run->results.sweep_count; sweep++) {
        for (size_t i = 0; i < run->results.sweeps[sweep].point_count; i++) {
            const Point *point = &run->results.sweeps[sweep].points[i];
            attempts += point_attempts(point);
            failures += point->failed_count;
            timed_points += point->total.count > 0;
        }
    }
    if (attempts == 0)
        return fail_input(error, "found no run with a scale above zero and a time of the whole");
    if (failures > 0)
        grouper_note(grouper, "%zu of %zu runs failed and %s left out.", failures, attempts,
                     failures == 1 ? "was" : "were");
    if (grouper->runs_at_no_scale > 0)
        grouper_note(grouper, "Results with no scale above zero were left out: %zu.",
                     grouper->runs_at_no_scale);
    run->results.has_only_means = timed_points > 0 && grouper->points_with_only_means >= timed_points;
    if (!run->results.has_only_means && grouper->points_with_only_means > 0)
        grouper_note(grouper,
                     "At %zu of %zu points the file has only a mean, which stands in for the minimum.",
                     grouper->points_with_only_means, timed_points);
    return true;
}

static bool check_names_make_a_curve(Grouper *grouper, Error *error) {
    const Run *run = grouper->run;
    if (!grouper->naming_column)
        return true;
    if (grouper->naming == NAMING_NONE) {
        grouper_note(grouper, "No value of '%.80s' is found at two scales, so it does not name sweeps.",
                     grouper->naming_column);
        return true;
    }
    bool has_several_scales = false;
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        if (run->results.sweeps[i].point_count > 1)
            return true;
        has_several_scales |= run->results.sweeps[i].points[0].n != run->results.sweeps[0].points[0].n;
    }
    grouper->is_naming_wrong = has_several_scales;
    return !has_several_scales ||
           fail_input(error,
                      "no value of '%.80s' is found at two scales; name the columns that tell sweeps apart "
                      "with --group, or pool the rows with --group none",
                      grouper->naming_column);
}

/* A grid's cells share one n, and the samples alone do not say what it crosses. */
static bool leave_out_grids(Grouper *grouper, Error *error) {
    Run *run = grouper->run;
    const size_t count = run->results.sweep_count;
    run->results.sweep_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (run->results.sweeps[i].point_count == 1 && grouper->crops[i].has_several_planned) {
            grouper_note(grouper, "The grid '%.80s' was left out; to see it, give the run's folder.",
                         run->results.sweeps[i].name);
        } else {
            grouper->crops[run->results.sweep_count] = grouper->crops[i];
            run->results.sweeps[run->results.sweep_count++] = run->results.sweeps[i];
        }
    }
    return count == 0 || run->results.sweep_count > 0 ||
           fail_input(error,
                      "found only grids, which this file alone does not describe; give the run's folder");
}

bool grouper_finish(Grouper *grouper, Error *error) {
    Run *run = grouper->run;
    if (!check_names_make_a_curve(grouper, error) || !leave_out_grids(grouper, error))
        return false;
    Survey *surveys = pool_alloc(&grouper->scratch, grouper->kind_count, sizeof *surveys);
    for (size_t i = 0; i < run->results.sweep_count; i++)
        if (!conclude_sweep(grouper, &run->results.sweeps[i], &grouper->crops[i], surveys, error))
            return false;
    name_cpu_models(grouper);
    if (grouper->second_axes.count > 0)
        grouper_note(grouper, "Rows that differ in %.200s are separate sweeps; --group none pools them.",
                     names_join(&grouper->scratch, &grouper->second_axes, " or "));
    return note_what_is_missing(grouper, error);
}
