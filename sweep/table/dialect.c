#include "table/dialect.h"

#include <ctype.h>
#include <string.h>

size_t dialect_close_up(char *line, size_t length, unsigned char separator, bool is_header) {
    size_t kept = 0, blanks = 0;
    bool is_quoted = false, is_bracketed = false;
    for (size_t i = is_header ? strspn(line, "# \t") : 0; i < length; i++) {
        const char next = line[i];
        if (!is_quoted && (next == ' ' || next == '\t')) {
            blanks += next == ' ' ? 1 : 2;
            continue;
        }
        if (next == '#' && !is_header && !is_quoted && (kept == 0 || (blanks > 0 && line[i + 1] == ' ')))
            break;
        is_bracketed |= is_header && (next == '(' || next == '[');
        if (blanks > 0 && kept > 0)
            line[kept++] = is_bracketed || (separator == WIDE_BLANKS && blanks == 1) ? ' ' : '\t';
        line[kept++] = next;
        blanks = 0;
        is_quoted ^= next == '"';
        is_bracketed &= next != ')' && next != ']';
    }
    return kept;
}

typedef void CellVisitor(void *cell, size_t length, void *context);

static void visit_cells(const char *line, unsigned char separator, bool is_header, CellVisitor *visit,
                        void *context) {
    Pool scratch = {0};
    size_t length = strcspn(line, "\r\n");
    if (dialect_is_blank(separator)) {
        char *copy = pool_copy_n(&scratch, line, length);
        length = dialect_close_up(copy, length, separator, is_header);
        line = copy;
    }
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, dialect_is_blank(separator) ? '\t' : separator);
    csv_set_blk_size(&parser, 512);
    csv_parse(&parser, line, length, visit, NULL, context);
    csv_fini(&parser, visit, NULL, context);
    csv_free(&parser);
    pool_free(&scratch);
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + dialect_line_end(line);
}

/* The first line from here that is neither empty nor a comment, or else the end. */
static const char *first_row(const char *line) {
    while (*line && strchr("#\r\n", line[strspn(line, " \t")]))
        line = next_line(line);
    return line;
}

const char *dialect_column_name(const char *cell, size_t column) {
    return column == 0 && cell[0] == '#' ? cell + strspn(cell, "# ") : cell;
}

/* What a line holds, if it is split in some way. */
typedef struct {
    const SheetRules *rules;
    size_t cells;
    size_t known;
    size_t words;
    size_t numbers; /* a unit may follow each */
} Likeness;

static void weigh_cell(void *cell, size_t length, void *context) {
    Likeness *likeness = context;
    const char *name = dialect_column_name(cell, likeness->cells++);
    Number number;
    if (length == 0 || likeness->cells > MOST_COLUMNS)
        return;
    if (number_scan(name, DECIMAL_EITHER, &number) && !isdigit((unsigned char)*number.rest) &&
        !ispunct((unsigned char)*number.rest))
        likeness->numbers++;
    else if (likeness->rules->is_known(name, likeness->rules->context))
        likeness->known++;
    else
        likeness->words++;
}

static Likeness weigh(const char *line, unsigned char separator, bool is_header, const SheetRules *rules) {
    Likeness likeness = {.rules = rules};
    visit_cells(line, separator, is_header, weigh_cell, &likeness);
    return likeness;
}

/* Several names and no numbers make a header: the more that are known the better, and then the wider. Other
 * lines count only when there is no such line. */
static size_t header_score(Likeness line) {
    const size_t names = line.known + line.words;
    if (line.numbers > 0)
        return line.known >= 2 && !(line.numbers >= 2 && line.rules->may_lack_header) ? 3 : 0;
    if (names < 2)
        return names + line.known;
    return line.known * 2 * MOST_COLUMNS + 2 + names;
}

/* The likeliest header among the lines that start before `end`. Blanks split any prose into words, so where
 * they may be the separator, only a line with `cells` cells will do; otherwise that is 0. */
static Dialect best_header(const char *text, const char *end, size_t cells, const SheetRules *rules) {
    Dialect best = {0};
    size_t best_score = 0;
    const char *line = text;
    for (size_t above = 0; line < end && above <= MOST_LINES_ABOVE_HEADER; above++, line = next_line(line)) {
        for (const char *mark = cells > 0 ? " \v,;\t|" : ",;\t|"; *mark; mark++) {
            const unsigned char separator = (unsigned char)*mark;
            if (!strchr(", \v", *mark) && !memchr(line, *mark, strcspn(line, "\r\n")))
                continue;
            const Likeness likeness = weigh(line, separator, true, rules);
            const size_t score =
                cells == 0 || (likeness.cells == cells && likeness.known + likeness.words > 1)
                    ? header_score(likeness)
                    : 0;
            if (score > best_score || (cells > 0 && score > 0 && score == best_score)) {
                best_score = score;
                best = (Dialect){(size_t)(line - text), above, separator, separator};
            }
        }
    }
    return best;
}

static bool heads_its_rows(const char *line, unsigned char separator, const SheetRules *rules) {
    const Likeness header = weigh(line, separator, true, rules);
    const Likeness row = weigh(first_row(next_line(line)), separator, false, rules);
    if (header.known > 0)
        return header.cells > 1 && row.cells > 1;
    return header.words > 1 && row.cells == header.cells && row.numbers > 0;
}

/* Tabs that only line the cells up are blanks, and their number varies from row to row. */
static bool has_even_rows(const char *line, size_t cells, const SheetRules *rules) {
    for (size_t i = 0; *line && i < MOST_LINES_ABOVE_HEADER; i++, line = first_row(next_line(line))) {
        if (weigh(line, '\t', false, rules).cells != cells &&
            weigh(line, ANY_BLANKS, false, rules).numbers >= 2)
            return false;
    }
    return true;
}

/* A scale and a time make two numbers. A title may have as many, but not in two lines of one width. */
static size_t width_of_rows(const char *line, unsigned char separator, const SheetRules *rules) {
    const char *below = first_row(next_line(line));
    const Likeness row = weigh(line, separator, false, rules), next = weigh(below, separator, false, rules);
    const bool is_row =
        row.words + row.known == 0 || !*below || (next.cells == row.cells && next.numbers > 0);
    return row.numbers >= 2 && is_row ? row.cells : 0;
}

static bool starts_with_digit(const char *line) {
    return isdigit((unsigned char)line[strspn(line, " \t")]);
}

/* Without a header, the rows start with the first line that could be one: a failed run is no title. */
static Dialect start_of_rows(const char *text, size_t cells, unsigned char separator,
                             const SheetRules *rules) {
    Dialect dialect = {.header_separator = NO_HEADER, .separator = separator};
    const char *line = text;
    for (;; line = next_line(line), dialect.lines_above++) {
        const Likeness row = weigh(line, separator, false, rules);
        if (line == first_row(line) && row.numbers > 0 && (row.cells == cells || starts_with_digit(line)))
            break;
    }
    /* Beside n, numbers can be names. */
    if (!rules->may_lack_header && !starts_with_digit(line) && weigh(line, separator, true, rules).known > 0)
        dialect.header_separator = separator;
    dialect.offset = (size_t)(line - text);
    return dialect;
}

typedef struct {
    const char *line; /* the first that is surely a row */
    size_t cells;     /* 0 if none is */
    unsigned char separator;
} Rows;

static Rows find_rows(const char *text, const SheetRules *rules) {
    const char *line = first_row(text);
    for (size_t i = 0; *line && i <= MOST_LINES_ABOVE_HEADER + 1; i++, line = first_row(next_line(line))) {
        for (const unsigned char *separator = (const unsigned char *)";|\t ,"; *separator; separator++) {
            const size_t cells = width_of_rows(line, *separator, rules);
            if (cells > 0 && (*separator != '\t' || has_even_rows(line, cells, rules)))
                return (Rows){line, cells, *separator};
        }
    }
    return (Rows){.line = line};
}

Dialect dialect_find(const char *text, const SheetRules *rules) {
    const Rows rows = find_rows(text, rules);
    /* Numbers above a header are a preamble, unless they may be the table itself. */
    const Dialect marked =
        best_header(text, rules->may_lack_header ? rows.line : strchr(text, '\0'), 0, rules);
    if (marked.separator &&
        (rows.cells == 0 || heads_its_rows(text + marked.offset, marked.separator, rules)))
        return marked;
    if (rows.cells > 0) {
        Dialect headed = best_header(text, rows.line, rows.cells, rules);
        headed.separator = rows.separator;
        return headed.header_separator ? headed : start_of_rows(text, rows.cells, rows.separator, rules);
    }
    const Likeness first = weigh(first_row(text), ',', false, rules);
    return first.numbers > 0 ? start_of_rows(text, first.cells, ',', rules) : (Dialect){0, 0, ',', ','};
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
    /* The last line may be cut short. */
    for (const char *line = text; *line && next_line(line) - text <= LONGEST_RECORD; line = next_line(line))
        if (*line != '#')
            visit_cells(line, separator, false, note_mark, is_shown);
    if (is_shown[DECIMAL_POINT] != is_shown[DECIMAL_COMMA])
        return is_shown[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_COMMA;
    /* Semicolons are what spreadsheets write where the comma is the decimal mark. */
    return separator == ';' || is_shown[DECIMAL_COMMA] ? DECIMAL_UNKNOWN : DECIMAL_POINT_IF_PRESENT;
}
