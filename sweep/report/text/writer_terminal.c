#include "report/text/writer.h"

#include "report/text/prose.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_WIDTH = 100, INDENT = 2, GAP = 2, WIDEST_CELL = 48, WIDEST_LABEL = 24 };

static const char bold[] = "1";
static const char faint[] = "2";
static const char *const tone_styles[TONE_COUNT] = {
    [TONE_GOOD] = "32", [TONE_NOTE] = "36", [TONE_WARNING] = "1;33", [TONE_BAD] = "1;31"};

static int width_of(const char *text) {
    return (int)prose_width(text, prose_columns);
}

static void put_styled(const Writer *writer, int spaces, const char *style, const char *text) {
    if (writer->has_colour && style)
        fprintf(writer->out, "%*s\033[%sm%s\033[0m", spaces, "", style, text);
    else
        fprintf(writer->out, "%*s%s", spaces, "", text);
}

/* The first line starts after `spaces` more spaces, and the others at column `indent`. */
static void put_wrapped(const Writer *writer, int spaces, int indent, const char *style, const char *text) {
    const Names lines = prose_wrap(writer->pool, text, PAGE_WIDTH - indent, prose_columns);
    for (size_t i = 0; i < lines.count; i++) {
        put_styled(writer, i == 0 ? spaces : indent, style, lines.items[i]);
        putc('\n', writer->out);
    }
}

static void begin_section(Writer *writer) {
    if (writer->has_begun)
        putc('\n', writer->out);
    writer->has_begun = true;
}

/* A short report has blank lines only between its sections. */
static void begin_block(Writer *writer) {
    if (!writer->brief)
        begin_section(writer);
    writer->has_begun = true;
}

static void put_heading(Writer *writer, HeadingLevel level, const char *text) {
    begin_section(writer);
    put_wrapped(writer, 0, 0, bold, text);
    if (writer->brief)
        return;
    for (int i = (int)fmin(width_of(text), PAGE_WIDTH); i > 0; i--)
        putc(level == HEADING_TITLE ? '=' : '-', writer->out);
    putc('\n', writer->out);
    writer->has_begun = false;
}

static void put_paragraph(Writer *writer, Phrase phrase) {
    begin_block(writer);
    put_wrapped(writer, INDENT, INDENT, tone_styles[phrase.tone], phrase_labelled(writer->pool, phrase));
}

static void put_headline(Writer *writer, Phrase phrase) {
    begin_section(writer);
    put_wrapped(writer, writer->brief ? 0 : INDENT, INDENT,
                phrase.tone == TONE_PLAIN ? bold : tone_styles[phrase.tone], phrase.text);
}

static void put_verbatim(Writer *writer, const char *text) {
    char *rest = text_legible(writer->pool, text, strlen(text));
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line)
            fprintf(writer->out, "%*s| %s\n", 2 * INDENT, "", line);
}

static void put_facts(Writer *writer, const Facts *facts) {
    int widest = 0;
    for (size_t i = 0; i < facts->count; i++)
        widest = (int)fmax(widest, fmin(width_of(facts->items[i].label), WIDEST_LABEL));
    begin_block(writer);
    for (size_t i = 0; i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        const char *label = prose_shorten(writer->pool, fact->label, WIDEST_LABEL, prose_columns);
        put_styled(writer, INDENT, faint, label);
        put_wrapped(writer, widest - width_of(label) + GAP, INDENT + widest + GAP,
                    tone_styles[fact->value.tone], fact->value.text);
    }
}

/* The heading, and then the cells. */
static Names column_lines(Pool *pool, const Column *column) {
    enum { MOST_COMPARED = 1000 };
    Names whole = {0};
    for (size_t i = 0; i < column->cells.count && i < MOST_COMPARED; i++)
        names_append(pool, &whole, column->cells.items[i].text);
    Names lines = {0};
    names_append(pool, &lines, prose_shorten(pool, column->heading, WIDEST_CELL, prose_columns));
    for (size_t i = 0; i < column->cells.count; i++) {
        Pool scratch = {0};
        names_append(pool, &lines,
                     pool_copy(pool, prose_shorten_among(&scratch, column->cells.items[i].text, &whole,
                                                         WIDEST_CELL, prose_columns)));
        pool_free(&scratch);
    }
    return lines;
}

/* The first column, and then those from `first` up to `end`. */
static void put_panel(Writer *writer, const Table *table, const Names *lines, const int *widths, size_t first,
                      size_t end) {
    begin_block(writer);
    for (size_t line = 0; line <= table->row_count; line++) {
        int owed = INDENT;
        for (size_t i = 0; i < end; i = i == 0 ? first : i + 1) {
            const Column *column = &table->columns[i];
            const char *text = lines[i].items[line];
            const int slack = widths[i] - width_of(text);
            put_styled(writer, owed + (column->is_text ? 0 : slack),
                       line == 0 ? faint : tone_styles[column->cells.items[line - 1].tone], text);
            owed = GAP + (column->is_text ? slack : 0);
        }
        putc('\n', writer->out);
    }
}

/* A table too wide for the page goes on in further panels. */
static void put_table(Writer *writer, const Table *table) {
    int *widths = pool_alloc(writer->pool, table->column_count, sizeof *widths);
    Names *lines = pool_alloc(writer->pool, table->column_count, sizeof *lines);
    for (size_t i = 0; i < table->column_count; i++) {
        lines[i] = column_lines(writer->pool, &table->columns[i]);
        for (size_t line = 0; line <= table->row_count; line++)
            widths[i] = (int)fmax(widths[i], width_of(lines[i].items[line]));
    }
    size_t first = 1;
    do {
        size_t end = first;
        for (int used = INDENT + widths[0]; end < table->column_count; end++) {
            used += GAP + widths[end];
            if (used > PAGE_WIDTH && end > first)
                break;
        }
        put_panel(writer, table, lines, widths, first, end);
        first = end;
    } while (first < table->column_count && !(writer->brief && table->columns[first].is_spare));
}

static bool wants_colour(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !text_equal(getenv("TERM"), "dumb") && isatty(fileno(out));
}

Writer writer_for_terminal(Pool *pool, FILE *out) {
    return (Writer){.pool = pool,
                    .out = out,
                    .has_colour = wants_colour(out),
                    .heading = put_heading,
                    .headline = put_headline,
                    .paragraph = put_paragraph,
                    .verbatim = put_verbatim,
                    .facts = put_facts,
                    .table = put_table};
}
