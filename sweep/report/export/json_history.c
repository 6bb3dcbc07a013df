/* A history and a bisection as JSON. */
#include "report/export/json.h"

#include "report/history.h"
#include "report/phrases/history.h"

static void put_commit(json_t *parent, const TrendPoint *point) {
    json_t *object = add_object(parent, NULL);
    summary_json_revision(object, point->entry->revision);
    add_text(object, "change", change_names[point->change]);
    add_flag(object, "can_tell", point->can_tell);
    add_estimate(object, "cost", point->cost);
    add_text(object, "basis", point->sweep ? basis_names[point->basis] : NULL);
    add_number(object, "max_rss_bytes", point->peak_bytes);
    add_number(object, "ceiling_n", point->ceiling_n);
    add_estimate(object, "exponent", point->exponent);
    add_text(object, "failure", point->entry->failure);
    if (point->step)
        summary_json_slowdown(add_object(object, "step"), point->step);
    else
        add_null(object, "step");
}

void report_history_json(FILE *out, const Trend *trend) {
    Pool pool = {0};
    json_t *root = json_object();
    add_count(root, "format", SUMMARY_FORMAT);
    add_text(root, "title", trend->history->title);
    add_text(root, "headline", phrase_trend_headline(&pool, trend).text);
    summary_json_phrases(root, "caveats", phrase_trend_caveats(&pool, trend, phrase_named_axis_warning));
    add_flag(root, "complete", trend->count == trend->history->count);
    add_flag(root, "interleaved", trend->history->is_in_turns);
    add_number(root, "max_slowdown", trend->history->limit);
    add_text(root, "metric", metrics[trend->metric].name);
    add_number(root, "n", trend->n);
    add_estimate(root, "creep", trend->creep);
    add_text(root, "creep_verdict", verdict_names[trend->creep_verdict]);
    json_t *commits = add_list(root, "commits");
    for (size_t i = 0; i < trend->count; i++)
        put_commit(commits, &trend->points[i]);
    members_print(out, root);
    pool_free(&pool);
}

void report_bisection_json(FILE *out, const Bisection *bisection) {
    Pool pool = {0};
    const Suspect *answer = bisection_first_bad(bisection);
    const Bracket bracket = bisection_bracket(bisection);
    json_t *root = json_object();
    add_count(root, "format", SUMMARY_FORMAT);
    add_text(root, "title", bisection->title);
    add_text(root, "headline", phrase_bisection_headline(&pool, bisection).text);
    add_text(root, "first_bad", answer ? answer->revision.commit : NULL);
    json_t *candidates = add_list(root, "candidates");
    for (size_t i = bracket.good + 1; bisection_has_ends(bisection) && i <= bracket.bad; i++)
        add_text(candidates, NULL, bisection->suspects[i].revision.commit);
    add_count(root, "builds", bisection->build_count);
    json_t *tried = add_list(root, "tried");
    FOR_EACH (const Suspect, suspect, bisection->suspects, bisection->count) {
        if (suspect->verdict == VERDICT_NONE)
            continue;
        json_t *object = add_object(tried, NULL);
        summary_json_revision(object, suspect->revision);
        add_text(object, "verdict", phrase_suspect(suspect).text);
        add_text(object, "failure", suspect->failure);
        summary_json_gate(&pool, object, "gate", suspect->gate);
    }
    summary_json_gate(&pool, root, "confirmation", bisection->confirmation);
    members_print(out, root);
    pool_free(&pool);
}
