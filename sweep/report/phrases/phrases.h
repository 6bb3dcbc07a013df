/* Everything that is said about a summary, worded once for every format, picture and lesson. The text is
 * plain, and whoever shows it escapes it. A function that has nothing to say gives NULL, or a Phrase whose
 * text is NULL. */
#ifndef SIMSWEEP_REPORT_PHRASES_PHRASES_H
#define SIMSWEEP_REPORT_PHRASES_PHRASES_H

#include "analyse/compare/compare.h"

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_NOTE, TONE_WARNING, TONE_BAD, TONE_COUNT } Tone;

typedef struct {
    const char *text;
    Tone tone;
} Phrase;

typedef struct {
    Phrase *items;
    size_t count;
} Phrases;

/* Appends the phrase unless its text is NULL. */
void phrases_add(Pool *pool, Phrases *phrases, Tone tone, const char *text);

/* The text, after "warning: " or "note: " if that is its tone. */
const char *phrase_labelled(Pool *pool, Phrase phrase);

/* The first sentence of a caveat, without the remedy that follows. */
const char *phrase_cause(Pool *pool, const char *caveat);

/* Numbers. Each gives NULL for NaN. */

const char *phrase_number(Pool *pool, double number); /* 21,544; 0.125 */
const char *phrase_time(Pool *pool, double seconds);  /* 41 ms */
const char *phrase_metric(Pool *pool, MetricId metric, double value);
const char *phrase_amount(Pool *pool, MetricId metric, double value); /* 41 ms; 1.2M instructions */
const char *phrase_cache(Pool *pool, double bytes);                   /* 48 KiB */
const char *phrase_decimal(Pool *pool, double number);                /* 1.02 */
const char *phrase_share(Pool *pool, double share);      /* 63%; never 100% for more than the whole */
const char *phrase_times(Pool *pool, double ratio);      /* 31 times, for 31 or for 1/31 */
const char *phrase_interval(Pool *pool, Estimate value); /* 0.97 to 1.06 */
const char *phrase_estimate(Pool *pool, Estimate value); /* 1.02 (90% interval 0.97 to 1.06) */

/* Points. */

/* "n", or what the config or an imported file calls it. */
const char *phrase_scale(const Sweep *sweep);
const char *phrase_run_scale(const Run *run);

/* What the config calls n, even in a sweep whose axis counts workers. */
const char *phrase_size_name(const Sweep *sweep);

/* "n = 1,000", or both parameters of a grid's cell. */
const char *phrase_place(Pool *pool, const Sweep *sweep, const Point *point);

Phrase phrase_verdict(Verdict verdict);

/* The time at which a point's runs were stopped, if none of them finished; otherwise NaN. */
double phrase_lower_bound_s(const PointSummary *point);

/* The minimum, or "> 10 s" for a lower bound. */
const char *phrase_minimum(Pool *pool, const PointSummary *point);

/* That a point failed, and how. What the target said is in its detail. */
const char *phrase_failure(Pool *pool, const Sweep *sweep, const Point *point);

/* Curves. */

const char *phrase_power(Pool *pool, const char *base, double power); /* n; n^2; n^1.98 */

/* 41 ms + 29 us × n^1.98 */
const char *phrase_formula(Pool *pool, const Fit *fit, const char *scale, MetricId metric);
const char *phrase_grid_model(Pool *pool, const GridSummary *grid);

/* "too few points", "still steepening" and so on; NULL for a good fit. */
const char *phrase_fit_quality(const Fit *fit);

/* The exponent with its interval, and the quality if the fit is not good. */
const char *phrase_exponent(Pool *pool, const Fit *fit);
const char *phrase_exponent_briefly(Pool *pool, const Fit *fit);

/* As a multiple of the largest size fitted. */
enum { FURTHEST_TRUSTED = 10 };

/* What qualifies a sweep's numbers: the fit's quality, cliffs, cache bends, later crossings, noise. */
Phrases phrase_caveats(Pool *pool, const Run *run, const SweepSummary *sweep);

/* The ceiling as it is shown: whole where the scale counts things, and NaN where it is not a size. */
Estimate phrase_ceiling_n(const SweepSummary *sweep);

/* Each names any caveat that moves its number. On a wrong axis each has the tone of a warning, and the long
 * forms say why. The caller must still show phrase_axis_warning beside them. */
Phrase phrase_ceiling(Pool *pool, const Run *run, const SweepSummary *sweep);
Phrase phrase_ceiling_briefly(Pool *pool, const SweepSummary *sweep);
Phrase phrase_prediction(Pool *pool, const Run *run, const SweepSummary *sweep);
Phrase phrase_prediction_briefly(Pool *pool, const SweepSummary *sweep);

/* Axes. */

/* The cause, the cost and the cure; NULL unless the axis differs. */
const char *phrase_axis_warning(Pool *pool, const SweepSummary *sweep);

typedef const char *AxisWording(Pool *pool, const char *name, const SweepSummary *sweep);

/* That warning, after the sweep's name. */
AxisWording phrase_named_axis_warning;

/* For a picture, whose reader has no config: the cause and the cost, after the sweep's name. */
AxisWording phrase_axis_caption;

/* A tick, a note or the warning, by status. */
Phrase phrase_axis(Pool *pool, const Run *run, const SweepSummary *sweep);
Phrase phrase_axis_briefly(const SweepSummary *sweep);

const char *phrase_law_formula(Pool *pool, const ObservedLaw *law);

/* The formula, how well it fits, and where it is extrapolated. */
const char *phrase_law(Pool *pool, const ObservedLaw *law);

/* Whole runs. */

/* The answer in a sentence or two. */
Phrase phrase_headline(Pool *pool, const Summary *summary);

const char *phrase_title(const Run *run);

/* "time per tick", "time per run", or just "time" for another tool's results. */
const char *phrase_quantity(const Run *run);

/* That the run is incomplete or has only means, and its own notes. */
Phrases phrase_run_notes(Pool *pool, const Run *run);

/* Why a claim has its verdict, on one line. */
const char *phrase_claim(Pool *pool, const Claim *claim);

/* The gate's verdict, its reason and the binding system, on one line. */
const char *phrase_gate(Pool *pool, const Gate *gate);

/* Comparisons. */

Phrase phrase_change(Change change);

/* As phrase_change, but it says so if the point has no ratio. */
Phrase phrase_point_change(const PointComparison *point, const Ratio *ratio);

/* What is shown of a ratio, in those terms: "1.03 to 1.05", "at most +5.0%" or "exact". */
const char *phrase_bounds(Pool *pool, Estimate ratio, const char *(*wording)(Pool *pool, double ratio));

/* "n = 1,000", and the sweep if there are several. */
const char *phrase_compared_place(Pool *pool, const Comparison *comparison, const PointComparison *point);

/* The sweeps and sizes that A has and B does not, as a clause. */
const char *phrase_lacking(Pool *pool, const Comparison *comparison);

Phrase phrase_comparison_headline(Pool *pool, const Comparison *comparison);

/* What makes the two runs less than comparable: machines, budgets, axes, state hashes. */
Phrases phrase_comparison_caveats(Pool *pool, const Comparison *comparison);

/* For a picture: the warnings among them, with no advice. */
Phrases phrase_comparison_captions(Pool *pool, const Comparison *comparison);

/* One for each wrong axis, or one for both sides if they are wrong in the same way. */
Phrases phrase_comparison_axes(Pool *pool, const Comparison *comparison, AxisWording *wording);
Phrases phrase_comparison_doubts(Pool *pool, const Comparison *comparison); /* all the others */

/* "A" or "B". */
const char *phrase_side(size_t side);

/* What the user called that side. */
const char *phrase_side_label(const Comparison *comparison, size_t side);

/* The name that both sweeps have, or else both names. */
const char *phrase_pair(Pool *pool, const SweepComparison *pair);

#endif
