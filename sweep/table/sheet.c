#include "table/sheet.h"

#include "base/units.h"
#include "table/dialect.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static void keep_cell(void *cell, size_t length, void *context) {
    Sheet *sheet = context;
    const size_t column = sheet->cell_count++;
    if (length > 0)
        sheet->width = column + 1;
    if (column >= MOST_COLUMNS)
        return;
    if (length == 0) {
        sheet->cells[column] = "";
        return;
    }
    sheet->cells[column] = memcpy(sheet->text + sheet->text_length, cell, length + 1);
    sheet->text_length += length + 1;
}

static void end_row(int terminator, void *context) {
    Sheet *sheet = context;
    sheet->is_row_over = true;
    sheet->is_unterminated = terminator == -1;
}

/* Blanks would split a remark into cells, so there any line without a digit is one. */
static bool is_comment(const Sheet *sheet, const char *line, size_t length) {
    if (sheet->header.count == 0)
        return false;
    if (text_after(line, "```"))
        return true;
    if (sheet->separator == ANY_BLANKS)
        return strcspn(line, "0123456789\r\n") >= length;
    return line[0] == '#' && (line[1] == ' ' || !memchr(line, sheet->separator, length));
}

/* After a power cut, a file can end in zeros where its last block was never written. */
static bool is_zeroed_tail(const Source *source, const char *at) {
    while (at < source->end && !*at)
        at++;
    return at == source->end && source->is_drained;
}

/* What libcsv would make of a line without quotes, several times sooner. */
static void split_plain_line(Sheet *sheet, char *line, char *end) {
    const int separator = csv_get_delim(&sheet->parser);
    for (char *cell = line, *stop; cell <= end; cell = stop + 1) {
        stop = memchr(cell, separator, (size_t)(end - cell));
        char *last = stop = stop ? stop : end;
        while (cell < last && (*cell == ' ' || *cell == '\t'))
            cell++;
        while (cell < last && (last[-1] == ' ' || last[-1] == '\t'))
            last--;
        *last = '\0';
        keep_cell(cell, (size_t)(last - cell), sheet);
    }
}

/* libcsv knows no line numbers, so it is given one line at a time. Every line end reaches it as LF. */
static bool feed_line(Sheet *sheet, size_t *fed, Error *error) {
    Source *source = sheet->source;
    char *line = source->at;
    size_t length = strcspn(line, "\r\n");
    const size_t ending = dialect_line_end(line + length);
    if (*fed + length >= LONGEST_RECORD)
        return fail_at(error, source->path, sheet->line,
                       "this row is longer than the limit of %s; is a closing quote missing?",
                       units_bytes(LONGEST_RECORD).text);
    if (ending == 0 && line + length < source->end) {
        if (!sheet->rules.may_be_torn || !is_zeroed_tail(source, line + length))
            return fail_at(error, source->path, source->line, "found a NUL byte, expected UTF-8 text");
        source->end = line + length;
    }
    source->at += length + ending;
    source->line++;
    if (dialect_is_blank(sheet->separator))
        length = dialect_close_up(line, length, sheet->separator,
                                  sheet->header.count == 0 && !sheet->lacks_header);
    if (*fed == 0 && (length == 0 || is_comment(sheet, line, length)))
        return true;
    if (*fed == 0 && !memchr(line, '"', length)) {
        split_plain_line(sheet, line, line + length);
        end_row(ending > 0 ? '\n' : -1, sheet);
        return true;
    }
    const size_t size = length + (ending > 0);
    if (ending > 0)
        line[length] = '\n';
    *fed += size;
    return csv_parse(&sheet->parser, line, size, keep_cell, end_row, sheet) == size ||
           fail_at(
               error, source->path, source->line - 1,
               "found a quote in the middle of a cell; put the cell in quotes and double those inside it");
}

/* Leaves is_row_over false at the end of the file. */
static bool read_row(Sheet *sheet, Error *error) {
    Source *source = sheet->source;
    sheet->text_length = sheet->width = sheet->cell_count = 0;
    sheet->is_row_over = false;
    for (size_t fed = 0; !sheet->is_row_over;) {
        if (fed == 0)
            sheet->line = source->line;
        if (!source_fill(source, error))
            return false;
        if (source->at == source->end)
            return csv_fini(&sheet->parser, keep_cell, end_row, sheet) == 0 || sheet->rules.may_be_torn ||
                   fail_at(error, source->path, sheet->line, "a quote opens in this row and never closes");
        if (!feed_line(sheet, &fed, error))
            return false;
    }
    return true;
}

static bool repeats_header(const Sheet *sheet) {
    for (size_t i = sheet->header.count; i-- > 0;)
        if (strcmp(dialect_column_name(sheet->cells[i], i), sheet->header.items[i]) != 0)
            return false;
    return true;
}

/* As Markdown has below its header. */
static bool is_rule(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->width && i < MOST_COLUMNS; i++) {
        const char *cell = sheet->cells[i];
        if (*cell && (!strchr("-:", *cell) || cell[strspn(cell, "-:+")]))
            return false;
    }
    return true;
}

/* Empty cells beyond the header's are harmless, unless a comma within a number may have pushed them there. */
static bool may_have_split_number(Sheet *sheet) {
    if (sheet->cell_count <= sheet->header_cell_count || sheet->separator != ',' ||
        sheet->header_cell_count < 3)
        return false;
    for (size_t i = 1; i < sheet->width; i++) {
        const char *left = sheet->cells[i - 1], *right = sheet->cells[i];
        const size_t before = strspn(left, "0123456789"), after = strspn(right, "0123456789");
        if (before > 0 && !left[before] && after > 0 && (!right[after] || (before <= 3 && after == 3)))
            return true;
    }
    return false;
}

static bool reject_width(Sheet *sheet, Error *error) {
    sheet->has_failed = true;
    return fail_at(
        error, sheet->source->path, sheet->line, "found %zu cells, but the %s on line %zu has %zu; %s",
        sheet->width > sheet->header.count ? sheet->width : sheet->cell_count,
        sheet->lacks_header ? "row" : "header", sheet->header_line, sheet->header.count,
        sheet->cell_count < sheet->header.count
            ? "write NA for a missing value"
            : "a cell that holds the separator, such as a number with a comma or a space, needs quotes");
}

bool sheet_next(Sheet *sheet, Error *error) {
    do {
        sheet->has_failed = !sheet->is_row_waiting && !read_row(sheet, error);
        sheet->is_row_waiting = false;
        if (sheet->has_failed || !sheet->is_row_over)
            return false;
        for (size_t i = sheet->cell_count; i < sheet->header.count; i++)
            sheet->cells[i] = "";
    } while (sheet->width == 0 || repeats_header(sheet) || is_rule(sheet));
    sheet->totals += words_alike(sheet->cells[0], "total", strlen("total"));
    return !(sheet->width > sheet->header.count || may_have_split_number(sheet)) ||
           reject_width(sheet, error);
}

static bool fail_for_want_of_header(const Sheet *sheet, Error *error) {
    return fail_at(error, sheet->source->path, sheet->line,
                   "found numbers, expected a header with a name for each of the %zu columns; add one%s",
                   sheet->cell_count, sheet->rules.header_advice ? sheet->rules.header_advice : "");
}

static bool keep_header(Sheet *sheet, Pool *pool, Error *error) {
    const char *path = sheet->source->path;
    if (sheet->width == 0)
        return fail_at(error, path, 0, "found no table, expected a header and rows below it");
    const size_t count = sheet->lacks_header ? sheet->cell_count : sheet->width;
    if (count > MOST_COLUMNS)
        return fail_at(error, path, sheet->line, "found %zu columns, more than the limit of %d", count,
                       MOST_COLUMNS);
    if (sheet->lacks_header && !sheet->rules.may_lack_header)
        return fail_for_want_of_header(sheet, error);
    sheet->header_line = sheet->line;
    sheet->header_cell_count = sheet->cell_count;
    for (size_t i = 0; i < count; i++) {
        const char *name = sheet->lacks_header ? pool_format(pool, "column %zu", i + 1)
                                               : dialect_column_name(sheet->cells[i], i);
        if (text_printable_length(name, strlen(name)) < strlen(name))
            return fail_at(error, path, sheet->line,
                           "the name of column %zu is not UTF-8 text; save the file as UTF-8", i + 1);
        names_append(pool, &sheet->header, text_trim(pool, name, strlen(name)));
    }
    return true;
}

static void set_separator(Sheet *sheet, unsigned char separator) {
    sheet->separator = separator;
    csv_set_delim(&sheet->parser, dialect_is_blank(separator) ? '\t' : separator);
}

static bool open_sheet(Sheet *sheet, Pool *pool, Source *source, SheetRules rules, Error *error) {
    *sheet = (Sheet){.source = source, .rules = rules, .decimal = rules.decimal};
    sheet->cells = pool_alloc(pool, MOST_COLUMNS, sizeof *sheet->cells);
    sheet->text = pool_alloc(pool, LONGEST_RECORD + 1, 1);
    const Dialect dialect = dialect_find(source->at, &rules);
    source->at += dialect.offset;
    source->line += dialect.lines_above;
    if (sheet->decimal == DECIMAL_UNKNOWN)
        sheet->decimal = dialect_find_decimal(source->at, dialect.separator);
    sheet->lacks_header = sheet->is_row_waiting = dialect.header_separator == NO_HEADER;
    csv_init(&sheet->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    csv_set_blk_size(&sheet->parser, 4096);
    set_separator(sheet, sheet->lacks_header ? dialect.separator : dialect.header_separator);
    if (!read_row(sheet, error) || !keep_header(sheet, pool, error))
        return false;
    set_separator(sheet, dialect.separator);
    return true;
}

bool sheet_read(Source *source, SheetRules rules, SheetTaker *take, void *context, Error *error) {
    Pool pool = {0};
    Sheet sheet;
    const bool is_read =
        open_sheet(&sheet, &pool, source, rules, error) && take(context, &sheet, error) && !sheet.has_failed;
    csv_free(&sheet.parser);
    pool_free(&pool);
    return is_read;
}

static size_t count_matches(const Names *header, const char *name, bool is_exact, size_t *column) {
    size_t matches = 0;
    for (size_t i = 0; i < header->count; i++) {
        if (is_exact ? strcmp(header->items[i], name) == 0
                     : words_alike(header->items[i], name, strlen(name))) {
            *column = i;
            matches++;
        }
    }
    return matches;
}

bool sheet_find(const Sheet *sheet, const char *name, size_t *column, Error *error) {
    *column = NOT_FOUND;
    size_t matches = count_matches(&sheet->header, name, true, column);
    if (matches == 0)
        matches = count_matches(&sheet->header, name, false, column);
    return matches <= 1 || fail_at(error, sheet->source->path, sheet->header_line,
                                   "found %zu columns named '%.80s', expected one", matches, name);
}

bool sheet_has(const Sheet *sheet, const char *name) {
    size_t column;
    return count_matches(&sheet->header, name, false, &column) > 0;
}

static bool is_last_row(const Sheet *sheet) {
    const Source *source = sheet->source;
    return source->is_drained && source->at + strspn(source->at, " \t\r\n,;") == source->end;
}

static bool is_remark(const Sheet *sheet) {
    const char *first = sheet->cells[0];
    if (sheet->totals == 1 && strcasecmp(first, "total") == 0 && is_last_row(sheet))
        return strcasecmp(sheet->header.items[0], "system") != 0 && sheet->line > sheet->header_line + 1;
    return sheet->width == 1 && (isalpha((unsigned char)*first) || *first == '(') && strchr(first, ' ');
}

bool sheet_next_data(Sheet *sheet, Error *error) {
    /* Nothing would show which cell a short row lacks. */
    const bool may_shift = sheet->lacks_header || sheet->separator == ANY_BLANKS;
    while (sheet_next(sheet, error))
        if (!is_remark(sheet))
            return sheet->cell_count >= sheet->header.count || !may_shift || reject_width(sheet, error);
    return false;
}

bool sheet_require(const Sheet *sheet, const char *name, size_t *column, Error *error) {
    if (!sheet_find(sheet, name, column, error))
        return false;
    if (*column != NOT_FOUND)
        return true;
    Pool scratch = {0};
    error_set(error, STATUS_BAD_INPUT, "found no column '%.80s' among: %.1000s", name,
              names_join(&scratch, &sheet->header, ", "));
    error_locate(error, sheet->source->path, sheet->header_line);
    pool_free(&scratch);
    return false;
}

bool sheet_reject(const Sheet *sheet, size_t column, const char *expected, Error *error) {
    Pool scratch = {0};
    const char *cell = sheet->cells[column];
    error_set(error, STATUS_BAD_INPUT, "found '%s' in the column '%.80s', expected %s",
              text_printable(&scratch, cell, strnlen(cell, 80)), sheet->header.items[column], expected);
    pool_free(&scratch);
    return sheet_locate(sheet, error);
}

bool sheet_scan(const Sheet *sheet, size_t column, const char *expected, Number *number, Error *error) {
    if (!number_scan(sheet->cells[column], sheet->decimal, number))
        return sheet_reject(sheet, column, expected, error);
    return !number->is_ambiguous ||
           fail_at(error, sheet->source->path, sheet->line,
                   "'%.40s' in the column '%.80s' could be a fraction or thousands; %s", sheet->cells[column],
                   sheet->header.items[column], sheet->rules.decimal_advice);
}

bool sheet_number(const Sheet *sheet, size_t column, double *value, Error *error) {
    *value = NAN;
    if (number_is_missing(sheet_cell(sheet, column)))
        return true;
    Number number;
    if (!sheet_scan(sheet, column, "a number", &number, error))
        return false;
    *value = number_with_suffix(&number);
    return !isnan(*value) || sheet_reject(sheet, column, "a number", error);
}

bool sheet_scale(const Sheet *sheet, size_t column, double *n, Error *error) {
    return sheet_number(sheet, column, n, error) &&
           (!(*n < 0 || *n > LARGEST_SCALE) || sheet_reject(sheet, column, "a scale from 0 to 1e15", error));
}

bool sheet_value(const Sheet *sheet, size_t column, const char **text, double *number, Error *error) {
    const char *cell = sheet->cells[column];
    Number scanned = {0};
    *text = number_is_missing(cell) ? NULL : cell;
    *number = *text && number_scan(cell, sheet->decimal, &scanned) ? number_with_suffix(&scanned) : NAN;
    return isnan(*number) || !scanned.is_ambiguous || sheet_scan(sheet, column, "a number", &scanned, error);
}
