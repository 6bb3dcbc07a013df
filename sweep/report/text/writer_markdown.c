/* CommonMark, with GitHub's tables. */
#include "report/text/writer.h"

#include "report/text/prose.h"

#include <ctype.h>
#include <string.h>

static bool is_markup(const char *line, const char *at) {
    if (*at == '_') /* inside a word it is no emphasis */
        return at == line || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    const bool starts_list =
        at[1] == ' ' && (at == line ? strchr("-+", *at) != NULL
                                    : strchr(".)", *at) && at == line + strspn(line, "0123456789"));
    return starts_list || strchr("\\`*[]<>|&~#$", *at);
}

static void put_text(Writer *writer, const char *before, const char *text, const char *after) {
    FILE *out = writer->out;
    const char *line = prose_line(writer->pool, text);
    line = text_trim(writer->pool, line, strlen(line));
    fputs(before, out);
    for (const char *at = line; *at; at++) {
        if (is_markup(line, at))
            putc('\\', out);
        putc(*at, out);
    }
    fputs(after, out);
}

static void put_phrase(Writer *writer, Phrase phrase) {
    const char *emphasis = phrase.tone == TONE_BAD || phrase.tone == TONE_WARNING ? "**" : "";
    put_text(writer, emphasis, phrase.text, emphasis);
}

static void put_heading(Writer *writer, HeadingLevel level, const char *text) {
    fprintf(writer->out, "%.*s", (int)level, "###");
    put_text(writer, " ", text, "\n\n");
}

static void put_headline(Writer *writer, Phrase phrase) {
    put_text(writer, "**", phrase.text, "**\n\n");
}

static void put_paragraph(Writer *writer, Phrase phrase) {
    const char *lead = phrase.tone == TONE_WARNING ? "> **Warning:** "
                       : phrase.tone == TONE_NOTE  ? "> **Note:** "
                                                   : "";
    put_text(writer, lead, phrase.text, "\n\n");
}

/* The fence is longer than any run of backticks inside it. */
static void put_verbatim(Writer *writer, const char *text) {
    size_t length = 3;
    for (const char *at = text; (at = strchr(at, '`'));) {
        const size_t run = strspn(at, "`");
        length = run >= length ? run + 1 : length;
        at += run;
    }
    const char *fence = memset(pool_alloc(writer->pool, length + 1, 1), '`', length);
    fprintf(writer->out, "%s\n%s\n%s\n\n", fence, text_legible(writer->pool, text, strlen(text)), fence);
}

static void put_facts(Writer *writer, const Facts *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        put_text(writer, "- ", facts->items[i].label, ": ");
        put_phrase(writer, facts->items[i].value);
        putc('\n', writer->out);
    }
    putc('\n', writer->out);
}

static void put_table(Writer *writer, const Table *table) {
    FILE *out = writer->out;
    for (size_t i = 0; i < table->column_count; i++)
        put_text(writer, "| ", table->columns[i].heading, " ");
    fputs("|\n", out);
    for (size_t i = 0; i < table->column_count; i++)
        fputs(table->columns[i].is_text ? "|:--" : "|--:", out);
    fputs("|\n", out);
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t i = 0; i < table->column_count; i++) {
            fputs(i == 0 ? "| " : " | ", out);
            put_phrase(writer, table->columns[i].cells.items[row]);
        }
        fputs(" |\n", out);
    }
    putc('\n', out);
}

Writer writer_for_markdown(Pool *pool, FILE *out) {
    return (Writer){.pool = pool,
                    .out = out,
                    .heading = put_heading,
                    .headline = put_headline,
                    .paragraph = put_paragraph,
                    .verbatim = put_verbatim,
                    .facts = put_facts,
                    .table = put_table};
}
