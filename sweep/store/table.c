#include "store/table.h"

#include "base/units.h"
#include "store/dialect.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static void keep_cell(void *cell, size_t length, void *context) {
    Table *table = context;
    const size_t column = table->cell_count++;
    if (length > 0)
        table->width = column + 1;
    if (column >= MOST_COLUMNS)
        return;
    if (length == 0) {
        table->cells[column] = "";
        return;
    }
    table->cells[column] = memcpy(table->text + table->text_length, cell, length + 1);
    table->text_length += length + 1;
}

static void end_row(int terminator, void *context) {
    Table *table = context;
    table->is_row_over = true;
    table->is_unterminated = terminator == -1;
}

static bool is_comment(Table *table, const char *line, size_t length) {
    return table->header.count > 0 && line[0] == '#' &&
           (line[1] == ' ' || !memchr(line, csv_get_delim(&table->parser), length));
}

/* After a power cut, a file can end in zeros where its last block was never written. */
static bool is_zeroed_tail(const Source *source, const char *at) {
    while (at < source->end && !*at)
        at++;
    return at == source->end && source->is_drained;
}

/* libcsv knows no line numbers, so it is given one line at a time. Every line end reaches it as LF. */
static bool feed_line(Table *table, size_t *fed, Error *error) {
    Source *source = table->source;
    char *line = source->at;
    const size_t length = strcspn(line, "\r\n");
    const size_t ending = dialect_line_end(line + length);
    if (*fed + length >= LONGEST_RECORD)
        return fail_at(error, source->path, table->line,
                       "this row is longer than the limit of %s; is a closing quote missing?",
                       units_bytes(LONGEST_RECORD).text);
    if (ending == 0 && line + length < source->end) {
        if (!table->rules.may_be_torn || !is_zeroed_tail(source, line + length))
            return fail_at(error, source->path, source->line, "found a NUL byte, expected UTF-8 text");
        source->end = line + length;
    }
    source->at += length + ending;
    source->line++;
    if (*fed == 0 && (length == 0 || is_comment(table, line, length)))
        return true;
    const size_t size = length + (ending > 0);
    if (ending > 0)
        line[length] = '\n';
    *fed += size;
    return csv_parse(&table->parser, line, size, keep_cell, end_row, table) == size ||
           fail_at(
               error, source->path, source->line - 1,
               "found a quote in the middle of a cell; put the cell in quotes and double those inside it");
}

/* Leaves is_row_over false at the end of the file. */
static bool read_row(Table *table, Error *error) {
    Source *source = table->source;
    table->text_length = table->width = table->cell_count = 0;
    table->is_row_over = false;
    for (size_t fed = 0; !table->is_row_over;) {
        if (fed == 0)
            table->line = source->line;
        if (!source_fill(source, error))
            return false;
        if (source->at == source->end)
            return csv_fini(&table->parser, keep_cell, end_row, table) == 0 || table->rules.may_be_torn ||
                   fail_at(error, source->path, table->line, "a quote opens in this row and never closes");
        if (!feed_line(table, &fed, error))
            return false;
    }
    return true;
}

static bool repeats_header(const Table *table) {
    for (size_t i = table->header.count; i-- > 0;)
        if (strcmp(dialect_column_name(table->cells[i], i), table->header.items[i]) != 0)
            return false;
    return true;
}

bool table_next(Table *table, Error *error) {
    do {
        table->has_failed = !read_row(table, error);
        if (table->has_failed || !table->is_row_over)
            return false;
        for (size_t i = table->cell_count; i < table->header.count; i++)
            table->cells[i] = "";
    } while (table->width == 0 || repeats_header(table));
    table->has_failed = table->width > table->header.count;
    return !table->has_failed ||
           fail_at(error, table->source->path, table->line,
                   "found %zu cells, but the header on line %zu has %zu; a cell that holds the separator, "
                   "such as a number with a comma, needs quotes",
                   table->width, table->header_line, table->header.count);
}

static bool keep_header(Table *table, Pool *pool, Error *error) {
    const char *path = table->source->path;
    if (table->width == 0)
        return fail_at(error, path, 0, "found no table, expected a header and rows below it");
    if (table->width > MOST_COLUMNS)
        return fail_at(error, path, table->line, "found %zu columns, more than the limit of %d", table->width,
                       MOST_COLUMNS);
    table->header_line = table->line;
    for (size_t i = 0; i < table->width; i++) {
        const char *name = dialect_column_name(table->cells[i], i);
        if (strcmp(text_printable(pool, name, strlen(name)), name) != 0)
            return fail_at(error, path, table->line,
                           "the name of column %zu is not UTF-8 text; save the file as UTF-8", i + 1);
        *POOL_APPEND(pool, table->header.items, table->header.count) = text_trim(pool, name, strlen(name));
    }
    return true;
}

bool table_open(Table *table, Pool *pool, Source *source, TableRules rules, Error *error) {
    *table = (Table){.source = source, .rules = rules, .decimal = rules.decimal};
    table->cells = pool_alloc(pool, MOST_COLUMNS, sizeof *table->cells);
    table->text = pool_alloc(pool, LONGEST_RECORD + 1, 1);
    const Dialect dialect = dialect_find_header(source->at, &rules);
    source->at += dialect.offset;
    source->line += dialect.lines_above;
    csv_init(&table->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    csv_set_delim(&table->parser, dialect.separator);
    csv_set_blk_size(&table->parser, 4096);
    if (!read_row(table, error) || !keep_header(table, pool, error))
        return false;
    if (table->decimal == DECIMAL_UNKNOWN)
        table->decimal = dialect_find_decimal(source->at, dialect.separator);
    return true;
}

void table_close(Table *table) {
    csv_free(&table->parser);
}

static size_t count_matches(const Names *header, const char *name, int (*compare)(const char *, const char *),
                            size_t *column) {
    size_t matches = 0;
    for (size_t i = 0; i < header->count; i++) {
        if (compare(header->items[i], name) == 0) {
            *column = i;
            matches++;
        }
    }
    return matches;
}

bool table_find(const Table *table, const char *name, size_t *column, Error *error) {
    *column = NOT_FOUND;
    size_t matches = count_matches(&table->header, name, strcmp, column);
    if (matches == 0)
        matches = count_matches(&table->header, name, strcasecmp, column);
    return matches <= 1 || fail_at(error, table->source->path, table->header_line,
                                   "found %zu columns named '%.80s', expected one", matches, name);
}

bool table_require(const Table *table, const char *name, size_t *column, Error *error) {
    if (!table_find(table, name, column, error))
        return false;
    if (*column != NOT_FOUND)
        return true;
    Pool scratch = {0};
    error_set(error, STATUS_BAD_INPUT, "found no column '%.80s' among: %.1000s", name,
              names_join(&scratch, &table->header, ", "));
    error_locate(error, table->source->path, table->header_line);
    pool_free(&scratch);
    return false;
}

bool table_reject(const Table *table, size_t column, const char *expected, Error *error) {
    Pool scratch = {0};
    const char *cell = table->cells[column];
    error_set(error, STATUS_BAD_INPUT, "found '%s' in the column '%.80s', expected %s",
              text_printable(&scratch, cell, strnlen(cell, 80)), table->header.items[column], expected);
    error_locate(error, table->source->path, table->line);
    pool_free(&scratch);
    return false;
}

bool table_scan(const Table *table, size_t column, const char *expected, Number *number, Error *error) {
    if (!number_scan(table->cells[column], table->decimal, number))
        return table_reject(table, column, expected, error);
    return !number->is_ambiguous ||
           fail_at(error, table->source->path, table->line,
                   "'%.40s' in the column '%.80s' could be a fraction or thousands; %s", table->cells[column],
                   table->header.items[column], table->rules.decimal_advice);
}

bool table_number(const Table *table, size_t column, double *value, Error *error) {
    *value = NAN;
    if (number_is_missing(table_cell(table, column)))
        return true;
    Number number;
    if (!table_scan(table, column, "a number", &number, error))
        return false;
    const char suffix = *number.rest;
    if (suffix && (number.rest[1] || !strchr("kKMG", suffix)))
        return table_reject(table, column, "a number", error);
    *value = suffix ? number_shifted(&number, suffix == 'G' ? 9 : suffix == 'M' ? 6 : 3) : number.value;
    return isfinite(*value) || table_reject(table, column, "a number", error);
}
