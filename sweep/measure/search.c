#include "measure/search.h"

#include "analyse/claims/verdict.h"
#include "analyse/fit/fit.h"
#include "measure/rounds.h"
#include "plan/plan.h"

#include <math.h>

enum { USUAL_CONFIRMATIONS = 3, PROBES_BEFORE_BISECTING = 3 };

/* A run this far over budget is cut short: any nearer, its time helps to aim the next probe. */
static const double cut_at_budgets = 2;

/* A probe aims this far to one side of the crossing, so that two probes can enclose it. */
static const double aim_margin = 1.012;

typedef struct {
    Session *session;
    const SweepPath *sweep_path;
    Sweep *sweep;
    double budget_s;
    double halved_width; /* of the bracket, in logs, when it last halved */
    size_t probes_since_halved;
} CeilingSearch;

/* The first point that is over, and the last before it that is not. Either may be NULL. */
typedef struct {
    Point *below;
    Point *over;
    Point *untried; /* left by an interruption */
    bool has_failure;
} Ends;

static Verdict verdict_of(const CeilingSearch *search, const Point *point) {
    return point_verdict(search->session->run, point, search->budget_s);
}

static Ends find_bracket(const CeilingSearch *search) {
    Ends bracket = {0};
    Point *const end = search->sweep->points + search->sweep->point_count;
    for (Point *point = search->sweep->points; point < end; point++) {
        const Verdict verdict = verdict_of(search, point);
        bracket.has_failure |= verdict == VERDICT_FAILED;
        if (verdict == VERDICT_SKIPPED)
            bracket.untried = point;
        if (verdict == VERDICT_OVER && (!bracket.over || point->n < bracket.over->n))
            bracket.over = point;
    }
    for (Point *point = search->sweep->points; point < end; point++)
        if ((!bracket.over || point->n < bracket.over->n) && (!bracket.below || point->n > bracket.below->n))
            bracket.below = point;
    return bracket;
}

static double cost_s(const Point *point) {
    return point && point->total.count > 0 ? point->total.unimpeded : NAN;
}

/* The fitted curve gives the shape, and the measured point nearest the budget gives the level. */
static double aim_by_fit(const CeilingSearch *search, const Ends *bracket) {
    Pool pool = {0};
    CurvePoint *curve = pool_alloc(&pool, search->sweep->point_count, sizeof *curve);
    size_t count = 0;
    for (size_t i = 0; i < search->sweep->point_count; i++) {
        const Point *point = &search->sweep->points[i];
        if (cost_s(point) > 0)
            curve[count++] = (CurvePoint){.n = point->n, .least = cost_s(point)};
    }
    curve_sort(curve, count);
    const Fit fit = fit_curve(&pool, curve, count);
    const bool over_is_nearer =
        bracket->over && cost_s(bracket->over) * cost_s(bracket->below) < search->budget_s * search->budget_s;
    const Point *anchor = over_is_nearer ? bracket->over : bracket->below;
    const double aim =
        fit.quality == FIT_TOO_FEW_POINTS || fit.cliff_count > 0
            ? NAN
            : fit_solve(&fit, search->budget_s * fit_predict(&fit, anchor->n).value / cost_s(anchor)).value;
    pool_free(&pool);
    return aim;
}

static double aim_between(const CeilingSearch *search, const Ends *bracket) {
    const double low_s = cost_s(bracket->below);
    const double share = log(search->budget_s / low_s) / log(cost_s(bracket->over) / low_s);
    return bracket->below->n * pow(bracket->over->n / bracket->below->n, share);
}

/* The scale to probe between the two ends. */
static double choose_inside(CeilingSearch *search, const Ends *bracket) {
    const double low = bracket->below->n;
    const double high = bracket->over->n;
    if (log(high / low) <= search->halved_width / 2 || log(high / low) > search->halved_width) {
        search->halved_width = log(high / low);
        search->probes_since_halved = 0;
    }
    double aim = aim_by_fit(search, bracket);
    if (!(aim >= low && aim < high))
        aim = aim_between(search, bracket);
    if (!(aim >= low && aim < high) || ++search->probes_since_halved > PROBES_BEFORE_BISECTING)
        return round(sqrt(low * high));
    if (aim * aim_margin < low * SEARCH_PRECISION)
        return floor(low * SEARCH_PRECISION);
    if (aim / aim_margin > high / SEARCH_PRECISION)
        return ceil(high / SEARCH_PRECISION);
    return round(aim / aim_margin);
}

/* With nothing over yet, it climbs the sweep's own scales, so that it steps over no earlier crossing that the
 * sweep would have seen; it stops short of the next one if the crossing seems to come first. */
static double choose_above(const CeilingSearch *search, const Ends *bracket) {
    const SweepPath *sweep_path = search->sweep_path;
    double rung = NAN;
    for (size_t i = sweep_path->scales.count; i-- > 0;)
        if (path_actual_n(&sweep_path->path, sweep_path->scales.items[i]) > bracket->below->n)
            rung = path_actual_n(&sweep_path->path, sweep_path->scales.items[i]);
    const double aim = aim_by_fit(search, bracket);
    if (!(aim < rung))
        return rung;
    /* Each probe that falls short makes the next bolder, so that a flat stretch cannot stall the climb. */
    size_t near_misses = 0;
    for (size_t i = 0; i < search->sweep->point_count; i++)
        near_misses += cost_s(&search->sweep->points[i]) > 0.9 * search->budget_s;
    const double least =
        floor(bracket->below->n * pow(SEARCH_PRECISION, fmax(1, exp2((double)near_misses - 2))));
    return fmin(rung, fmax(least, round(aim / aim_margin)));
}

/* The n that gives the legal size nearest to `scale` strictly inside the bracket; NaN if there is none. */
static double legal_n(const CeilingSearch *search, const Ends *bracket, double scale) {
    const Path *path = &search->sweep_path->path;
    const char *size = path_find(path, ACTUAL_N) ? ACTUAL_N : "n";
    const double high = bracket->over ? bracket->over->n : INFINITY;
    const double least = path_first_reaching(path, size, bracket->below->n + 1);
    if (isnan(scale) ||
        !(path_actual_n(path, least) > bracket->below->n && path_actual_n(path, least) < high))
        return NAN;
    const double most = bracket->over ? path_first_reaching(path, size, high) - 1 : INFINITY;
    const double n = fmax(least, fmin(most, path_solve(path, size, scale, scale)));
    /* A size that does not rise with n could lead back to a point that is already known. */
    return path_actual_n(path, n) > bracket->below->n && path_actual_n(path, n) < high ? n : NAN;
}

static double next_n(CeilingSearch *search, const Ends *bracket) {
    if (!bracket->below)
        return bracket->over ? NAN : search->sweep_path->scales.items[0];
    if (!bracket->over)
        return legal_n(search, bracket, choose_above(search, bracket));
    if (bracket->over->n <= bracket->below->n * SEARCH_PRECISION)
        return NAN;
    return legal_n(search, bracket, choose_inside(search, bracket));
}

/* An end of the bracket that noise may still have put on the wrong side; NULL once both are settled. */
static Point *unsettled_end(const CeilingSearch *search, const Ends *bracket) {
    const Session *session = search->session;
    const size_t wanted =
        session->job->config->measure.repetitions.text ? session->run->plan.repetitions : USUAL_CONFIRMATIONS;
    Point *const ends[] = {bracket->over, bracket->below};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] && !verdict_is_within(verdict_of(search, ends[i])) && point_attempts(ends[i]) < wanted &&
            session_can_sample(session, search->sweep, ends[i]))
            return ends[i];
    return NULL;
}

/* A round is one probe. */
static bool plan_probe(const Policy *policy, Slots *slots, Error *error) {
    CeilingSearch *search = policy->context;
    Session *session = search->session;
    const Ends bracket = find_bracket(search);
    *slots = (Slots){0};
    if (bracket.has_failure)
        return true;
    Point *point = bracket.untried;
    const double n = point ? NAN : next_n(search, &bracket);
    if (!isnan(n)) {
        point = plan_point(session->pool, session->job, &search->sweep_path->path, search->sweep, n, error);
        if (!point || !store_save(session->store, session->run, error))
            return false;
    }
    if (!point)
        point = unsettled_end(search, &bracket);
    if (point)
        slots_add(session->pool, slots, session, search->sweep, point);
    return true;
}

static Turn probe(const Policy *policy, const Slot *slot) {
    const CeilingSearch *search = policy->context;
    Turn turn = turn_of(1);
    /* A warm-up that is always cut short never ends, so the very first run is let finish. */
    const bool is_first = slot->index == 0 && point_attempts(slot_point(slot)) == 0;
    turn.attempt.cut_after_s =
        is_first ? rounds_patient_cut_s(slot->session->run) : cut_at_budgets * search->budget_s;
    turn.attempt.cpu_turn = point_attempts(slot_point(slot));
    return turn;
}

bool search_ceiling(Session *session, const SweepPath *sweep_path, Sweep *sweep, Error *error) {
    CeilingSearch search = {session, sweep_path, sweep, .budget_s = run_budget_s(session->run)};
    const Policy policy = {.turn = probe, .plan = plan_probe, .context = &search};
    return loop_run(&policy, &(Slots){0}, error);
}
