/* The lessons on reading too much into the shape of a curve. */
#include "lessons/lesson.h"

#include "analyse/stats.h"

/* What a run must show before a lesson claims its effect. */
static const double least_underestimate = 2;
static const double least_flattening = 0.2;
static const double furthest_from_linear = 0.1;

/* A smaller remainder than this share of the fixed cost shows mostly the error in that cost. */
static const double least_work_share = 0.5;

/* So many dots are drawn as a plain line, which cannot be taken for measurements. */
enum { LINE_STEPS = 60, MOST_TABLE_ROWS = 4 };

static double line_n(double low_n, double high_n, int step) {
    return low_n * pow(high_n / low_n, (double)step / LINE_STEPS);
}

/* Evenly spaced, counting down from the largest point. */
static bool has_row(const SweepSummary *sweep, const PointSummary *point) {
    const PointSummary *top = lesson_top_point(sweep);
    const ptrdiff_t stride = (top - sweep->points) / MOST_TABLE_ROWS + 1;
    return point->min > 0 && (top - point) % stride == 0;
}

static void put_predictions(Pool *pool, const Fit *fit, const SweepSummary *large, Table *table) {
    FOR_EACH (const PointSummary, point, large->points, large->point_count) {
        if (!has_row(large, point))
            continue;
        const double predicted_s = fit_predict(fit, point->point->n).value;
        table_begin_row(table);
        table_put_number(table, "n", phrase_number(pool, point->point->n));
        table_put_number(table, "predicted", phrase_time(pool, predicted_s));
        table_put_number(table, "measured", phrase_time(pool, point->min));
        table_put_number(table, "off by", phrase_times(pool, point->min / predicted_s));
    }
}

static void find_hidden_term(Pool *pool, const Subject *subject, Finding *finding) {
    const Fit *small = &subject->first->fit;
    const PointSummary *top = lesson_top_point(subject->second);
    const Label n = units_count(top->point->n);
    const Estimate predicted = fit_predict(small, top->point->n);
    finding->clue =
        pool_format(pool, "From n = %s to %s the exponent is %s. The curve predicts %s a tick at n = %s.",
                    units_count(small->low_n).text, units_count(small->high_n).text,
                    phrase_exponent(pool, small), phrase_time(pool, predicted.value), n.text);
    finding->evidence = pool_format(
        pool,
        "At n = %s a tick takes %s, %s than predicted, and %s the prediction's 90%% interval of %s to %s. "
        "Over the large range the exponent is %s.",
        n.text, phrase_time(pool, top->min), lesson_times_more(pool, top->min / predicted.value),
        top->min >= predicted.low && top->min <= predicted.high ? "inside" : "outside",
        units_time(predicted.low).text, units_time(predicted.high).text,
        phrase_exponent_briefly(pool, &subject->second->fit));
    finding->shows_effect = top->min >= least_underestimate * predicted.value;
    put_predictions(pool, small, subject->second, &finding->table);

    Trace *guide = lesson_add_guide(pool, finding, "what the small range predicts");
    for (int step = 2; step <= LINE_STEPS; step++) {
        const double guide_n = line_n(small->high_n, top->point->n, step);
        trace_add_dot(pool, guide, (Dot){.x = guide_n, .y = fit_predict(small, guide_n).value});
    }
    finding->guides_are_in_pictures = true;
    lesson_show_guide(pool, finding, guide);
}

static Line plain_line(Pool *pool, const SweepSummary *sweep) {
    double *log_n = pool_alloc(pool, sweep->point_count, sizeof *log_n);
    double *log_s = pool_alloc(pool, sweep->point_count, sizeof *log_s);
    size_t count = 0;
    FOR_EACH (const PointSummary, point, sweep->points, sweep->point_count) {
        if (point->min > 0) {
            log_n[count] = log(point->point->n);
            log_s[count++] = log(point->min);
        }
    }
    return stats_line(log_n, log_s, count);
}

static void add_line_guide(Pool *pool, const Fit *fit, Line line, Finding *finding) {
    Trace *guide = lesson_add_guide(
        pool, finding, pool_format(pool, "a straight line: slope %s", phrase_decimal(pool, line.slope)));
    for (int step = 0; step <= LINE_STEPS; step++) {
        const double n = line_n(fit->low_n, fit->high_n, step);
        trace_add_dot(pool, guide,
                      (Dot){.x = n, .y = exp(line.mean_y + line.slope * (log(n) - line.mean_x))});
    }
    lesson_show_guide(pool, finding, guide);
}

static void add_work_guide(Pool *pool, const SweepSummary *sweep, Finding *finding) {
    const double fixed_s = sweep->fit.constant;
    Trace *guide = lesson_add_guide(
        pool, finding, pool_format(pool, "less the fixed cost of %s", phrase_time(pool, fixed_s)));
    FOR_EACH (const PointSummary, point, sweep->points, sweep->point_count)
        if (point->min - fixed_s >= least_work_share * fixed_s)
            trace_add_dot(pool, guide, (Dot){.x = point->point->n, .y = point->min - fixed_s});
}

static void put_fixed_shares(Pool *pool, const SweepSummary *sweep, Table *table) {
    FOR_EACH (const PointSummary, point, sweep->points, sweep->point_count) {
        if (!has_row(sweep, point))
            continue;
        table_begin_row(table);
        table_put_number(table, "n", phrase_number(pool, point->point->n));
        table_put_number(table, "min", phrase_time(pool, point->min));
        table_put_number(table, "fixed cost", phrase_share(pool, fmin(1, sweep->fit.constant / point->min)));
        table_put_number(table, "slope here", phrase_decimal(pool, point->local_slope));
    }
}

static void find_fixed_cost(Pool *pool, const Subject *subject, Finding *finding) {
    const SweepSummary *sweep = subject->first;
    const Fit *fit = &sweep->fit;
    const Line line = plain_line(pool, sweep);
    const char *slope = phrase_decimal(pool, line.slope);
    const bool has_fixed_cost = fit->constant > 0;
    finding->clue = pool_format(pool, "From n = %s to %s the line has a slope of %s.",
                                units_count(fit->low_n).text, units_count(fit->high_n).text, slope);
    finding->evidence = pool_format(
        pool, "The plain slope is %s. With %s, the exponent is %s.", slope,
        has_fixed_cost ? pool_format(pool, "a fixed cost of %s taken out", phrase_time(pool, fit->constant))
                       : "no fixed cost found",
        phrase_exponent(pool, fit));
    finding->shows_effect = has_fixed_cost && fit->quality != FIT_POOR &&
                            fit->exponent.value - line.slope >= least_flattening &&
                            fabs(fit->exponent.value - 1) <= furthest_from_linear;
    put_fixed_shares(pool, sweep, &finding->table);
    add_line_guide(pool, fit, line, finding);
    if (has_fixed_cost)
        add_work_guide(pool, sweep, finding);
}

const Lesson lesson_too_small = {
    .name = "too-small",
    .title = "Predicting from a quick sweep",
    .story = "This sweep is on production's axis. To save time it stops at a small n, and a fitted curve "
             "carries it on to the scale that matters.",
    .question = "How close will that prediction be: within 10%, within a factor of two, or further off?",
    .moral = "A term that is too small to see in the range can be the whole cost beyond it. Measure at the "
             "scale that you must hold.",
    .expected = "the large range should take at least twice what the small one predicts",
    .exercise = "Raise the top of the small range until its prediction at 1M is within a factor of two. How "
                "far must it go?",
    .solution = "Past the size at which the quadratic term is a good part of the tick. That is where the "
                "slope column leaves 1, and the report says that the curve is still steepening.",
    .sweeps = {"small", "large"},
    .find = find_hidden_term,
};

const Lesson lesson_start_up = {
    .name = "start-up",
    .title = "The slope of a whole program",
    .story = "We time the whole ecosim program, from its start to its exit, in a world of constant density. "
             "Then we lay a straight line through the times on logarithmic axes, and read its slope.",
    .question = "If that is the exponent, each entity gets cheaper for ever. What is the real exponent?",
    .moral = "The work is in proportion to n. Where start-up is most of the time the curve is flat, and it "
             "drags the line down with it. Take the fixed cost out before you read an exponent.",
    .expected = "the fit should find a fixed cost, and an exponent near 1 and clearly above the plain slope",
    .exercise = "Make ticks ten times larger. What happens to the slope column, and to the exponent?",
    .solution = "The start-up is a smaller share, so the slopes near 1 at a smaller n. The exponent stays "
                "about 1, since the fit had already taken the fixed cost out.",
    .sweeps = {"whole-process"},
    .find = find_fixed_cost,
};
