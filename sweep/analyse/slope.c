#include "analyse/slope.h"

#include "analyse/fit/curve.h"
#include "analyse/growth.h"
#include "analyse/thresholds.h"

static Estimate bounded_cost(const Point *point, Part part) {
    const Cost cost = point_cost(point, part);
    const CurvePoint sampled = curve_point_of(1, &cost);
    if (point->failed_count > 0 || !curve_point_is_usable(&sampled))
        return UNKNOWN_ESTIMATE;
    const PointEvidence evidence = curve_point_evidence(&sampled);
    return (Estimate){evidence.cost, fmin(evidence.low, evidence.clean) / (1 + LEAST_MARGIN), evidence.cost};
}

static Estimate slope_upwards(double from_x, const Point *from, double to_x, const Point *to, Part part) {
    const Estimate costs[] = {bounded_cost(from, part), bounded_cost(to, part)};
    if (!(from_x > 0 && to_x > from_x) || isnan(costs[0].value + costs[1].value))
        return UNKNOWN_ESTIMATE;
    const Estimate slope = growth_between((double[]){from_x, to_x}, costs, LESS_NOTHING);
    return growth_rounded((Estimate){slope.value, fmin(slope.low, slope.value - LEAST_EXPONENT_MARGIN),
                                     fmax(slope.high, slope.value + LEAST_EXPONENT_MARGIN)});
}

Estimate slope_between(double from_x, const Point *from, double to_x, const Point *to, Part part) {
    return from_x > to_x ? slope_upwards(to_x, to, from_x, from, part)
                         : slope_upwards(from_x, from, to_x, to, part);
}

Estimate slope_ratio(const Point *from, const Point *to, Part part) {
    const Estimate below = bounded_cost(from, part);
    const Cost cost = point_cost(to, part);
    if (cost.basis == BASIS_CUT_SHORT && to->failed_count == 0)
        return (Estimate){NAN, cost.low / below.high, NAN};
    const Estimate above = bounded_cost(to, part);
    return (Estimate){above.value / below.value, above.low / below.high, above.high / below.low};
}
