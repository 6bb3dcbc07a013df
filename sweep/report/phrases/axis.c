/* Whether a sweep grows as production does. */
#include "report/phrases/phrases.h"

#include "analyse/thresholds.h"
#include "base/units.h"
#include "report/text/prose.h"

#include <math.h>
#include <string.h>

/* Exponents are worded to this precision. */
#define EXPONENT_GRAIN 0.05

/* A longer name would crowd the cause out of a picture. */
enum { LONGEST_NAME = 100, MOST_CAPTIONED_CAUSES = 2 };

static const char *shown(Pool *pool, const Value *value) {
    if (value->word)
        return value->word;
    return isnan(value->number) ? "not set" : pool_copy(pool, units_count(value->number).text);
}

static const char *growth(Pool *pool, const char *scale, double exponent) {
    if (fabs(exponent) < EXPONENT_GRAIN)
        return "stays flat";
    if (fabs(exponent - 1) < EXPONENT_GRAIN)
        return pool_format(pool, "grows as %s", scale);
    return pool_format(pool, "%s as %s^%.2f", exponent > 0 ? "grows" : "shrinks", scale, exponent);
}

static const char *level_departure(Pool *pool, const char *scale, const Departure *departure) {
    const char *here = shown(pool, &departure->here);
    const char *production = shown(pool, &departure->production);
    if (strcmp(here, production) == 0 && !departure->here.word && !departure->production.word) {
        here = value_text(pool, &departure->here);
        production = value_text(pool, &departure->production);
    }
    const bool is_constant = departure->kind == DEPARTS_IN_WORD || isnan(departure->n) ||
                             (departure->exponent_here == 0 && departure->exponent_in_production == 0);
    const char *place =
        is_constant ? "" : pool_format(pool, " at %s = %s", scale, units_count(departure->n).text);
    return pool_format(pool, "%s is %s here but %s in production%s", departure->name, here, production,
                       place);
}

static const char *departure_text(Pool *pool, const char *scale, const Departure *departure, bool is_probe) {
    const char *name = departure->name;
    if (departure->kind == DEPARTS_UNUSED)
        return pool_format(pool, "%s grows in production but this sweep does not have it", name);
    if (departure->kind != DEPARTS_IN_RATE || isnan(departure->exponent_here) ||
        isnan(departure->exponent_in_production))
        return level_departure(pool, scale, departure);

    const char *here = growth(pool, scale, departure->exponent_here);
    const char *production = growth(pool, scale, departure->exponent_in_production);
    if (strcmp(here, production) == 0)
        return level_departure(pool, scale, departure);
    if (!is_probe && departure->exponent_here == 0)
        return pool_format(pool, "%s is held at %s but %s in production", name, shown(pool, &departure->here),
                           production);
    if (!is_probe && departure->exponent_in_production == 0)
        production = pool_format(pool, "is held at %s", shown(pool, &departure->production));
    return pool_format(pool, "%s %s here but %s in production", name, here, production);
}

/* Each clause starts with its name. One that would say the same of another name only adds that name. */
static void add_departures(Pool *pool, Names *clauses, const SweepSummary *sweep,
                           const Departures *departures) {
    const char *previous = NULL;
    for (size_t i = 0; i < departures->count; i++) {
        const Departure *departure = &departures->items[i];
        const char *clause =
            departure_text(pool, phrase_scale(sweep->sweep), departure, departures == &sweep->axis.probes);
        const char *predicate = text_after(clause, departure->name);
        if (previous && text_equal(predicate, previous))
            clauses->items[clauses->count - 1] =
                pool_format(pool, "%s, and likewise %s", clauses->items[clauses->count - 1], departure->name);
        else
            names_append(pool, clauses, clause);
        previous = predicate;
    }
}

static const char *memory_cost(Pool *pool, const SweepSummary *sweep) {
    const AxisCheck *axis = sweep->memory ? &sweep->memory->axis : NULL;
    if (!axis || !(axis->understates_by > 0) || fabs(log(axis->understates_by)) < log(CLEARLY_MORE))
        return "";
    return pool_format(pool, " It shows %s of memory at %s = %s and production needs %s, %s %s.",
                       units_bytes(axis->here_s).text, phrase_scale(sweep->sweep),
                       units_count(axis->compared_n).text, units_bytes(axis->production_s).text,
                       phrase_times(pool, axis->understates_by), axis->understates_by > 1 ? "more" : "less");
}

static const char *cost(Pool *pool, const SweepSummary *sweep) {
    const AxisCheck *axis = &sweep->axis;
    if (!(axis->understates_by > 0))
        return "Its curve and its ceiling are not production's.";
    const char *gap = fabs(log(axis->understates_by)) < 0.05
                          ? "about the same so far"
                          : pool_format(pool, "%s %s", phrase_times(pool, axis->understates_by),
                                        axis->understates_by > 1 ? "more" : "less");
    return pool_format(
        pool, "At %s = %s this sweep shows %s and production takes %s, %s.%s", phrase_scale(sweep->sweep),
        units_count(axis->compared_n).text, phrase_amount(pool, sweep->sweep->metric, axis->here_s),
        phrase_amount(pool, sweep->sweep->metric, axis->production_s), gap, memory_cost(pool, sweep));
}

/* The config lines at fault. A sweep can also lead an inherited formula astray through a helper. */
static Names lines_to_remove(Pool *pool, const SweepSummary *sweep) {
    Names lines = {0};
    bool has_inherited = false;
    for (size_t i = 0; i < sweep->axis.parameters.count; i++) {
        const size_t line = sweep->axis.parameters.items[i].here.line;
        has_inherited |= line == 0;
        if (line > 0)
            names_add(pool, &lines, pool_format(pool, "%zu", line));
    }
    if (sweep->point_count == 0 || (lines.count > 0 && !has_inherited))
        return lines;
    const Values *parameters = &sweep->points[0].point->parameters;
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->items[i].line > 0 && parameters->items[i].is_helper)
            names_add(pool, &lines, pool_format(pool, "%zu", parameters->items[i].line));
    return lines;
}

static const char *cure(Pool *pool, const SweepSummary *sweep) {
    const Names lines = lines_to_remove(pool, sweep);
    if (lines.count > 0)
        return pool_format(pool, "remove line%s %s of the config", lines.count > 1 ? "s" : "",
                           prose_list(pool, &lines));
    const AxisCheck *axis = &sweep->axis;
    const Departures *departures = axis->parameters.count > 0 ? &axis->parameters : &axis->probes;
    Names names = {0};
    for (size_t i = 0; i < departures->count; i++)
        names_append(pool, &names, departures->items[i].name);
    return pool_format(pool, "measure a workload that has production's %s", prose_list(pool, &names));
}

static const char *extrapolation(const SweepSummary *sweep) {
    return sweep->axis.is_extrapolated ? " Production's path is extrapolated here, beyond its log." : "";
}

static const char *diagnosis(Pool *pool, const SweepSummary *sweep, const Names *causes) {
    return pool_format(pool, "wrong axis%s: %s. %s", sweep->sweep->is_what_if ? ", as a what-if" : "",
                       names_join(pool, causes, "; "), cost(pool, sweep));
}

static const char *named(Pool *pool, const char *name, const char *warning) {
    return pool_format(pool, "'%s' is on a %s", prose_shorten(pool, name, LONGEST_NAME, prose_columns),
                       warning);
}

const char *phrase_axis_warning(Pool *pool, const SweepSummary *sweep) {
    if (sweep->axis.status != AXIS_DIFFERS)
        return NULL;
    Names causes = {0};
    add_departures(pool, &causes, sweep, &sweep->axis.parameters);
    add_departures(pool, &causes, sweep, &sweep->axis.probes);
    const char *advice =
        sweep->sweep->is_what_if
            ? ""
            : pool_format(pool, " To follow production, %s; simsweep knobs shows what each parameter costs.",
                          cure(pool, sweep));
    return pool_format(pool, "%s%s%s", diagnosis(pool, sweep, &causes), advice, extrapolation(sweep));
}

const char *phrase_named_axis_warning(Pool *pool, const char *name, const SweepSummary *sweep) {
    const char *warning = phrase_axis_warning(pool, sweep);
    return warning ? named(pool, name, warning) : NULL;
}

const char *phrase_axis_caption(Pool *pool, const char *name, const SweepSummary *sweep) {
    if (sweep->axis.status != AXIS_DIFFERS)
        return NULL;
    /* A probe only shows the effect of a parameter, if any departs. */
    Names causes = {0};
    add_departures(pool, &causes, sweep,
                   sweep->axis.parameters.count > 0 ? &sweep->axis.parameters : &sweep->axis.probes);
    if (causes.count > MOST_CAPTIONED_CAUSES + 1) {
        causes.items[MOST_CAPTIONED_CAUSES] =
            pool_format(pool, "%zu more differ", causes.count - MOST_CAPTIONED_CAUSES);
        causes.count = MOST_CAPTIONED_CAUSES + 1;
    }
    return named(pool, name, diagnosis(pool, sweep, &causes));
}

Phrase phrase_axis(Pool *pool, const Run *run, const SweepSummary *sweep) {
    if (sweep->axis.status == AXIS_DIFFERS)
        return (Phrase){phrase_axis_warning(pool, sweep), TONE_WARNING};
    if (sweep->axis.status == AXIS_MATCHES)
        return (Phrase){pool_format(pool, "✓ The axis matches production.%s", extrapolation(sweep)),
                        TONE_GOOD};
    if (sweep->axis.status == AXIS_VARIANT) {
        Names settings = {0};
        add_departures(pool, &settings, sweep, &sweep->axis.settings);
        return (Phrase){pool_format(pool, "a variant, with production's workload done another way: %s.%s",
                                    names_join(pool, &settings, "; "), extrapolation(sweep)),
                        TONE_NOTE};
    }
    if (run->plan.has_production)
        return (Phrase){
            "the axis is unchecked, since there is nothing in it to compare with production. Give "
            "[production] the same parameter names.",
            TONE_NOTE};
    return (Phrase){pool_format(pool,
                                "the axis is unchecked, since production is not declared. Say how each "
                                "parameter grows with n in a config's [production] section%s.",
                                run->provenance.config_path ? "" : ", and add --production CONFIG"),
                    TONE_NOTE};
}

Phrase phrase_axis_briefly(const SweepSummary *sweep) {
    if (sweep->axis.status == AXIS_MATCHES)
        return (Phrase){"✓ matches", TONE_GOOD};
    if (sweep->axis.status == AXIS_DIFFERS)
        return (Phrase){"differs", TONE_WARNING};
    return (Phrase){axis_status_names[sweep->axis.status], TONE_PLAIN};
}

const char *phrase_law_formula(Pool *pool, const ObservedLaw *law) {
    if (law->exponent == 0 || law->factor == 0)
        return pool_copy(pool, units_count(law->offset + law->factor).text);
    const char *power = pool_format(pool, "%s × %s", units_count(fabs(law->factor)).text,
                                    phrase_power(pool, "n", law->exponent));
    if (law->offset == 0)
        return pool_format(pool, "%s%s", law->factor < 0 ? "-" : "", power);
    return pool_format(pool, "%s %c %s", units_count(law->offset).text, law->factor < 0 ? '-' : '+', power);
}

const char *phrase_law(Pool *pool, const ObservedLaw *law) {
    const char *scatter = phrase_share(pool, law->scatter);
    return pool_format(
        pool, "%s (%s, scatter %s, %s); extrapolated outside n = %s to %s", phrase_law_formula(pool, law),
        isnan(law->r_squared) ? "does not grow" : pool_format(pool, "R^2 %.3f", law->r_squared),
        scatter ? scatter : "unknown", prose_counted(pool, law->rows, "row"), units_count(law->low_n).text,
        units_count(law->high_n).text);
}
