/* The report of a run of knobs. */
#include "report/text/sections.h"

#include "report/phrases/knobs.h"

static void put_knobs(Writer *writer, const char *heading, const KnobList *list) {
    Pool *pool = writer->pool;
    Table table = {.pool = pool};
    FOR_EACH (const Knob, knob, list->items, list->count) {
        table_begin_row(&table);
        table_put_text(&table, heading, knob->value.name);
        table_put_number(&table, "value", phrase_number(pool, knob->value.number));
        table_put_number(&table, "time", phrase_decimal(pool, knob->time.value));
        table_put_number(&table, "90% interval", knob->moved ? phrase_interval(pool, knob->time) : NULL);
        table_put_number(&table, "memory", phrase_decimal(pool, knob->memory.value));
        table_put_number(&table, "its interval",
                         writer->brief || isnan(knob->memory.value) ? NULL
                                                                    : phrase_interval(pool, knob->memory));
        table_put_text(&table, "drives", knob->system);
        table_put_number(&table, "ceiling alone", phrase_knob_ceiling(pool, knob));
    }
    writer_table(writer, &table);
}

static void put_choices(Writer *writer, const Knobs *knobs) {
    Pool *pool = writer->pool;
    Table table = {.pool = pool};
    FOR_EACH (const Choice, choice, knobs->choices, knobs->choice_count) {
        const char *memory = phrase_decimal(pool, choice->memory.value);
        table_begin_row(&table);
        table_put_text(&table, "choice", pool_format(pool, "%s = %s", choice->name, choice->word));
        table_put_text(&table, "against", choice->usual_word);
        table_put_number(&table, "time", phrase_choice(pool, choice));
        table_put_number(&table, "memory", memory ? pool_format(pool, "×%s", memory) : NULL);
    }
    writer_table(writer, &table);
}

void section_knobs(Writer *writer, const Summary *summary) {
    Pool *pool = writer->pool;
    const Knobs *knobs = summary->knobs;
    if (!knobs->centre)
        return;
    writer->heading(writer, HEADING_SECTION, "Exponents");
    writer_paragraph(writer, TONE_PLAIN, phrase_knobs_centre(pool, summary));
    put_knobs(writer, "knob", &knobs->workload);
    put_knobs(writer, "setting", &knobs->settings);
    put_choices(writer, knobs);
    writer_paragraphs(writer, phrase_knobs_findings(pool, summary));
    if (knobs->reading_count > 0)
        writer->heading(writer, HEADING_SECTION, "Paths through this point");
    FOR_EACH (const Reading, reading, knobs->readings, knobs->reading_count) {
        const Phrase claim = phrase_reading(pool, summary, reading);
        const char *config = phrase_reading_config(pool, reading);
        writer_paragraph(writer, claim.tone, claim.text);
        if (claim.text && config)
            writer->verbatim(writer, config);
    }
}
