/* A bisection for people. */
#include "report/history.h"

#include "analyse/compare/slowdown.h"
#include "report/phrases/history.h"
#include "report/text/sections.h"

static const char *change_of(Pool *pool, const Gate *gate) {
    const Comparison *slowdown = slowdown_of_gate(gate);
    return slowdown && slowdown->worst ? phrase_ratio_change(pool, slowdown->worst->total.ratio.value) : NULL;
}

static void put_details(Pool *pool, Writer *writer, const Bisection *bisection) {
    Table table = {.pool = pool};
    for (size_t i = 0, failures = 0; i < bisection->count; i++) {
        const Suspect *suspect = &bisection->suspects[i];
        if (suspect->verdict == VERDICT_NONE)
            continue;
        if (suspect->verdict == VERDICT_FAILED && failures++ < MOST_FAILED_COMMITS)
            writer->verbatim(
                writer, pool_format(pool, "%s: %s", phrase_revision(pool, suspect->revision),
                                    suspect->gate ? phrase_gate(pool, suspect->gate) : suspect->failure));
        table_begin_row(&table);
        table_put_number(&table, "#", phrase_number(pool, (double)i + 1));
        table_put_text(&table, "commit", phrase_revision(pool, suspect->revision));
        table_put_text(&table, "subject", phrase_subject(pool, suspect->revision));
        table_put_number(&table, "min", suspect->gate ? phrase_time(pool, suspect->gate->min_s) : NULL);
        table_put_number(&table, "memory",
                         suspect->gate && suspect->gate->memory ? phrase_minimum(pool, suspect->gate->memory)
                                                                : NULL);
        table_put_number(&table, "against #1", change_of(pool, suspect->gate));
        table_put_phrase(&table, "verdict", phrase_suspect(suspect));
    }
    writer_table(writer, &table);
}

static void put_title(Pool *pool, Writer *writer, const Bisection *bisection) {
    writer->heading(writer, HEADING_TITLE,
                    pool_format(pool, "Bisection of %s: %zu of %zu commits built", bisection->title,
                                bisection->build_count, bisection->count));
}

void report_bisection_terminal(FILE *out, const Bisection *bisection) {
    Pool pool = {0};
    Writer writer = writer_for_terminal(&pool, out);
    put_title(&pool, &writer, bisection);
    put_details(&pool, &writer, bisection);
    writer.headline(&writer, phrase_bisection_headline(&pool, bisection));
    pool_free(&pool);
}

void report_bisection_markdown(FILE *out, const Bisection *bisection) {
    Pool pool = {0};
    Writer writer = writer_for_markdown(&pool, out);
    put_title(&pool, &writer, bisection);
    writer.headline(&writer, phrase_bisection_headline(&pool, bisection));
    put_details(&pool, &writer, bisection);
    pool_free(&pool);
}
