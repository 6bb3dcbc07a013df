#include "import/sweeps.h"

#include "base/units.h"
#include "import/headings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a field does over the cases of one sweep. */
typedef struct {
    bool changes;     /* from one point to another */
    size_t values;    /* of those that each point after the first keeps as its least */
    size_t recurring; /* how many of them the point before had too */
} FieldHabit;

typedef struct {
    Fields first; /* `varies` here means within any point, and `least` is of the latest */
    FieldHabit *courses;
    Names shown; /* their names, as the run has them */
} Survey;

typedef struct {
    Survey arguments;
    Survey others;
} Surveys;

typedef struct {
    size_t attempts;
    size_t failures;
    size_t timed_points;
    size_t points_with_only_means;
    size_t system_slots;
    Names pooled; /* unknown fields that vary within a point */
    Names axes;   /* those of them that would give curves, since their values come again at other scales */
} SweepCounts;

/* A system's row may have its own value of a field, so it only shows what varies. */
static void survey_fields(Grouper *grouper, Survey *survey, const Fields *fields, bool is_whole) {
    Pool *pool = &grouper->scratch;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        Field *first = fields_find(&survey->first, field->name, i);
        if (!first) {
            survey->courses = pool_grow(pool, survey->courses, survey->first.count, sizeof(FieldHabit));
            first = POOL_APPEND(pool, survey->first.items, survey->first.count);
            *first = (Field){field->kind, field->name, .number = NAN};
            *POOL_APPEND(pool, survey->shown.items, survey->shown.count) =
                grouper_text(grouper, field->kind == FIELD_PROBE ? heading_bare(field->name) : field->name);
        }
        first->varies |= field->varies;
        if (!is_whole || field_is_missing(field))
            continue;
        FieldHabit *course = &survey->courses[first - survey->first.items];
        for (size_t k = 0;
             k < COUNT_OF(field->least) && isfinite(field->least[k]) && !field_is_missing(first); k++) {
            course->values++;
            course->recurring += field->least[k] == first->least[0] || field->least[k] == first->least[1];
        }
        memcpy(first->least, field->least, sizeof first->least);
        if (field_is_missing(first)) {
            first->text = field->text;
            first->number = field->number;
        }
        course->changes |= !fields_equal(field, first);
    }
}

static void keep_fields(Grouper *grouper, const Survey *survey, const Case *item, const Fields *fields,
                        Point *point) {
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        const Field *first = fields_find(&survey->first, field->name, i);
        const bool is_word = isnan(field->number);
        const bool is_probe = field->kind == FIELD_PROBE;
        const bool is_repeated =
            strcmp(field->name, "n") == 0 || strcmp(field->name, item->scale) == 0 ||
            (field->kind > FIELD_SETTING && fields_find(&item->arguments, field->name, 0));
        if (is_probe ? is_word : field_is_missing(field) || first->varies || is_repeated)
            continue;
        Values *values = is_probe ? &point->probes : &point->parameters;
        *POOL_APPEND(grouper->pool, values->items, values->count) =
            (Value){.name = survey->shown.items[first - survey->first.items],
                    .word = is_word ? text_printable(grouper->pool, field->text, strlen(field->text)) : NULL,
                    .number = field->number,
                    .follows_n = !is_probe && survey->courses[first - survey->first.items].changes,
                    .is_setting = field->kind == FIELD_SETTING};
    }
}

static void join_series(Pool *pool, Series *series, const Series *more) {
    const double *lows = more->lows ? more->lows : more->values;
    const double *highs = more->highs ? more->highs : more->values;
    if (series->count == 0)
        *series = *more;
    else
        for (size_t i = 0; i < more->count; i++)
            series_add_time(pool, series, (BoundedTime){more->values[i], lows[i], highs[i]});
}

/* For a command that was measured twice at the same scale. */
static void join_points(Pool *pool, Point *point, const Point *more) {
    join_series(pool, &point->total, &more->total);
    for (size_t i = 0; i < more->seed_count; i++)
        join_series(pool, &point_seed(pool, point, more->by_seed[i].seed)->total, &more->by_seed[i].total);
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
        join_series(pool, &point->others[metric], &more->others[metric]);
    point->failed_count += more->failed_count;
    point->cut_count += more->cut_count;
    point->cut_s = fmin(point->cut_s, more->cut_s);
    point->cut_low_s = fmin(point->cut_low_s, more->cut_low_s);
    point->lost_s += more->lost_s;
    point->timed_out |= more->timed_out;
    point->detail = point->detail ? point->detail : more->detail;
}

static void fall_back_on_summary(Case *item, SweepCounts *tally) {
    if (item->point.total.count > 0)
        return;
    item->point.total = item->minima.count > 0 ? item->minima : item->means;
    double mean_s = item->means.count > 0 ? 0 : NAN;
    for (size_t i = 0; i < item->means.count; i++)
        mean_s += (item->means.values[i] - mean_s) / (double)(i + 1);
    item->point.stated_mean_s = mean_s;
    tally->points_with_only_means += !item->system && item->minima.count == 0 && item->means.count > 0;
}

/* The whole comes before its systems. */
static int by_scale(const void *a, const void *b) {
    const Case *first = *(Case *const *)a, *second = *(Case *const *)b;
    if (first->point.n != second->point.n)
        return first->point.n > second->point.n ? 1 : -1;
    if (!first->system != !second->system)
        return first->system ? 1 : -1;
    return (first->serial > second->serial) - (first->serial < second->serial);
}

static void add_case(Grouper *grouper, Sweep *sweep, const Surveys *surveys, const Case *item) {
    Pool *pool = grouper->pool;
    const double n = item->point.n;
    const bool is_new = sweep->point_count == 0 || sweep->points[sweep->point_count - 1].n != n;
    Point *point = is_new ? sweep_add_point(pool, sweep, n) : &sweep->points[sweep->point_count - 1];
    if (item->system) {
        join_series(pool, point_system_series(pool, sweep, point, grouper_text(grouper, item->system)),
                    &item->point.total);
        FOR_EACH (const Point, own, item->point.by_seed, item->point.seed_count)
            join_series(pool,
                        point_system_series(pool, sweep, point_seed(pool, point, own->seed),
                                            grouper_text(grouper, item->system)),
                        &own->total);
    } else if (is_new) {
        *point = item->point;
        point->detail =
            point->detail ? text_printable(grouper->pool, point->detail, strlen(point->detail)) : NULL;
        point->cpu_model = point->cpu_model ? grouper_text(grouper, point->cpu_model) : NULL;
        point->hash = point->hash ? grouper_text(grouper, point->hash) : NULL;
    } else {
        join_points(pool, point, &item->point);
    }
    if (!is_new)
        return;
    if (sweep->axis.name)
        values_set(pool, &point->parameters,
                   (Value){.name = sweep->axis.name, .number = n, .follows_n = true});
    keep_fields(grouper, &surveys->arguments, item, &item->arguments, point);
    keep_fields(grouper, &surveys->others, item, &item->others, point);
}

static void note_unknown_fields(Grouper *grouper, const Survey *survey, SweepCounts *tally) {
    for (size_t i = 0; i < survey->first.count; i++) {
        const Field *field = &survey->first.items[i];
        const FieldHabit *course = &survey->courses[i];
        if (field->kind != FIELD_UNKNOWN)
            continue;
        if (field->varies)
            names_add(&grouper->scratch, &tally->pooled, field->name);
        if (field->varies && (course->values == 0 || 2 * course->recurring > course->values))
            names_add(&grouper->scratch, &tally->axes, field->name);
        if (!field->varies && isnan(field->number) && course->changes && course->recurring > 0)
            grouper_note(grouper,
                         "'%.80s' changes along a curve; name it in --group to tell the parts apart.",
                         field->name);
    }
}

static bool make_sweep(Grouper *grouper, const Cases *cases, SweepCounts *tally, Error *error) {
    const Case *first = cases->items[0];
    Sweep *sweep =
        run_add_sweep(grouper->pool, grouper->run, grouper_text(grouper, first->name), SWEEP_CURVE);
    sweep->axis.name = strcmp(first->scale, "n") == 0 ? NULL : grouper_text(grouper, first->scale);
    sweep->axis.kind = heading_read(first->scale).role == ROLE_WORKERS ? AXIS_OF_WORKERS : AXIS_OF_SIZE;
    Surveys surveys = {0};
    for (size_t i = 0; i < cases->count; i++) {
        Case *item = cases->items[i];
        if (item->point.n > LARGEST_SCALE)
            return fail_input(error, "found the scale %g, expected at most %g", item->point.n, LARGEST_SCALE);
        fall_back_on_summary(item, tally);
        survey_fields(grouper, &surveys.arguments, &item->arguments, !item->system);
        survey_fields(grouper, &surveys.others, &item->others, !item->system);
        if (item->system)
            names_add(grouper->pool, &sweep->systems, grouper_text(grouper, item->system));
        if (!limits_check(sweep->systems.count, MOST_SYSTEMS, "systems", error) ||
            !limits_check(surveys.arguments.first.count + surveys.others.first.count, MOST_COLUMNS,
                          "parameters and counters", error))
            return false;
    }
    note_unknown_fields(grouper, &surveys.others, tally);
    qsort(cases->items, cases->count, sizeof(Case *), by_scale);
    for (size_t i = 0; i < cases->count; i++)
        add_case(grouper, sweep, &surveys, cases->items[i]);
    for (size_t i = 0; i < sweep->point_count; i++) {
        tally->attempts += point_attempts(&sweep->points[i]);
        tally->failures += sweep->points[i].failed_count;
        tally->timed_points += sweep->points[i].total.count > 0;
        tally->system_slots += sweep->points[i].system_count;
    }
    return limits_check(tally->system_slots, MOST_IMPORTED_VALUES, "systems, over all points,", error);
}

/* The minimum across a second axis would be of the cheapest case alone, and the rest would pass for noise. */
static bool check_not_pooled(Grouper *grouper, const Names *pooled, const Names *axes, Error *error) {
    Pool *pool = &grouper->scratch;
    const char *columns = names_join(pool, pooled, ",");
    const char *named = names_join(pool, &grouper->naming_columns, ",");
    const char *advice =
        axes->count == 0
            ? "those values do not come again at other scales, so if they were measured,"
            : pool_format(pool, "name the columns that tell sweeps apart, as in --group '%.500s%s%.500s', or",
                          named, *named ? "," : "", names_join(pool, axes, ","));
    if (pooled->count > 0 && !grouper->options->group)
        return fail_input(error,
                          "rows at the same scale differ in '%.500s'; %s pool the rows with --group '%.500s'",
                          columns, advice, *named ? named : "none");
    if (pooled->count > 0)
        grouper_note(grouper, "Rows that differ in '%.500s' were pooled%s.", columns,
                     axes->count > 0
                         ? pool_format(pool, "; name %s in --group to tell them apart",
                                       axes->count == pooled->count ? "it" : names_join(pool, axes, ","))
                         : "");
    return true;
}

bool sweeps_make(Grouper *grouper, const Cases *placed, Error *error) {
    const Families sweeps = cases_by_name(&grouper->scratch, placed);
    if (!limits_check(sweeps.count, MOST_IMPORTED_SWEEPS, "sweeps", error))
        return false;
    SweepCounts tally = {0};
    for (size_t i = 0; i < sweeps.count; i++)
        if (!make_sweep(grouper, &sweeps.items[i], &tally, error))
            return false;
    if (tally.attempts == 0)
        return fail_input(error, "found no run with a scale above zero and a time of the whole");
    if (tally.failures > 0)
        grouper_note(grouper, "%zu of %zu runs failed and %s left out.", tally.failures, tally.attempts,
                     tally.failures == 1 ? "was" : "were");
    Results *results = &grouper->run->results;
    results->has_only_means = tally.timed_points > 0 && tally.points_with_only_means >= tally.timed_points;
    if (!results->has_only_means && tally.points_with_only_means > 0)
        grouper_note(grouper,
                     "At %zu of %zu points the file has only a mean, which stands in for the minimum.",
                     tally.points_with_only_means, tally.timed_points);
    return check_not_pooled(grouper, &tally.pooled, &tally.axes, error);
}
