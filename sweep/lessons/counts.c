/* The lesson on counting instructions. */
#include "lessons/lesson.h"

#include "report/phrases/functions.h"

enum { MOST_TABLE_ROWS = 4 };

/* A function with more of the small range than this is not hidden. */
static const double largest_sliver = 0.1;

static void find_steep_function(Pool *pool, const Subject *subject, Finding *finding) {
    const Functions *functions = &subject->first->functions;
    const Functions *large = &subject->second->functions;
    if (!functions->has_growth || !functions->lead || !large->lead)
        return;
    finding->picture.at = NAN; /* so far to the right, it would make a linear curve look steep */
    const size_t last = functions->size_count - 1;
    const Label top = units_count(functions->n[last]);
    const Label at = units_count(functions->at_n);
    finding->clue =
        pool_format(pool, "From n = %s to %s the instructions of a tick grow %s, while n grows %s.",
                    units_count(functions->n[0]).text, top.text,
                    phrase_times(pool, functions_total_at(functions, functions->n[last]) /
                                           functions_total_at(functions, functions->n[0])),
                    phrase_times(pool, functions->n[last] / functions->n[0]));
    const FunctionSummary *costliest = large->items;
    FOR_EACH (const FunctionSummary, function, large->items, large->count)
        costliest = function->share > costliest->share ? function : costliest;
    finding->evidence = pool_format(
        pool,
        "The small range points to %s, with an exponent of %s. Counted at n = %s, the costliest function is "
        "%s, with %s.",
        phrase_function(pool, functions->lead->id), phrase_decimal(pool, functions->lead->exponent.value),
        units_count(large->n[large->size_count - 1]).text, phrase_function(pool, costliest->id),
        phrase_small_share(pool, costliest->share));
    finding->shows_effect = functions->lead->exponent.low > STEEP_EXPONENT &&
                            functions->lead->share < largest_sliver &&
                            text_equal(functions->lead->id.name, costliest->id.name);
    for (size_t i = 0; i < functions->count && i < MOST_TABLE_ROWS; i++) {
        const FunctionSummary *function = &functions->items[i];
        table_begin_row(&finding->table);
        table_put_text(&finding->table, "function", phrase_function(pool, function->id));
        table_put_number(&finding->table, "exponent", phrase_decimal(pool, function->exponent.value));
        table_put_number(&finding->table, pool_format(pool, "at %s", top.text),
                         phrase_small_share(pool, function->share));
        table_put_number(&finding->table, pool_format(pool, "at %s", at.text),
                         phrase_small_share(pool, function->share_at));
    }
}

const Lesson lesson_count_it = {
    .name = "count-it",
    .title = "Counting instructions",
    .story =
        "This world has many foragers and little food, and over a small range its cost looks linear. In "
        "place of timing it, valgrind counts the instructions of each function, and a count has no noise.",
    .question = "Can these sizes show which function will cost most at production's size?",
    .moral = "A term that is lost in a clock's noise is plain in the counts of the function that has it. "
             "Count to "
             "find growth, and time to judge a budget.",
    .expected = "the small range should show a steep function with under a tenth of the instructions, and "
                "the large one that it costs most",
    .exercise = "Make food four times as plentiful, with targets = n / 250. At what size does the steep "
                "function take over now?",
    .solution = "At about a quarter of the size. Its term is four times larger, and the linear work of the "
                "foragers is the same.",
    .sweeps = {"small", "large"},
    .is_measured_as_run = true,
    .find = find_steep_function,
};
