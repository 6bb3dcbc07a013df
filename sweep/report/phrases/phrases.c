/* Numbers and single points. */
#include "report/phrases/phrases.h"

#include "base/units.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

void phrases_add(Pool *pool, Phrases *phrases, Tone tone, const char *text) {
    if (text)
        *POOL_APPEND(pool, phrases->items, phrases->count) = (Phrase){text, tone};
}

const char *phrase_labelled(Pool *pool, Phrase phrase) {
    static const char *const labels[TONE_COUNT] = {[TONE_NOTE] = "note", [TONE_WARNING] = "warning"};
    return labels[phrase.tone] ? pool_format(pool, "%s: %s", labels[phrase.tone], phrase.text) : phrase.text;
}

const char *phrase_cause(Pool *pool, const char *caveat) {
    for (const char *stop = caveat; (stop = strstr(stop, ". ")); stop++)
        if (isupper((unsigned char)stop[2]))
            return pool_copy_n(pool, caveat, (size_t)(stop - caveat) + 1);
    return caveat;
}

const char *phrase_number(Pool *pool, double number) {
    if (isnan(number))
        return NULL;
    if (number < 1e3 || number > LARGEST_SCALE || (number < 1e5 && number != floor(number)))
        return pool_format(pool, "%.6g", number);
    const Label digits = units_exact(round(number));
    const size_t length = strlen(digits.text);
    char *grouped = pool_alloc(pool, 2 * length, 1);
    char *end = grouped;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits.text[i];
    }
    return grouped;
}

const char *phrase_time(Pool *pool, double seconds) {
    return isnan(seconds) ? NULL : pool_copy(pool, units_time(seconds).text);
}

const char *phrase_metric(Pool *pool, MetricId metric, double value) {
    return isnan(value) ? NULL : pool_copy(pool, metrics[metric].label(value).text);
}

const char *phrase_amount(Pool *pool, MetricId metric, double value) {
    const char *label = phrase_metric(pool, metric, value);
    return label && metrics[metric].is_profiled ? pool_format(pool, "%s %s", label, metrics[metric].title)
                                                : label;
}

const char *phrase_cache(Pool *pool, double bytes) {
    if (isnan(bytes))
        return NULL;
    return bytes < 0x1p20 ? pool_format(pool, "%.4g KiB", bytes / 0x1p10)
                          : pool_format(pool, "%.4g MiB", bytes / 0x1p20);
}

const char *phrase_decimal(Pool *pool, double number) {
    return isnan(number) ? NULL : pool_format(pool, "%.2f", fabs(number) < 0.005 ? 0 : number);
}

const char *phrase_share(Pool *pool, double share) {
    if (!isfinite(share))
        return NULL;
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.1)
        return "<0.1%";
    if (percent > 100 && percent < 101)
        return pool_format(pool, "%.1f%%", ceil(percent * 10) / 10);
    if (percent > 0 && percent < 9.95)
        return pool_format(pool, "%.1f%%", percent);
    return pool_format(pool, "%s%%", phrase_number(pool, round(percent)));
}

const char *phrase_times(Pool *pool, double ratio) {
    const double times = fmax(ratio, 1 / ratio);
    if (isnan(times))
        return NULL;
    return times < 9.95 ? pool_format(pool, "%.1f times", times)
                        : pool_format(pool, "%s times", phrase_number(pool, round(times)));
}

const char *phrase_interval(Pool *pool, Estimate value) {
    if (isnan(value.low) || isnan(value.high))
        return NULL;
    return pool_format(pool, "%s to %s", phrase_decimal(pool, value.low), phrase_decimal(pool, value.high));
}

const char *phrase_estimate(Pool *pool, Estimate value) {
    const char *middle = phrase_decimal(pool, value.value);
    const char *interval = phrase_interval(pool, value);
    return middle && interval ? pool_format(pool, "%s (90%% interval %s)", middle, interval) : middle;
}

const char *phrase_scale(const Sweep *sweep) {
    if (sweep->axis.name)
        return sweep->axis.name;
    return phrase_size_name(sweep);
}

const char *phrase_size_name(const Sweep *sweep) {
    return sweep->axis.label ? sweep->axis.label : "n";
}

const char *phrase_run_scale(const Run *run) {
    return run->plan.scale ? run->plan.scale : "n";
}

static const char *assignment(Pool *pool, const char *name, double value) {
    return pool_format(pool, "%s = %s", name, isnan(value) ? "?" : phrase_number(pool, value));
}

const char *phrase_place(Pool *pool, const Sweep *sweep, const Point *point) {
    if (sweep->kind != SWEEP_GRID)
        return assignment(pool, phrase_scale(sweep), point->n);
    const char *const *axes = sweep->grid_axes;
    return pool_format(pool, "%s, %s", assignment(pool, axes[0], values_number(&point->parameters, axes[0])),
                       assignment(pool, axes[1], values_number(&point->parameters, axes[1])));
}

Phrase phrase_verdict(Verdict verdict) {
    static const Tone tones[VERDICT_COUNT] = {[VERDICT_UNDER] = TONE_GOOD,
                                              [VERDICT_VARIANCE] = TONE_GOOD,
                                              [VERDICT_INCONCLUSIVE] = TONE_WARNING,
                                              [VERDICT_OVER] = TONE_BAD,
                                              [VERDICT_FAILED] = TONE_BAD};
    return (Phrase){verdict_names[verdict], tones[verdict]};
}

double phrase_lower_bound_s(const PointSummary *point) {
    const bool is_bound = point->cost.basis == BASIS_CUT_SHORT && point->point->failed_count == 0;
    return is_bound ? point->point->cut_s : NAN;
}

const char *phrase_minimum(Pool *pool, const PointSummary *point) {
    const double bound_s = phrase_lower_bound_s(point);
    if (isnan(bound_s))
        return phrase_metric(pool, point->cost.metric, point->min);
    return pool_format(pool, "> %s", phrase_metric(pool, point->cost.metric, bound_s));
}

const char *phrase_failure(Pool *pool, const Sweep *sweep, const Point *point) {
    const char *how = "failed";
    if (point->out_of_memory)
        how = "failed by running out of memory";
    else if (point->failed_count == 0 && point->total.count > 0)
        how = "failed, as a run was killed though another finished,";
    else if (point->failed_count == 0)
        how = "failed by timing out (raise the timeout, or lower the range)";
    return pool_format(pool, "'%s' %s at %s, so that point has no time%s", sweep->name, how,
                       phrase_place(pool, sweep, point), point->detail ? ":" : ".");
}

const char *phrase_title(const Run *run) {
    if (run->plan.heading)
        return run->plan.heading;
    if (run->plan.title)
        return run->plan.title;
    return run->plan.target ? run->plan.target : "simsweep";
}

const char *phrase_quantity(const Run *run) {
    if (run->plan.is_per_tick)
        return "time per tick";
    return run->plan.kind == RUN_IMPORTED ? "time" : "time per run";
}

Phrases phrase_run_notes(Pool *pool, const Run *run) {
    Phrases notes = {0};
    if (!run->results.is_complete)
        phrases_add(pool, &notes, TONE_WARNING,
                    pool_format(pool, "this run is incomplete: it stopped before every sample was taken. %s",
                                run->plan.kind == RUN_SWEEP   ? "Finish it with simsweep run --resume DIR."
                                : run->plan.kind == RUN_KNOBS ? "Finish it with simsweep knobs --resume DIR."
                                                              : "Run it again."));
    if (run->results.has_only_means)
        phrases_add(pool, &notes, TONE_WARNING,
                    "the file has only means, which stand in for minima, so noise counts as cost. Export "
                    "each repetition to get minima.");
    for (size_t i = 0; i < run->results.notes.count; i++)
        phrases_add(pool, &notes, TONE_NOTE, run->results.notes.items[i]);
    return notes;
}
