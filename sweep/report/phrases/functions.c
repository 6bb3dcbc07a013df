#include "report/phrases/functions.h"

#include "base/units.h"
#include "report/phrases/memory.h"
#include "report/text/prose.h"

#include <math.h>
#include <string.h>

enum { WIDEST_NAME = 60, LONGEST_PATH_SHOWN = 4 };

/* Below this share, both now and then, a function is left out of tables and pictures. */
static const double least_share_shown = 0.002;

const char *phrase_function(Pool *pool, FunctionName id) {
    const char *name = prose_shorten(pool, id.name, WIDEST_NAME, prose_columns);
    if (function_is_unnamed(id) && id.object)
        name = pool_format(pool, "%s+%s", id.object, name);
    return name;
}

static const char *source_line(Pool *pool, const FunctionSummary *function) {
    if (function->file && function->line == 0)
        return basename(function->file);
    return function->file ? pool_format(pool, "%s:%zu", basename(function->file), function->line) : NULL;
}

const char *phrase_function_place(Pool *pool, const FunctionSummary *function) {
    return function->file || function_is_unnamed(function->id) ? source_line(pool, function)
                                                               : function->id.object;
}

static const char *named_with_line(Pool *pool, const FunctionSummary *function) {
    const char *name = phrase_function(pool, function->id);
    if (function->file)
        return pool_format(pool, "%s (%s)", name, source_line(pool, function));
    return name;
}

const char *phrase_small_share(Pool *pool, double share) {
    if (isnan(share))
        return NULL;
    if (share < 1e-5)
        return "<0.001%";
    return share > 0.995 && share < 1 ? ">99%"
                                      : pool_format(pool, share < 0.1 ? "%.2g%%" : "%.0f%%", 100 * share);
}

const char *phrase_counted(Pool *pool, const Run *run, MetricId metric) {
    /* A gate may time a command by the tick, and count it whole. */
    if (!run_is_profiled(run))
        return metrics[metric].title;
    return pool_format(pool, "%s per %s", metrics[metric].title, run->plan.is_per_tick ? "tick" : "run");
}

size_t phrase_functions_shown(const Functions *functions, size_t most) {
    size_t shown = 0;
    for (size_t i = 0; i < functions->count && i < most; i++)
        if (fmax(functions->items[i].share, functions->items[i].share_at) >= least_share_shown)
            shown = i + 1;
    return shown;
}

static const char *shares_text(Pool *pool, const Functions *functions, const FunctionSummary *function,
                               MetricId metric, const char *scale, double later_n) {
    const double top_n = functions->n[functions->size_count - 1];
    const char *now = pool_format(pool, "%s of the %s at %s = %s", phrase_small_share(pool, function->share),
                                  metrics[metric].title, scale, units_count(top_n).text);
    const double share =
        function_count_at(functions, function, later_n) / functions_total_at(functions, later_n);
    if (isnan(share) || later_n == top_n)
        return now;
    return pool_format(pool, "%s, and %s %s at %s = %s", now, later_n > top_n ? "is predicted to be" : "is",
                       phrase_small_share(pool, share), scale, units_count(later_n).text);
}

/* "Its path is main > Model.step > Wolf.step, and most of its cost is in list.index." */
static const char *path_text(Pool *pool, const FunctionSummary *function) {
    const Names *path = &function->path;
    Names shown = {0};
    const size_t first = path->count > LONGEST_PATH_SHOWN ? path->count - LONGEST_PATH_SHOWN : 0;
    names_append(pool, &shown, first > 0 ? "..." : NULL);
    for (size_t i = first; i < path->count; i++)
        names_append(pool, &shown, phrase_function(pool, (FunctionName){.name = path->items[i]}));
    const char *routine =
        function->routine ? phrase_function(pool, (FunctionName){.name = function->routine}) : NULL;
    if (path->count < 2)
        return routine ? pool_format(pool, "Most of its cost is in %s.", routine) : NULL;
    return pool_format(pool, "Its path is %s%s%s.", names_join(pool, &shown, " > "),
                       routine ? ", and most of its cost is in " : "", routine ? routine : "");
}

/* What can be said of steep growth where none is shown. */
static const char *absence_text(Pool *pool, const Functions *functions, const char *scale) {
    const Label settling = units_count(4 * functions->n[functions->size_count - 1]);
    if (functions->suspect)
        return pool_format(
            pool,
            "%s may grow faster than %s, but its counts are too %s to tell: sizes up to %s would settle it.",
            functions->suspect == functions->lead ? "It" : phrase_function(pool, functions->suspect->id),
            scale, functions->suspect->errors ? "few or uneven" : "uneven", settling.text);
    if (!(functions->exponent.high < STEEP_EXPONENT))
        return NULL;
    if (functions->is_exact)
        return pool_format(pool, "Nothing that matters grows much faster than %s.", scale);
    return pool_format(pool,
                       "No function is seen to grow much faster than %s, but %s could hide a small term: "
                       "sizes up to %s would show more.",
                       scale, functions->lead->errors ? "samples" : "so few sizes", settling.text);
}

Phrase phrase_functions_headline(Pool *pool, const Run *run, const SweepSummary *sweep) {
    const Functions *functions = &sweep->functions;
    if (functions->count == 0)
        return (Phrase){"Nothing was counted, so no function can be named.", TONE_BAD};
    const FunctionSummary *lead = functions->lead;
    const char *name = named_with_line(pool, lead);
    const char *scale = phrase_scale(sweep->sweep);
    const char *shares = shares_text(pool, functions, lead, sweep->sweep->metric, scale, functions->at_n);
    if (!functions->has_growth)
        return (Phrase){pool_format(pool,
                                    "%s is %s. How it grows is unknown: that takes three sizes, well apart.",
                                    name, shares),
                        TONE_PLAIN};
    Names sentences = {0};
    const char *path = run->results.sweep_count > 1 || sweep->axis.status == AXIS_DIFFERS
                           ? pool_format(pool, " along '%s'", sweep->sweep->name)
                           : "";
    const char *growth =
        isnan(lead->exponent.value)
            ? "has counts too few or uneven to show how it grows"
            : pool_format(pool, "grows as %s^%s", scale, phrase_decimal(pool, lead->exponent.value));
    names_append(pool, &sentences, pool_format(pool, "%s %s%s: it is %s.", name, growth, path, shares));
    if (!isnan(lead->overtakes_n))
        names_append(pool, &sentences,
                     pool_format(pool, "It overtakes all the rest near %s = %s.", scale,
                                 units_count(lead->overtakes_n).text));
    names_append(pool, &sentences, path_text(pool, lead));
    names_append(pool, &sentences, absence_text(pool, functions, scale));
    return (Phrase){names_join(pool, &sentences, " "), TONE_PLAIN};
}

static const char *naming_advice(Pool *pool, const Functions *functions) {
    for (size_t i = 0; i < functions->count; i++) {
        const FunctionName id = functions->items[i].id;
        const bool matters =
            functions->items[i].share_at >= SHARE_THAT_MATTERS || &functions->items[i] == functions->lead;
        if (matters && function_is_unnamed(id) && id.object)
            return pool_format(
                pool,
                "%s is stripped. For names, build it with -g and do not strip it, or install its "
                "debug symbols (on Debian, its package's -dbgsym), or set DEBUGINFOD_URLS to your "
                "distribution's debuginfod.",
                id.object);
    }
    return NULL;
}

Phrases phrase_functions_caveats(Pool *pool, const SweepSummary *sweep) {
    const Functions *functions = &sweep->functions;
    Phrases caveats = {0};
    phrases_add(pool, &caveats, TONE_NOTE, naming_advice(pool, functions));
    if (functions->size_count == 0)
        return caveats;
    if (sweep->sweep->metric == METRIC_HEAP)
        phrases_add(pool, &caveats, sweep->unaccounted.share > 0.5 ? TONE_WARNING : TONE_NOTE,
                    phrase_unaccounted(pool, sweep));
    else if (!metrics[sweep->sweep->metric].is_sampled)
        phrases_add(pool, &caveats, TONE_NOTE,
                    "instructions are not time: they leave out cache misses, waiting and the kernel, and say "
                    "nothing of a budget.");
    else if (functions->has_few_samples)
        phrases_add(pool, &caveats, TONE_WARNING,
                    "the largest size has few samples, so small functions are lost in the error. Use larger "
                    "sizes, or more repetitions.");
    return caveats;
}

const char *phrase_counted_claim(Pool *pool, const Claim *claim) {
    const FunctionSummary *culprit = claim->culprit;
    if (!culprit)
        return pool_format(
            pool, "no function that matters grows faster than n^%s in %s, within the limit of %g",
            phrase_decimal(pool, claim->measured.high), metrics[claim->metric].title, claim->limit);
    const char *name = named_with_line(pool, culprit);
    const char *shares =
        shares_text(pool, claim->functions, culprit, claim->metric, "n", claim->functions->far_n);
    if (claim->verdict == VERDICT_OVER)
        return pool_format(pool, "%s grows as n^%s, above the limit of %g: it is %s", name,
                           phrase_decimal(pool, claim->growth.culprit_exponent), claim->limit, shares);
    return pool_format(
        pool,
        "%s grows too unevenly to be shown within or above the limit of %g: it is %s. To decide, "
        "use range = %.0f..%.0f",
        name, claim->limit, shares, claim->growth.deciding_n[0], claim->growth.deciding_n[1]);
}
