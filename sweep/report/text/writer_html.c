/* The elements of a page. page.c has the page around them. */
#include "report/text/writer.h"

#include "report/text/prose.h"

static const char *const tone_classes[TONE_COUNT] = {"plain", "good", "note", "warning", "bad"};

static void put_element(FILE *out, const char *tag, const char *kind, Phrase phrase) {
    fprintf(out, "<%s", tag);
    if (kind || phrase.tone != TONE_PLAIN)
        fprintf(out, " class=\"%s%s%s\"", kind ? kind : "", kind ? " " : "", tone_classes[phrase.tone]);
    putc('>', out);
    prose_put_xml(out, phrase.text);
    fprintf(out, "</%s>", tag);
}

static void put_block(Writer *writer, const char *tag, const char *kind, Phrase phrase) {
    put_element(writer->out, tag, kind, phrase);
    putc('\n', writer->out);
}

static void put_heading(Writer *writer, HeadingLevel level, const char *text) {
    static const char *const tags[] = {[HEADING_TITLE] = "h1", [HEADING_SECTION] = "h2"};
    put_block(writer, tags[level], NULL, (Phrase){text, TONE_PLAIN});
}

/* Its first sentence is the answer, and stands out. */
static void put_headline(Writer *writer, Phrase phrase) {
    const char *answer = phrase_cause(writer->pool, phrase.text);
    fprintf(writer->out, "<p class=\"headline %s\">", tone_classes[phrase.tone]);
    put_element(writer->out, "strong", NULL, (Phrase){answer, phrase.tone});
    prose_put_xml(writer->out, text_after(phrase.text, answer));
    fputs("</p>\n", writer->out);
}

static void put_paragraph(Writer *writer, Phrase phrase) {
    put_block(writer, "p", NULL, (Phrase){phrase_labelled(writer->pool, phrase), phrase.tone});
}

static void put_verbatim(Writer *writer, const char *text) {
    put_block(writer, "pre", NULL, (Phrase){text, TONE_PLAIN});
}

static void put_facts(Writer *writer, const Facts *facts) {
    fputs("<dl>\n", writer->out);
    for (size_t i = 0; i < facts->count; i++) {
        put_element(writer->out, "dt", NULL, (Phrase){facts->items[i].label, TONE_PLAIN});
        put_block(writer, "dd", NULL, facts->items[i].value);
    }
    fputs("</dl>\n", writer->out);
}

static void put_table(Writer *writer, const Table *table) {
    FILE *out = writer->out;
    fputs("<div class=\"scroll\"><table>\n", out);
    for (size_t line = 0; line <= table->row_count; line++) {
        fputs("<tr>", out);
        for (size_t i = 0; i < table->column_count; i++) {
            const Column *column = &table->columns[i];
            put_element(out, line == 0 ? "th" : "td", column->is_text ? "text" : NULL,
                        line == 0 ? (Phrase){column->heading, TONE_PLAIN} : column->cells.items[line - 1]);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}

Writer writer_for_html(Pool *pool, FILE *out) {
    return (Writer){.pool = pool,
                    .out = out,
                    .has_pictures = true,
                    .heading = put_heading,
                    .headline = put_headline,
                    .paragraph = put_paragraph,
                    .verbatim = put_verbatim,
                    .facts = put_facts,
                    .table = put_table};
}
