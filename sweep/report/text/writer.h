/* What a report for people is made of. The sections say it once; terminal, Markdown and HTML each have a
 * Writer that lays it out. All text is plain, and the writer escapes it. */
#ifndef SIMSWEEP_REPORT_TEXT_WRITER_H
#define SIMSWEEP_REPORT_TEXT_WRITER_H

#include "report/phrases/phrases.h"

#include <stdio.h>

typedef struct {
    const char *heading;
    bool is_text;  /* set to the left; numbers are set to the right */
    bool is_spare; /* a short report leaves it out if the table is too wide */
    Phrases cells;
} Column;

/* Filled row by row. The first column names the rows. */
typedef struct {
    Pool *pool;
    Column *columns;
    size_t column_count;
    size_t row_count;
    size_t next_column;
    bool adds_spares; /* the columns made from here on are spare */
} Table;

typedef struct {
    const char *label;
    Phrase value;
} Fact;

typedef struct {
    Fact *items;
    size_t count;
} Facts;

typedef enum { HEADING_TITLE = 1, HEADING_SECTION } HeadingLevel;

/* Longer tables are thinned, even in the full report. */
enum { MOST_ROWS = 60 };

/* How much a short report keeps. It always keeps the cause of every warning. */
typedef struct {
    size_t most_rows;
    bool has_remedies;
    bool has_notes;
} Brevity;

typedef struct Writer Writer;
struct Writer {
    Pool *pool; /* lasts as long as the report */
    FILE *out;
    bool has_colour;
    bool has_pictures;
    bool has_begun;
    const Brevity *brief; /* NULL for the full report */
    void (*heading)(Writer *writer, HeadingLevel level, const char *text);
    void (*headline)(Writer *writer, Phrase phrase);
    void (*paragraph)(Writer *writer, Phrase phrase);
    void (*verbatim)(Writer *writer, const char *text);
    void (*facts)(Writer *writer, const Facts *facts);
    void (*table)(Writer *writer, const Table *table);
};

typedef Writer WriterMaker(Pool *pool, FILE *out);
WriterMaker writer_for_terminal, writer_for_markdown, writer_for_html;

/* Writes a whole report, which is the full one if `brief` is NULL. */
typedef void Sections(Writer *writer, const void *subject);
void writer_write(WriterMaker *maker, FILE *out, const Brevity *brief, Sections *sections,
                  const void *subject);

/* Each of these passes over what is empty, and writer_table over empty columns. */
void writer_paragraph(Writer *writer, Tone tone, const char *text);
void writer_paragraphs(Writer *writer, Phrases phrases);
void writer_facts(Writer *writer, const Facts *facts);
void writer_table(Writer *writer, const Table *table);

/* The heading of the verdict, and its answer if there is one. */
void writer_verdict(Writer *writer, Phrase answer);

/* A cause, and then its remedy if there is room. */
void writer_caveat(Writer *writer, Phrase caveat);

/* The same for each, but the notes among them only if there is room. */
void writer_caveats(Writer *writer, Phrases caveats);

size_t writer_most_rows(const Writer *writer);

/* Says that a table shows only `shown` of `count` things, if that is so. */
void writer_thinned(Writer *writer, size_t shown, size_t count, const char *things);

/* The first row's cells make the columns, and every later row must give the same ones. NULL text is a gap. */
void table_begin_row(Table *table);
void table_put_number(Table *table, const char *heading, const char *text);
void table_put_text(Table *table, const char *heading, const char *text);
void table_put_phrase(Table *table, const char *heading, Phrase phrase);

/* Each passes over NULL text. */
void facts_add(Pool *pool, Facts *facts, const char *label, const char *text);
void facts_add_phrase(Pool *pool, Facts *facts, const char *label, Phrase phrase);

#endif
