#include "measure/versus/bisect.h"

#include "analyse/compare/slowdown.h"
#include "base/files.h"
#include "measure/versus/gate_build.h"
#include "plan/plan.h"

typedef struct {
    Pool *pool;
    Builds *builds;
    Bisection *bisection;
    const char *folder;
    Build *made; /* indexed like the suspects */
    size_t judged_count;
} CommitSearch;

static const Gate *judge(CommitSearch *search, Build *build, Build *baseline, Error *error) {
    const char *name = pool_format(search->pool, "%zu-%.7s", ++search->judged_count, build->revision.commit);
    GateResult result;
    return gate_build(search->pool, build, baseline, NULL, files_join(search->pool, search->folder, name),
                      &result, error)
               ? result.summary->gate
               : NULL;
}

/* Only the first commit and the two ends of the bracket can be needed again. */
static void remove_spent(const CommitSearch *search) {
    const Bracket bracket = bisection_bracket(search->bisection);
    for (size_t i = 1; i < search->bisection->count; i++)
        if (i != bracket.good && i != bracket.bad)
            builds_remove(&search->made[i]);
}

static bool try_commit(CommitSearch *search, size_t index, Error *error) {
    const Config *config = &search->builds->config;
    Suspect *suspect = &search->bisection->suspects[index];
    Build *build = &search->made[index];
    if (!builds_make(search->pool, search->builds, suspect->revision, build, error))
        return false;
    search->bisection->build_count++;
    suspect->failure = build->failure;
    Build *baseline = index > 0 && config->budget.max_slowdown.text ? search->made : NULL;
    if (build->failure || (!baseline && !plan_has_own_claims(config))) {
        suspect->verdict = build->failure ? VERDICT_FAILED : VERDICT_UNDER;
        return true;
    }
    suspect->gate = judge(search, build, baseline, error);
    if (!suspect->gate)
        return false;
    suspect->verdict = verdict_is_within(suspect->gate->verdict) ? VERDICT_UNDER : suspect->gate->verdict;
    return true;
}

static bool is_over_by_slowdown(const Gate *gate) {
    const Comparison *slowdown = slowdown_of_gate(gate);
    return slowdown && slowdown->verdict == VERDICT_OVER;
}

/* The last of many small steps need not be above the limit by itself, but it must be a step. */
static bool confirm_slowdown(CommitSearch *search, Build *parent, Build *culprit, Error *error) {
    Bisection *bisection = search->bisection;
    culprit->config.budget.max_slowdown.number = 0;
    bisection->confirmation = judge(search, culprit, parent, error);
    bisection->is_contradicted = bisection->confirmation && !is_over_by_slowdown(bisection->confirmation);
    return bisection->confirmation != NULL;
}

static bool confirm_own_claims(CommitSearch *search, Build *parent, Build *culprit, Error *error) {
    Bisection *bisection = search->bisection;
    const Gate *before = judge(search, parent, NULL, error);
    bisection->confirmation = before ? judge(search, culprit, NULL, error) : NULL;
    bisection->is_contradicted =
        bisection->confirmation &&
        (!verdict_is_within(before->verdict) || bisection->confirmation->verdict != VERDICT_OVER);
    return bisection->confirmation != NULL;
}

bool bisect_search(Pool *pool, Builds *builds, Bisection *bisection, const char *folder, Error *error) {
    CommitSearch search = {pool, builds, bisection, folder,
                           .made = pool_alloc(pool, bisection->count, sizeof(Build))};
    if (!try_commit(&search, 0, error) || (bisection->suspects[0].verdict == VERDICT_UNDER &&
                                           !try_commit(&search, bisection->count - 1, error)))
        return false;
    for (size_t next; bisection_has_ends(bisection) && (next = bisection_next(bisection)) != NOT_FOUND;
         remove_spent(&search))
        if (!try_commit(&search, next, error))
            return false;
    const Suspect *answer = bisection_first_bad(bisection);
    if (!answer)
        return true;
    Build *culprit = &search.made[answer - bisection->suspects];
    return (is_over_by_slowdown(answer->gate) ? confirm_slowdown : confirm_own_claims)(&search, culprit - 1,
                                                                                       culprit, error);
}
