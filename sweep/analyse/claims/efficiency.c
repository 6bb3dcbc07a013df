#include "analyse/claims/efficiency.h"

/* One sample shows nothing of its noise, and a minimum may be a cached result. */
static bool can_be_believed(const StudyPoint *point) {
    return point->summary->cost.count > 1 && !point->is_starved &&
           work_of_point(point->summary->point) != WORK_IN_DOUBT;
}

static Verdict judge_point(const Study *study, const StudyPoint *point, double limit) {
    const Point *own = point->summary->point;
    if (own->failed_count > 0 || study->base != study->points)
        return isnan(point->speedup) ? VERDICT_FAILED : VERDICT_NONE;
    if (point == study->base)
        return VERDICT_NONE;
    const Verdict verdict = estimate_judge_at_least(point->efficiency, limit);
    if (isnan(point->speedup))
        return verdict != VERDICT_OVER ? VERDICT_FAILED : point->is_starved ? VERDICT_INCONCLUSIVE : verdict;
    return can_be_believed(point) && can_be_believed(study->base) ? verdict : VERDICT_INCONCLUSIVE;
}

const StudyPoint *efficiency_judge(const Summary *summary, double limit, const Study **study,
                                   Verdict *verdict) {
    const StudyPoint *worst = NULL;
    FOR_EACH (const Study, each, summary->studies, summary->study_count) {
        FOR_EACH (const StudyPoint, point, each->points, each->point_count) {
            const Verdict own = judge_point(each, point, limit);
            if (own != VERDICT_NONE &&
                (!worst || own > *verdict ||
                 (own == *verdict && point->efficiency.value < worst->efficiency.value))) {
                worst = point;
                *study = each;
                *verdict = own;
            }
        }
    }
    return worst;
}
