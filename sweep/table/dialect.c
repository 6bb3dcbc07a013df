#include "table/dialect.h"

#include <string.h>

typedef void CellVisitor(void *cell, size_t length, void *context);

static void visit_cells(const char *text, size_t length, unsigned char separator, CellVisitor *visit,
                        void *context) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 4096);
    csv_parse(&parser, text, length, visit, NULL, context);
    csv_fini(&parser, visit, NULL, context);
    csv_free(&parser);
}

const char *dialect_column_name(const char *cell, size_t column) {
    return column == 0 && cell[0] == '#' ? cell + strspn(cell, "# ") : cell;
}

typedef struct {
    const SheetRules *rules;
    size_t cells;
    size_t known;
    size_t words;
    size_t numbers;
} Likeness;

static void weigh_name(void *cell, size_t length, void *context) {
    Likeness *likeness = context;
    const char *name = dialect_column_name(cell, likeness->cells++);
    Number number;
    if (length == 0 || likeness->cells > MOST_COLUMNS)
        return;
    if (number_scan(name, DECIMAL_EITHER, &number))
        likeness->numbers++;
    else if (likeness->rules->is_known(name, likeness->rules->context))
        likeness->known++;
    else
        likeness->words++;
}

/* Several names and no numbers make a header: the more that are known the better, and then the wider. Other
 * lines count only when there is no such line. */
static size_t header_score(const char *line, size_t length, unsigned char separator,
                           const SheetRules *rules) {
    Likeness likeness = {.rules = rules};
    visit_cells(line, length, separator, weigh_name, &likeness);
    const size_t names = likeness.known + likeness.words;
    if (likeness.numbers > 0)
        return likeness.known >= 2 ? 3 : 0;
    if (names < 2)
        return names + likeness.known;
    return likeness.known * 2 * MOST_COLUMNS + 2 + names;
}

Dialect dialect_find_header(const char *text, const SheetRules *rules) {
    Dialect best = {.separator = ','};
    size_t best_score = 0;
    const char *line = text;
    for (size_t above = 0; *line && above <= MOST_LINES_ABOVE_HEADER; above++) {
        const size_t length = strcspn(line, "\r\n");
        for (const unsigned char *separator = (const unsigned char *)",;\t|"; *separator; separator++) {
            if (*separator != ',' && !memchr(line, *separator, length))
                continue;
            const size_t score = header_score(line, length, *separator, rules);
            if (score > best_score) {
                best_score = score;
                best = (Dialect){(size_t)(line - text), above, *separator};
            }
        }
        line += length + dialect_line_end(line + length);
    }
    return best;
}

static void note_mark(void *cell, size_t length, void *context) {
    bool *is_shown = context;
    Number number;
    /* A unit may follow the number, but not more digits, as in a date. */
    if (length > 0 && number_scan(cell, DECIMAL_UNKNOWN, &number) && !strpbrk(number.rest, "0123456789"))
        is_shown[number.shown] = true;
}

DecimalMark dialect_find_decimal(const char *text, unsigned char separator) {
    bool is_shown[DECIMAL_COMMA + 1] = {false};
    size_t length = strnlen(text, LONGEST_RECORD);
    while (text[length] && length > 0 && !dialect_line_end(text + length))
        length--;
    visit_cells(text, length, separator, note_mark, is_shown);
    if (is_shown[DECIMAL_POINT] != is_shown[DECIMAL_COMMA])
        return is_shown[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_COMMA;
    /* Semicolons are what spreadsheets write where the comma is the decimal mark. */
    return separator == ';' || is_shown[DECIMAL_COMMA] ? DECIMAL_UNKNOWN : DECIMAL_POINT_IF_PRESENT;
}
