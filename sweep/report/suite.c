#include "report/suite.h"

#include "analyse/compare/slowdown.h"
#include "report/phrases/memory.h"
#include "report/phrases/suite.h"
#include "report/text/page.h"
#include "report/text/prose.h"
#include "report/text/sections.h"

#include <math.h>

enum { WIDEST_NAME = 60, LONGEST_ERROR = 300 };

static void put_line(Writer *writer, const char *indent, const char *text) {
    fprintf(writer->out, "%s%s\n", indent, prose_line(writer->pool, text));
}

static const char *claim_line(Pool *pool, const Gate *gate, const Claim *claim, int name_width) {
    const ClaimFigures figures = phrase_claim_figures(pool, gate, claim);
    Names words = {0};
    names_append(pool, &words, figures.before ? pool_format(pool, "%s ->", figures.before) : NULL);
    names_append(pool, &words, figures.after ? figures.after : "no figure");
    names_append(pool, &words,
                 claim->slowdown && figures.place ? pool_format(pool, "at %s", figures.place) : NULL);
    return pool_format(pool, "%-*s  %-6s %s, limit %s", name_width, claim->name,
                       verdict_names[claim->verdict], names_join(pool, &words, " "),
                       figures.limit ? figures.limit : "unknown");
}

static void put_gate_lines(Writer *writer, const Gate *gate) {
    Pool *pool = writer->pool;
    const Claim *const end = gate->claims + gate->claim_count;
    int name_width = 0;
    for (const Claim *claim = gate->claims; claim < end; claim++)
        name_width = (int)fmax(name_width, prose_width(claim->name, prose_columns));
    for (const Claim *claim = gate->claims; claim < end; claim++)
        put_line(writer, "  ", claim_line(pool, gate, claim, name_width));
    for (const Claim *claim = gate->claims; claim < end; claim++)
        if (claim->verdict != VERDICT_UNDER || claim->passes_by_bound)
            put_line(writer, "", pool_format(pool, "%s: %s", claim->name, phrase_claim(pool, claim)));
    const Comparison *comparison = slowdown_of_gate(gate);
    if (comparison && comparison->memory_changed_most)
        put_line(writer, "", phrase_memory_change(pool, comparison));
    if (gate->binding_system && !verdict_is_within(gate->verdict))
        put_line(writer, "binding system: ", gate->binding_system);
}

static void put_lines(Writer *writer, const void *subject) {
    const Suite *suite = subject;
    Pool *pool = writer->pool;
    FOR_EACH (const Model, model, suite->models, suite->count) {
        const char *verdict = model->summary ? phrase_gate_briefly(pool, model->summary->gate) : "not judged";
        put_line(writer, "", suite->count > 1 ? pool_format(pool, "%s: %s", model->name, verdict) : verdict);
        if (model->summary)
            put_gate_lines(writer, model->summary->gate);
        if (suite->count > 1)
            putc('\n', writer->out);
    }
    if (suite->count > 1)
        put_line(writer, "", phrase_suite(pool, suite).text);
}

void report_suite_lines(FILE *out, const Suite *suite) {
    writer_write(writer_for_terminal, out, NULL, put_lines, suite);
}

static const char *short_name(Pool *pool, const Model *model) {
    return prose_shorten(pool, phrase_model(model), WIDEST_NAME, prose_columns);
}

/* The verdict comes before the figures, so that a phone shows it. */
static void put_row(Table *table, const char *model, const char *claim, Verdict verdict,
                    ClaimFigures figures) {
    table_begin_row(table);
    table_put_text(table, "model", model);
    table_put_text(table, "claim", claim);
    table_put_phrase(table, "verdict", phrase_verdict(verdict));
    table_put_number(table, "before", figures.before);
    table_put_number(table, "after", figures.after);
    table_put_number(table, "limit", figures.limit);
    table_put_text(table, "at", figures.place);
}

static void put_claims(Writer *writer, const Suite *suite) {
    Table table = {.pool = writer->pool};
    FOR_EACH (const Model, model, suite->models, suite->count) {
        const Gate *gate = model->summary ? model->summary->gate : NULL;
        const char *name = suite->count > 1 ? short_name(writer->pool, model) : NULL;
        if (!gate)
            put_row(&table, name, NULL, model->verdict, (ClaimFigures){0});
        for (size_t i = 0; gate && i < gate->claim_count; i++)
            put_row(&table, name, gate->claims[i].name, gate->claims[i].verdict,
                    phrase_claim_figures(writer->pool, gate, &gate->claims[i]));
    }
    writer_table(writer, &table);
}

/* Each guilty part, and of the other causes only the first that decides the gate. The fold has the rest. */
static void add_blame(Pool *pool, Facts *facts, const Model *model, bool is_named) {
    const Gate *gate = model->summary->gate;
    bool has_cause = false;
    FOR_EACH (const Claim, claim, gate->claims, gate->claim_count) {
        const bool names_part = claim->verdict == VERDICT_OVER && (claim->slowdown || claim->culprit);
        if (verdict_is_within(claim->verdict) ||
            (!names_part && (has_cause || claim->verdict != gate->verdict)))
            continue;
        has_cause |= !names_part;
        facts_add(pool, facts,
                  is_named ? pool_format(pool, "%s, %s", short_name(pool, model), claim->name) : claim->name,
                  phrase_blame(pool, gate, claim));
    }
    const Comparison *comparison = slowdown_of_gate(gate);
    facts_add(pool, facts, is_named ? short_name(pool, model) : "memory",
              comparison ? phrase_memory_change(pool, comparison) : NULL);
    for (size_t i = 0; i < model->summary->sweep_count + model->summary->study_count; i++) {
        const char *warning = phrase_axis_warning(pool, &model->summary->sweeps[i]);
        facts_add_phrase(pool, facts, short_name(pool, model),
                         (Phrase){warning ? phrase_cause(pool, warning) : NULL, TONE_WARNING});
    }
}

static void put_blame(Writer *writer, const Suite *suite) {
    Pool *pool = writer->pool;
    Facts facts = {0};
    Names commands = {0};
    FOR_EACH (const Model, model, suite->models, suite->count) {
        if (model->summary)
            add_blame(pool, &facts, model, suite->count > 1);
        else
            facts_add(pool, &facts,
                      text_after(model->error.message, model->name) ? "refused" : short_name(pool, model),
                      prose_shorten(pool, model->error.message, LONGEST_ERROR, prose_columns));
        if (outcome_of(model->verdict, suite->rules) != OUTCOME_HELD)
            names_append(pool, &commands, model->command);
    }
    writer_facts(writer, &facts);
    if (commands.count == 0)
        return;
    writer_paragraph(writer, TONE_PLAIN, "To repeat:");
    writer->verbatim(writer, names_join(pool, &commands, "\n"));
}

static void put_evidence(Writer *writer, const Model *model, size_t index) {
    const Summary *summary = model->summary;
    Facts facts = {0};
    facts_add(writer->pool, &facts, "target", summary->run->plan.target);
    facts_add(writer->pool, &facts, "samples", model->folder);
    writer_facts(writer, &facts);
    section_verdict(writer, summary);
    if (writer->has_pictures) {
        const Charts charts = charts_of_run(writer->pool, summary, NULL);
        for (size_t i = 0; i < charts.count; i++)
            charts.items[i].name = pool_format(writer->pool, "model-%zu-%s", index + 1, charts.items[i].name);
        page_figures(writer, charts);
    }
    section_details(writer, summary);
    section_machine(writer, summary->run);
}

/* GitHub's and GitLab's Markdown fold as HTML does. A page leaves open what did not hold, so that it prints.
 */
static void put_fold(Writer *writer, const Model *model, size_t index) {
    const bool is_open = writer->has_pictures && !verdict_is_within(model->verdict);
    fprintf(writer->out, "<details%s><summary>Details of ", is_open ? " open" : "");
    prose_put_xml(writer->out, short_name(writer->pool, model));
    fputs("</summary>\n\n", writer->out);
    if (model->summary)
        put_evidence(writer, model, index);
    else
        writer->verbatim(writer, model->error.message);
    fputs("</details>\n\n", writer->out);
}

static void put_review(Writer *writer, const void *subject) {
    const Suite *suite = subject;
    const Phrase headline = phrase_suite(writer->pool, suite);
    writer->headline(writer,
                     (Phrase){pool_format(writer->pool, "simsweep %s", headline.text), headline.tone});
    put_claims(writer, suite);
    put_blame(writer, suite);
    for (size_t i = 0; i < suite->count; i++)
        put_fold(writer, &suite->models[i], i);
}

void report_suite_markdown(FILE *out, const Suite *suite) {
    writer_write(writer_for_markdown, out, NULL, put_review, suite);
}

void report_suite_html(FILE *out, const Suite *suite) {
    page_write(out, "simsweep gate", put_review, suite);
}
