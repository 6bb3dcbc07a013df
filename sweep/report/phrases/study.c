#include "report/phrases/study.h"

#include "base/units.h"

#include <math.h>
#include <string.h>

/* A law that misses by more is only a sketch. */
static const double rough_error = 0.05;

/* Lost time and noise leave an efficiency in doubt if its ends are further apart than this factor. */
static const double doubtful_spread = 1.2;

const char *phrase_study_kind(const Study *study) {
    return study->is_weak ? "weak" : "strong";
}

static const char *parameter(const Study *study) {
    return study->sweep->sweep->axis.name ? study->sweep->sweep->axis.name : "workers";
}

const char *phrase_workers(Pool *pool, const Study *study, double workers) {
    const char *name = parameter(study);
    const size_t length = strlen(name);
    const bool is_plural = length > 2 && name[length - 1] == 's' && !strchr("es", name[length - 2]);
    const char *count = phrase_number(pool, workers);
    if (!is_plural && !text_equal(name, "cores") && !text_equal(name, "nodes"))
        return pool_format(pool, "%s = %s", name, count);
    return pool_format(pool, "%s %.*s", count, (int)length - (workers == 1), name);
}

const char *phrase_speedup(Pool *pool, double speedup) {
    return isfinite(speedup) ? pool_format(pool, "%.*f", speedup < 10 ? 2 : speedup < 100, speedup) : NULL;
}

const char *phrase_percent(Pool *pool, double share) {
    if (!isfinite(share))
        return NULL;
    return share < 0.0995 ? pool_format(pool, "%.2g%%", round(share * 1e5) / 1e3)
                          : pool_format(pool, "%.0f%%", 100 * share);
}

const char *phrase_study_title(Pool *pool, const Study *study) {
    const char *size = isnan(study->load)
                           ? ""
                           : pool_format(pool, " at %s = %s%s", phrase_size_name(study->sweep->sweep),
                                         units_count(study->load).text, study->is_weak ? " for each" : "");
    return pool_format(pool, "%s scaling over %s%s", study->is_weak ? "Weak" : "Strong", parameter(study),
                       size);
}

const char *phrase_study_heading(Pool *pool, const Study *study) {
    return pool_format(pool, "%s (%s)", phrase_study_title(pool, study), study->sweep->sweep->name);
}

static const char *speed_sentence(Pool *pool, const Study *study) {
    const StudyPoint *point = study->is_weak ? study->top : study->best;
    const char *base = phrase_workers(pool, study, study->base->workers);
    if (study->top == study->base)
        return pool_format(pool, "Nothing shows a speed-up over %s.", base);
    const char *workers = phrase_workers(pool, study, point->workers);
    const char *efficiency = phrase_percent(pool, point->efficiency.value);
    if (study->is_weak)
        return pool_format(pool, "From %s to %s, the efficiency is %s.", base, workers, efficiency);
    if (study->best == study->base)
        return pool_format(pool, "More workers do not pay: it is fastest with %s.", base);
    return pool_format(pool, "It is fastest with %s%s: %s times as fast as with %s, at %s efficiency.",
                       workers, point == &study->points[study->point_count - 1] ? ", the most measured" : "",
                       phrase_speedup(pool, point->speedup), base, efficiency);
}

static const char *paying_sentence(Pool *pool, const Study *study) {
    if (!study->efficient || study->efficient == study->top ||
        (!study->is_weak && study->best == study->base))
        return NULL;
    return pool_format(pool, "Beyond %s the efficiency is under %s.",
                       phrase_workers(pool, study, study->efficient->workers),
                       phrase_percent(pool, study->least_efficiency));
}

static Phrase budget_sentence(Pool *pool, const Run *run, const Study *study) {
    if (isnan(run_budget_s(run)))
        return (Phrase){NULL, TONE_PLAIN};
    const Label budget = units_time(run_budget_s(run));
    const StudyPoint *within = study->is_weak ? study->most_within_budget : study->fewest_within_budget;
    const char *predicted =
        isnan(study->predicted_fewest) ? NULL : phrase_workers(pool, study, study->predicted_fewest);
    if (within) {
        const bool law_has_fewer = predicted && within > study->points &&
                                   study->predicted_fewest < within->workers &&
                                   study->predicted_fewest > within[-1].workers;
        return (Phrase){pool_format(pool, "The %s within %s: %s%s.", study->is_weak ? "most" : "fewest",
                                    budget.text, phrase_workers(pool, study, within->workers),
                                    law_has_fewer ? pool_format(pool, " (by the law, %s)", predicted) : ""),
                        TONE_GOOD};
    }
    bool is_in_doubt = false;
    for (size_t i = 0; i < study->point_count; i++)
        is_in_doubt |= study->points[i].summary->verdict != VERDICT_OVER;
    return (Phrase){
        pool_format(pool, "No count %s within %s%s.", is_in_doubt ? "is shown to be" : "measured is",
                    budget.text,
                    predicted ? pool_format(pool, "; the law predicts it for %s", predicted) : ""),
        is_in_doubt ? TONE_PLAIN : TONE_BAD};
}

Phrase phrase_study_headline(Pool *pool, const Run *run, const Study *study) {
    if (!study->base)
        return (Phrase){"No count has a time, so there is no speed-up.", TONE_BAD};
    const Phrase budget = budget_sentence(pool, run, study);
    Names sentences = {0};
    names_append(pool, &sentences, speed_sentence(pool, study));
    names_append(pool, &sentences, paying_sentence(pool, study));
    if (study->limiting_system)
        names_append(pool, &sentences,
                     pool_format(pool, "%s stops scaling: it takes %s of the time with %s.",
                                 study->limiting_system->name,
                                 phrase_percent(pool, study->limiting_system->share),
                                 phrase_workers(pool, study, study->top->workers)));
    names_append(pool, &sentences, budget.text);
    const bool is_productions = study->sweep->axis.status != AXIS_DIFFERS;
    return (Phrase){names_join(pool, &sentences, " "), is_productions ? budget.tone : TONE_PLAIN};
}

const char *phrase_study_law(Pool *pool, const Study *study) {
    const Estimate serial = study->law.serial;
    if (isnan(serial.value))
        return NULL;
    if (study->is_superlinear)
        return "It scales better than ideally, as when each worker's part comes to fit in a cache, so no "
               "serial share describes it.";
    Names sentences = {0};
    names_append(
        pool, &sentences,
        pool_format(
            pool, "The serial share is %s (%s)%s.", phrase_percent(pool, serial.value),
            isnan(serial.low) ? "too few samples for an interval"
                              : pool_format(pool, "90%% interval %s to %s", phrase_percent(pool, serial.low),
                                            phrase_percent(pool, serial.high)),
            study->law.overhead == OVERHEAD_NONE ? "" : ", beside an overhead that grows with the workers"));
    if (!isnan(study->predicted_s))
        names_append(pool, &sentences,
                     pool_format(pool, "That law%s %spredicts about %s with %s.",
                                 study->law.typical_error > rough_error
                                     ? pool_format(pool, ", which misses by about %s,",
                                                   phrase_percent(pool, study->law.typical_error))
                                     : "",
                                 isnan(study->turning_workers)
                                     ? ""
                                     : pool_format(pool, "turns upwards after %s, and ",
                                                   phrase_workers(pool, study, study->turning_workers)),
                                 units_time(study->predicted_s).text,
                                 phrase_workers(pool, study, study->predicted_workers)));
    return names_join(pool, &sentences, " ");
}

Phrase phrase_study_axis(Pool *pool, const Run *run, const Study *study) {
    const AxisCheck *axis = &study->sweep->axis;

    if (axis->status == AXIS_UNCHECKED && isnan(study->load))
        return (Phrase){
            "the size is unchecked: this holds for production only if it was measured at production's size.",
            TONE_NOTE};
    if (axis->status == AXIS_UNCHECKED && isnan(study->production_load))
        return (Phrase){pool_format(pool, "the size is unchecked. Give production's as 'at' in [budget]%s.",
                                    study->is_weak
                                        ? pool_format(pool, ", and its %s in [production]", parameter(study))
                                        : ""),
                        TONE_NOTE};
    if (!study->load_differs)
        return phrase_axis(pool, run, study->sweep);
    SweepSummary but_for_size = *study->sweep;
    but_for_size.axis.parameters.count--;
    const char *others =
        axis->parameters.count + axis->probes.count > 1 ? phrase_axis_warning(pool, &but_for_size) : NULL;
    return (Phrase){pool_format(pool,
                                "wrong size: n%s is %s here but %s in production, and %s. To follow "
                                "production, set 'n = %s%s%s'.%s%s",
                                study->is_weak ? " for each worker" : "", units_count(study->load).text,
                                units_count(study->production_load).text,
                                study->load < study->production_load ? "small problems scale worse"
                                                                     : "large problems scale better",
                                units_exact(round(study->production_load)).text, study->is_weak ? " * " : "",
                                study->is_weak ? parameter(study) : "", others ? " It is also on a " : "",
                                others ? others : ""),
                    TONE_WARNING};
}

Phrases phrase_study_caveats(Pool *pool, const Study *study) {
    Phrases caveats = {0};
    const StudyPoint *crowded = NULL;
    bool is_starved = false;
    bool is_in_doubt = false;
    bool may_be_cached = false;
    FOR_EACH (const StudyPoint, point, study->points, study->point_count) {
        crowded = !crowded && point->is_oversubscribed ? point : crowded;
        is_starved |= point->is_starved;
        is_in_doubt |=
            !point->is_oversubscribed && point->efficiency.high > doubtful_spread * point->efficiency.low;
        may_be_cached |= work_of_point(point->summary->point) == WORK_IN_DOUBT;
    }
    if (crowded)
        phrases_add(
            pool, &caveats, TONE_WARNING,
            pool_format(pool, "more workers than CPUs from %s on (*): it has %s%s.",
                        phrase_workers(pool, study, crowded->workers), phrase_number(pool, crowded->cpus),
                        is_starved ? ". That shows the machine's limit, so the verdict leaves it out" : ""));
    if (is_in_doubt)
        phrases_add(pool, &caveats, TONE_WARNING,
                    "lost time or noise leaves the speed-ups in doubt; measure again on a quieter machine.");
    if (may_be_cached)
        phrases_add(pool, &caveats, TONE_WARNING,
                    "one run was many times slower than the rest, as if those reused its results; give "
                    "[target] a setup.");
    if (!study->is_weak && isnan(study->load) && study->best == study->base && study->top != study->base)
        phrases_add(pool, &caveats, TONE_NOTE,
                    "if the problem grew with the workers, read it with report --scaling weak.");
    if (study->has_uneven_load)
        phrases_add(
            pool, &caveats, TONE_NOTE,
            "n is not in proportion to the workers; the efficiency holds only if each has the same work.");
    if (study->base && study->base != study->points)
        phrases_add(pool, &caveats, TONE_NOTE,
                    pool_format(pool, "speed-ups are against %s, the fewest with a time.",
                                phrase_workers(pool, study, study->base->workers)));
    return caveats;
}

const char *phrase_efficiency_claim(Pool *pool, const Claim *claim) {
    const StudyPoint *point = claim->study_point;
    const char *where =
        pool_format(pool, "with %s in '%s'", phrase_workers(pool, claim->study, point->workers),
                    claim->study->sweep->sweep->name);
    const char *limit = phrase_percent(pool, claim->limit);
    if (point->is_starved)
        return pool_format(pool,
                           "%s there are more workers than CPUs, which settles nothing; use a larger "
                           "machine, or fewer workers",
                           where);
    if (claim->is_lower_bound)
        return pool_format(pool, "%s every run was stopped unfinished, so the efficiency is below %s", where,
                           limit);
    const char *range =
        pool_format(pool, "%s to %s", phrase_percent(pool, claim->measured.low),
                    isfinite(claim->measured.high) ? phrase_percent(pool, claim->measured.high) : "any");
    return pool_format(pool, "the efficiency %s, %s (%s allowing for lost time and noise), is %s %s", where,
                       phrase_percent(pool, claim->measured.value), range,
                       claim->verdict == VERDICT_OVER    ? "below"
                       : claim->verdict == VERDICT_UNDER ? "at least"
                                                         : "not shown to reach or to miss",
                       limit);
}

const char *phrase_falling(Pool *pool, const SweepSummary *sweep) {
    if (!sweep->is_falling)
        return NULL;
    return pool_format(pool,
                       "'%s' gets quicker as %s grows, so it has no exponent or ceiling. If that counts "
                       "workers, read it with 'simsweep report FILE --scaling strong'.",
                       sweep->sweep->name, phrase_scale(sweep->sweep));
}
