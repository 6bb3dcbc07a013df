#include "report/phrases/knobs.h"

#include "base/units.h"
#include "report/text/prose.h"

#include <string.h>

enum { LONGEST_DETAIL = 120 };

static const char *count_text(Pool *pool, double count) {
    return pool_copy(pool, units_count(count).text);
}

Phrase phrase_knobs_headline(Pool *pool, const Summary *summary) {
    const Knobs *knobs = summary->knobs;
    if (!knobs->centre)
        return (Phrase){"No size could be run, so no knob was moved.", TONE_BAD};
    const Knob *knob = knobs->workload.items;
    if (!knob || !(fabs(knob->time.value) > 0) || knob->effect != KNOB_LIVE)
        return (Phrase){"No knob of the workload was shown to change the time.", TONE_PLAIN};
    const Knob *rival = knobs->workload.count > 1 ? knob + 1 : NULL;
    const bool is_close = rival && knobs_may_be_level(knob, rival);
    return (Phrase){pool_format(pool, "The steepest knob is %s, with an exponent of %s%s%s.",
                                knob->value.name, phrase_decimal(pool, knob->time.value),
                                knob->time.value < 0 ? ": it hurts when it shrinks" : "",
                                is_close ? pool_format(pool, "; %s may be as steep", rival->value.name) : ""),
                    TONE_PLAIN};
}

const char *phrase_knobs_centre(Pool *pool, const Summary *summary) {
    const Knobs *knobs = summary->knobs;
    const Run *run = summary->run;
    const Sweep *climb = run->results.sweeps;
    const Point *top = &climb->points[climb->point_count - 1];
    const char *why = top == knobs->centre                    ? ""
                      : point_attempts(knobs->centre + 1) > 0 ? ", the largest size that ran"
                                                              : ", the largest size that is quick to run";
    const char *place = knobs->has_scale ? pool_format(pool, "%s = %s%s", phrase_run_scale(run),
                                                       phrase_number(pool, knobs->centre->n), why)
                                         : "the values given";
    const char *memory = phrase_metric(pool, METRIC_MEMORY, knobs->memory.value);
    return pool_format(pool, "Each knob was moved alone around %s, where the %s is %s%s%s.", place,
                       phrase_quantity(run), phrase_time(pool, knobs->time.value),
                       memory ? " and the peak memory " : "", memory ? memory : "");
}

static const char *ceiling_text(Pool *pool, const Ceiling *ceiling) {
    const double n = ceiling->n.value;
    return n > 0 && isfinite(n) ? count_text(pool, n) : NULL;
}

const char *phrase_knob_ceiling(Pool *pool, const Knob *knob) {
    const double factor = knob->ceiling.n.value / fabs(knob->value.number);
    if (!ceiling_text(pool, &knob->ceiling))
        return NULL;
    if (factor > FURTHEST_TRUSTED)
        return pool_format(pool, "beyond %s", count_text(pool, FURTHEST_TRUSTED * fabs(knob->value.number)));
    return pool_format(pool, "%s (×%.2g)", ceiling_text(pool, &knob->ceiling), factor);
}

static const char *rejection(Pool *pool, const Knob *knob) {
    const Point *point = knob->rejected;
    const char *value = phrase_number(pool, point_value(point, knob->value.name).number);
    const char *outcome = knob->moved ? "so it was moved the other way" : "so it has no exponent";
    if (point->failed_count == 0)
        return pool_format(pool, "%s = %s was far slower, %s.", knob->value.name, value, outcome);
    return pool_format(
        pool, "The target failed at %s = %s, %s: %s", knob->value.name, value, outcome,
        prose_shorten(pool, point->detail ? point->detail : "", LONGEST_DETAIL, prose_columns));
}

static void add_knob_findings(Pool *pool, Phrases *phrases, const Run *run, const KnobList *list) {
    FOR_EACH (const Knob, knob, list->items, list->count) {
        if (knob->has_drift)
            phrases_add(pool, phrases, TONE_WARNING,
                        pool_format(pool,
                                    "%s is the run's length, and the whole run grows with its power %s. That "
                                    "is drift: later ticks cost more than early ones, so a short run "
                                    "understates production.",
                                    knob->value.name, phrase_decimal(pool, knob->run_exponent)));
        if (knob->rejected)
            phrases_add(pool, phrases, TONE_NOTE, rejection(pool, knob));
        else if (knob->sweep->point_count == 0 && run->results.is_complete)
            phrases_add(pool, phrases, TONE_NOTE,
                        pool_format(pool,
                                    "%s can be neither halved nor doubled from %s, so it has no exponent.",
                                    knob->value.name, phrase_number(pool, knob->value.number)));
    }
}

static const char *with_effect(Pool *pool, const KnobList *list, KnobEffect effect, const char *finding) {
    Names names = {0};
    FOR_EACH (const Knob, knob, list->items, list->count)
        names_append(pool, &names, knob->effect == effect ? knob->value.name : NULL);
    return names.count > 0 ? pool_format(pool, "%s: %s.", finding, prose_list(pool, &names)) : NULL;
}

Phrases phrase_knobs_findings(Pool *pool, const Summary *summary) {
    const Knobs *knobs = summary->knobs;
    Phrases phrases = {0};
    phrases_add(
        pool, &phrases, TONE_PLAIN,
        with_effect(pool, &knobs->workload, KNOB_DEAD, "These do nothing here, to the time or the memory"));
    phrases_add(
        pool, &phrases, TONE_NOTE,
        with_effect(pool, &knobs->workload, KNOB_UNCLEAR, "The noise hides whether these do anything"));
    if (knobs->is_mostly_start_up)
        phrases_add(pool, &phrases, TONE_WARNING,
                    "Most of the time here follows no knob, as start-up does not. That flattens every "
                    "exponent, so try larger values.");
    if (knobs->is_over_budget)
        phrases_add(pool, &phrases, TONE_BAD,
                    "This point is over budget already, so the ceilings lie below it.");
    add_knob_findings(pool, &phrases, summary->run, &knobs->workload);
    add_knob_findings(pool, &phrases, summary->run, &knobs->settings);
    if (knobs->seeds.count > 0)
        phrases_add(
            pool, &phrases, TONE_PLAIN,
            pool_format(pool, "Not moved, since a seed is no amount: %s.", prose_list(pool, &knobs->seeds)));
    return phrases;
}

const char *phrase_choice(Pool *pool, const Choice *choice) {
    if (!isnan(choice->time.value))
        return pool_format(pool, "×%s", phrase_decimal(pool, choice->time.value));
    if (!isnan(choice->time.low))
        return pool_format(pool, "over ×%s", count_text(pool, choice->time.low));
    return choice->point->failed_count > 0 ? "failed" : NULL;
}

/* "production", or the sweep by its name. */
static const char *subject_of(Pool *pool, const Run *run, const Reading *reading, const Reading *first) {
    const char *name = strchr(reading->sweep->name, ' ');
    name = name ? name + 1 : reading->sweep->name;
    if (text_equal(name, REFERENCE_SWEEP))
        return "Production";
    return reading == first && !run->provenance.config_path ? "This sweep"
                                                            : pool_format(pool, "The sweep '%s'", name);
}

static const char *change_between(Pool *pool, const Reading *from, const Reading *to) {
    const char *ceilings[] = {ceiling_text(pool, &from->ceiling), ceiling_text(pool, &to->ceiling)};
    const char *ceiling = "";
    if (ceilings[0] && ceilings[1])
        ceiling = text_equal(ceilings[0], ceilings[1])
                      ? pool_format(pool, ", and the ceiling stays at %s", ceilings[0])
                      : pool_format(pool, ", and the ceiling %s from %s to %s",
                                    to->ceiling.n.value < from->ceiling.n.value ? "falls" : "moves",
                                    ceilings[0], ceilings[1]);
    return pool_format(pool, "the exponent is %s and not %s%s", phrase_decimal(pool, to->exponent.value),
                       phrase_decimal(pool, from->exponent.value), ceiling);
}

static const char *claim_of(Pool *pool, const Summary *summary, const Reading *reading) {
    const Run *run = summary->run;
    const Reading *first = summary->knobs->readings;
    const char *ceiling = ceiling_text(pool, &reading->ceiling);
    const char *outcome =
        pool_format(pool, "the exponent is %s%s%s", phrase_decimal(pool, reading->exponent.value),
                    ceiling ? ", and the ceiling is near n = " : "", ceiling ? ceiling : "");
    const char *grown = reading->grown.count > 0 ? prose_list(pool, &reading->grown) : "nothing";
    if (!summary->knobs->has_scale)
        return pool_format(pool, "If %s grow together, to n times these values, %s.", grown, outcome);
    if (reading->formulas.count > 0 && reading->gained.count > 0)
        return pool_format(pool, "%s holds %s still. If that grows with n %s, %s.",
                           subject_of(pool, run, first, first), prose_list(pool, &reading->gained),
                           run->plan.has_production ? "too" : "in production",
                           change_between(pool, first, reading));
    const char *subject = subject_of(pool, run, reading, first);
    if (reading->held.count > 0 && reading->gained.count == 0)
        return pool_format(pool, "%s holds %s still. If that grows with n%s, then from this point %s.",
                           subject, prose_list(pool, &reading->held),
                           run->plan.has_production ? ", as in production" : " in production",
                           change_between(pool, reading, first));
    return pool_format(pool, "%s grows %s, so from this point %s.", subject, grown, outcome);
}

Phrase phrase_reading(Pool *pool, const Summary *summary, const Reading *reading) {
    if (isnan(reading->exponent.value))
        return (Phrase){0};
    const char *foretold = phrase_decimal(pool, reading->foretold.value);
    const char *check =
        isnan(reading->measured.value) ? " That is the sum of the knobs, since the path could not be run."
        : reading->fails_to_add_up
            ? pool_format(pool, " That is as measured. The knobs do not add up here: their sum is %s.",
                          foretold)
        : foretold ? pool_format(pool, " Measured; the knobs foretold %s.", foretold)
                   : "";
    return (Phrase){pool_format(pool, "%s%s", claim_of(pool, summary, reading), check), TONE_PLAIN};
}

const char *phrase_reading_config(Pool *pool, const Reading *reading) {
    const Names *formulas = &reading->formulas;
    return formulas->count > 0 ? pool_format(pool, "[production]\n%s", names_join(pool, formulas, "\n"))
                               : NULL;
}
