/* The sections about a run as a whole. */
#include "report/text/sections.h"

#include "analyse/compare/slowdown.h"
#include "analyse/scaling/study.h"
#include "base/units.h"
#include "report/phrases/knobs.h"
#include "report/phrases/slowdown.h"
#include "report/phrases/suite.h"
#include "report/selection.h"
#include "report/text/prose.h"

#include <math.h>

enum { MOST_FAILURES = 5, WIDEST_TITLE = 56 };

static void put_claims(Pool *pool, Writer *writer, const Gate *gate) {
    Facts facts = {0};
    for (size_t i = 0; i < gate->claim_count; i++) {
        const Claim *claim = &gate->claims[i];
        facts_add(pool, &facts, claim->name,
                  pool_format(pool, "%s: %s", verdict_names[claim->verdict], phrase_claim(pool, claim)));
    }
    facts_add(pool, &facts, "binding system", gate->binding_system);
    writer_facts(writer, &facts);
}

/* The mark ties a number to its warning where there is no colour. */
static void put_marked(Table *table, const char *heading, const SweepSummary *sweep, Phrase phrase) {
    if (phrase.text && sweep->axis.status == AXIS_DIFFERS)
        phrase.text = pool_format(table->pool, "%s (!)", phrase.text);
    table_put_phrase(table, heading, phrase);
}

static void put_sweep_rows(Pool *pool, Writer *writer, const Summary *summary) {
    const char *at = pool_format(pool, "at %s", units_count(summary->run->plan.budget.at).text);
    Table table = {.pool = pool};
    const SweepSummary *sweep;
    for (size_t i = 0; (sweep = select_sweep(summary, i)); i++) {
        table_begin_row(&table);
        table_put_text(&table, "sweep", sweep->sweep->name);
        put_marked(&table, "axis", sweep, phrase_axis_briefly(sweep));
        table_put_text(&table, "exponent", phrase_exponent_briefly(pool, &sweep->fit));
        put_marked(&table, "ceiling", sweep, phrase_ceiling_briefly(pool, sweep_binding(sweep)));
        put_marked(&table, at, sweep, phrase_prediction_briefly(pool, sweep));
        if (sweep->memory &&
            (sweep->outgrows_machine || !isnan(run_limit_of(summary->run, sweep->memory->sweep))))
            put_marked(&table, pool_format(pool, "memory %s", at), sweep,
                       phrase_prediction_briefly(pool, sweep->memory));
        table_put_text(&table, "binding system", sweep->binding_system ? sweep->binding_system->name : NULL);
    }
    /* The headline has said it all of a single sweep. */
    if (!writer->brief || table.row_count > 1)
        writer_table(writer, &table);
}

/* Each wrong axis has its warning; one note does for all that are unchecked. */
static void put_axes(Pool *pool, Writer *writer, const Summary *summary) {
    const SweepSummary *unchecked = NULL;
    for (size_t i = 0; i < summary->sweep_count; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        writer_paragraph(writer, TONE_WARNING, phrase_named_axis_warning(pool, sweep->sweep->name, sweep));
        unchecked = sweep->axis.status == AXIS_UNCHECKED ? sweep : unchecked;
    }
    if (!unchecked)
        return;
    const char *note = phrase_axis(pool, summary->run, unchecked).text;
    writer_paragraph(writer, TONE_NOTE,
                     writer->brief && !writer->brief->has_remedies ? phrase_cause(pool, note) : note);
}

void section_failures(Writer *writer, const Summary *summary, size_t most) {
    const size_t shown = summary->failure_count < most ? summary->failure_count : most;
    for (size_t i = 0; i < shown; i++) {
        const Failure *failure = &summary->failures[i];
        writer_paragraph(writer, TONE_BAD, phrase_failure(writer->pool, failure->sweep, failure->point));
        if (failure->point->detail)
            writer->verbatim(writer, failure->point->detail);
    }
    writer_thinned(writer, shown, summary->failure_count, "failed points");
}

void section_verdict(Writer *writer, const Summary *summary) {
    Pool *pool = writer->pool;
    const bool is_profiled = run_is_profiled(summary->run);
    Phrase headline = (summary->knobs ? phrase_knobs_headline : phrase_headline)(pool, summary);
    if (summary->gate)
        headline.text = phrase_gate_briefly(pool, summary->gate);
    if (!is_profiled && (headline.text || summary->study_count == 0 || !writer->brief))
        writer_verdict(writer, headline);
    else if (headline.text)
        writer->headline(writer, headline);
    if (summary->gate)
        put_claims(pool, writer, summary->gate);
    if (is_profiled)
        section_functions(writer, summary);
    else if (!summary->gate && !summary->knobs)
        put_sweep_rows(pool, writer, summary);
    const Comparison *slowdown = slowdown_of_gate(summary->gate);
    if (slowdown)
        section_comparison_sizes(writer, slowdown);
    /* A document starts with the answer, and a screen ends with it. */
    if (!writer->brief)
        section_studies_verdict(writer, summary);
    if (!summary->knobs)
        put_axes(pool, writer, summary);
    section_failures(writer, summary, writer->brief && !writer->brief->has_remedies ? 1 : MOST_FAILURES);
    writer_paragraphs(writer, phrase_run_notes(pool, summary->run));
    if (writer->brief)
        section_studies_verdict(writer, summary);
}

void section_details(Writer *writer, const Summary *summary) {
    if (summary->knobs) {
        section_knobs(writer, summary);
        return;
    }
    const SweepSummary *sweep;
    for (size_t i = 0; (sweep = select_sweep(summary, i)); i++)
        if (!metrics[sweep->sweep->metric].is_profiled && !(writer->brief && sweep == summary->reference))
            section_sweep(writer, summary->run, sweep);
    if (summary->gate)
        section_functions(writer, summary);
    for (size_t i = 0; i < summary->grid_count; i++)
        section_grid(writer, summary->run, &summary->grids[i]);
    for (size_t i = 0; i < summary->study_count; i++)
        section_study(writer, summary->run, &summary->studies[i]);
    section_laws(writer, summary->run);
}

void section_laws(Writer *writer, const Run *run) {
    if (run->plan.law_count == 0)
        return;
    Facts facts = {0};
    for (size_t i = 0; i < run->plan.law_count; i++)
        facts_add(writer->pool, &facts, run->plan.laws[i].name, phrase_law(writer->pool, &run->plan.laws[i]));
    writer->heading(writer, HEADING_SECTION, "Production, as observed");
    writer_facts(writer, &facts);
}

static const char *budget_text(Pool *pool, const Run *run) {
    const Budget *budget = &run->plan.budget;
    Names parts = {0};
    if (!isnan(budget->limits[METRIC_TIME]))
        names_append(pool, &parts,
                     pool_format(pool, "%s%s", units_time(budget->limits[METRIC_TIME]).text,
                                 run->plan.is_per_tick ? " per tick" : ""));
    if (!isnan(budget->worst_tick_s))
        names_append(pool, &parts,
                     pool_format(pool, "%s for the worst tick", units_time(budget->worst_tick_s).text));
    for (size_t i = 0; i < budget->systems.count; i++)
        names_append(pool, &parts,
                     pool_format(pool, "%s for %s", units_time(budget->systems.items[i].number).text,
                                 budget->systems.items[i].name));
    for (MetricId metric = METRIC_TIME + 1; metric < METRIC_COUNT; metric++)
        names_append(pool, &parts, phrase_metric(pool, metric, budget->limits[metric]));
    if (!isnan(budget->max_exponent))
        names_append(pool, &parts, pool_format(pool, "an exponent of %g", budget->max_exponent));
    if (!isnan(budget->min_efficiency))
        names_append(pool, &parts, pool_format(pool, "an efficiency of %g%%", 100 * budget->min_efficiency));
    if (parts.count == 0)
        return NULL;
    return pool_format(pool, "%s%s", prose_list(pool, &parts),
                       isnan(budget->at) ? ""
                                         : pool_format(pool, ", at %s = %s", phrase_run_scale(run),
                                                       units_count(budget->at).text));
}

static void section_setup(Writer *writer, const Run *run) {
    Pool *pool = writer->pool;
    Facts facts = {0};
    facts_add(pool, &facts, "target", run->plan.target);
    facts_add(pool, &facts, "timed by", run_is_profiled(run) ? NULL : run->plan.clock);
    facts_add(pool, &facts, "profiler", run->plan.profiler);
    facts_add(pool, &facts, "budget", run_is_profiled(run) ? NULL : budget_text(pool, run));
    writer_facts(writer, &facts);
}

void section_title(Writer *writer, const Run *run) {
    if (!writer->brief) {
        writer->heading(writer, HEADING_TITLE, phrase_title(run));
        section_setup(writer, run);
        return;
    }
    Pool *pool = writer->pool;
    const char *budget = budget_text(pool, run);
    Names parts = {0};
    names_append(pool, &parts, prose_shorten(pool, phrase_title(run), WIDEST_TITLE, prose_columns));
    names_append(pool, &parts, run->plan.clock ? pool_format(pool, "timed by %s", run->plan.clock) : NULL);
    names_append(pool, &parts, budget ? pool_format(pool, "budget %s", budget) : NULL);
    writer->heading(writer, HEADING_TITLE, names_join(pool, &parts, "; "));
}

void section_machine(Writer *writer, const Run *run) {
    const Machine *machine = &run->provenance.machine;
    Pool *pool = writer->pool;
    Names caches = {0};
    for (size_t i = 0; i < COUNT_OF(machine->cache_bytes); i++)
        if (machine->cache_bytes[i] > 0)
            names_append(pool, &caches,
                         pool_format(pool, "L%zu %s", i + 1, phrase_cache(pool, machine->cache_bytes[i])));
    Facts facts = {0};
    facts_add(pool, &facts, "CPU", machine->cpu_model);
    facts_add(pool, &facts, "CPU count", phrase_number(pool, machine->cpu_count));
    facts_add(pool, &facts, "allowed CPUs", machine->allowed_cpus);
    facts_add(pool, &facts, "pinned to", machine->pinned_cpus);
    facts_add(pool, &facts, "caches", caches.count > 0 ? names_join(pool, &caches, ", ") : NULL);
    facts_add(pool, &facts, "memory",
              machine->memory_bytes > 0 ? phrase_metric(pool, METRIC_MEMORY, machine->memory_bytes) : NULL);
    facts_add(pool, &facts, "node", machine->node);
    facts_add(pool, &facts, "kernel", machine->kernel);
    facts_add(pool, &facts, "started", run->provenance.started);
    facts_add(pool, &facts, "commit", phrase_revision(pool, run->provenance.revision));
    facts_add(pool, &facts, "build", run->provenance.build);
    if (facts.count > 0)
        writer->heading(writer, HEADING_SECTION, "Machine");
    writer_facts(writer, &facts);
}
