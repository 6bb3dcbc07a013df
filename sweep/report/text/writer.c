#include "report/text/writer.h"

void writer_write(WriterMaker *maker, FILE *out, const Brevity *brief, Sections *sections,
                  const void *subject) {
    Pool pool = {0};
    Writer writer = maker(&pool, out);
    writer.brief = brief;
    sections(&writer, subject);
    pool_free(&pool);
}

void writer_paragraph(Writer *writer, Tone tone, const char *text) {
    if (text)
        writer->paragraph(writer, (Phrase){text, tone});
}

void writer_paragraphs(Writer *writer, Phrases phrases) {
    for (size_t i = 0; i < phrases.count; i++)
        writer->paragraph(writer, phrases.items[i]);
}

void writer_facts(Writer *writer, const Facts *facts) {
    if (facts->count > 0)
        writer->facts(writer, facts);
}

/* Gives whether there is anything but gaps. */
static bool fill_gaps(Phrases *cells) {
    bool has_text = false;
    for (size_t i = 0; i < cells->count; i++) {
        if (cells->items[i].text)
            has_text = true;
        else
            cells->items[i] = (Phrase){"-", TONE_PLAIN};
    }
    return has_text;
}

void writer_table(Writer *writer, const Table *table) {
    Table shown = {.pool = table->pool, .row_count = table->row_count};
    for (size_t i = 0; i < table->column_count; i++)
        if (fill_gaps(&table->columns[i].cells))
            *POOL_APPEND(shown.pool, shown.columns, shown.column_count) = table->columns[i];
    if (shown.column_count > 0)
        writer->table(writer, &shown);
}

void writer_verdict(Writer *writer, Phrase answer) {
    if (writer->brief)
        answer.text = pool_format(writer->pool, "Verdict: %s", answer.text ? answer.text : "none");
    else
        writer->heading(writer, HEADING_SECTION, "Verdict");
    if (answer.text)
        writer->headline(writer, answer);
}

void writer_caveat(Writer *writer, Phrase caveat) {
    const bool has_remedy = !writer->brief || writer->brief->has_remedies;
    writer_paragraph(writer, caveat.tone, has_remedy ? caveat.text : phrase_cause(writer->pool, caveat.text));
}

void writer_caveats(Writer *writer, Phrases caveats) {
    for (size_t i = 0; i < caveats.count; i++)
        if (!writer->brief || writer->brief->has_notes || caveats.items[i].tone != TONE_NOTE)
            writer_caveat(writer, caveats.items[i]);
}

size_t writer_most_rows(const Writer *writer) {
    return writer->brief ? writer->brief->most_rows : MOST_ROWS;
}

void writer_thinned(Writer *writer, size_t shown, size_t count, const char *things) {
    if (shown < count)
        writer_paragraph(writer, TONE_NOTE,
                         pool_format(writer->pool, "this shows %zu of %s %s; %s.", shown,
                                     phrase_number(writer->pool, (double)count), things,
                                     writer->brief ? "--full has more" : "--json has them all"));
}

void table_begin_row(Table *table) {
    table->row_count++;
    table->next_column = 0;
}

static void put_cell(Table *table, const char *heading, bool is_text, Phrase cell) {
    if (table->next_column == table->column_count)
        *POOL_APPEND(table->pool, table->columns, table->column_count) =
            (Column){.heading = heading, .is_text = is_text, .is_spare = table->adds_spares};
    Phrases *cells = &table->columns[table->next_column++].cells;
    *POOL_APPEND(table->pool, cells->items, cells->count) = cell;
}

void table_put_number(Table *table, const char *heading, const char *text) {
    put_cell(table, heading, false, (Phrase){text, TONE_PLAIN});
}

void table_put_text(Table *table, const char *heading, const char *text) {
    put_cell(table, heading, true, (Phrase){text, TONE_PLAIN});
}

void table_put_phrase(Table *table, const char *heading, Phrase phrase) {
    put_cell(table, heading, true, phrase);
}

void facts_add(Pool *pool, Facts *facts, const char *label, const char *text) {
    facts_add_phrase(pool, facts, label, (Phrase){text, TONE_PLAIN});
}

void facts_add_phrase(Pool *pool, Facts *facts, const char *label, Phrase phrase) {
    if (phrase.text)
        *POOL_APPEND(pool, facts->items, facts->count) = (Fact){label, phrase};
}
