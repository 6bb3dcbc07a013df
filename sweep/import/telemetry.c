#include "import/telemetry.h"

#include "base/units.h"
#include "table/sheet.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool is_wanted(const char *name, const void *context) {
    const Names *wanted = context;
    for (size_t i = 0; i < wanted->count; i++)
        if (strcasecmp(name, wanted->items[i]) == 0)
            return true;
    return strcasecmp(name, "n") == 0;
}

typedef struct {
    Pool *pool;
    const Names *wanted;
    const Sheet *sheet;
    Telemetry *telemetry;
    size_t n_column;
    size_t *columns;               /* in the sheet, of each of the telemetry's */
    bool *has_numbers;             /* indexed likewise */
    bool is_settled[MOST_COLUMNS]; /* a column of the sheet is wanted, or has shown what it holds */
} Log;

static bool starts_with_number(const char *cell) {
    return number_scan(cell, DECIMAL_EITHER, &(Number){0});
}

static bool read_cell(Log *log, size_t index, double *value, Error *error) {
    const Sheet *sheet = log->sheet;
    const char *cell = sheet->cells[log->columns[index]];
    const char **word = &log->telemetry->words[index];
    *value = NAN;
    if (number_is_missing(cell))
        return true;
    if (!*word && (log->has_numbers[index] || starts_with_number(cell))) {
        log->has_numbers[index] = true;
        return sheet_number(sheet, log->columns[index], value, error);
    }
    if (!*word)
        *word = text_printable(log->pool, cell, strlen(cell));
    return strcasecmp(cell, *word) == 0 ||
           sheet_reject(sheet, log->columns[index],
                        pool_format(log->pool, "'%.80s' as above; to choose one, set %s in [production]",
                                    *word, log->telemetry->columns.items[index]),
                        error);
}

static void find_unused(Log *log) {
    const Sheet *sheet = log->sheet;
    for (size_t i = 0; i < sheet->header.count; i++) {
        if (log->is_settled[i] || number_is_missing(sheet->cells[i]))
            continue;
        log->is_settled[i] = true;
        Number number;
        if (*sheet->header.items[i] && number_scan(sheet->cells[i], DECIMAL_EITHER, &number) &&
            !isnan(number_with_suffix(&number)))
            names_add(log->pool, &log->telemetry->unused, sheet->header.items[i]);
    }
}

/* An idle moment, with n empty or 0, says nothing about growth. */
static bool add_row(Log *log, Error *error) {
    Pool *pool = log->pool;
    const Sheet *sheet = log->sheet;
    Telemetry *telemetry = log->telemetry;
    double n;
    if (!sheet_scale(sheet, log->n_column, &n, error))
        return false;
    if (isnan(n) || n == 0)
        return true;
    const size_t row = telemetry->rows;
    if ((row + 1) * (telemetry->columns.count + 1) > MOST_IMPORTED_SAMPLES)
        return fail_at(error, sheet->source->path, sheet->line, "more values than the limit of %s",
                       units_count(MOST_IMPORTED_SAMPLES).text);
    *POOL_APPEND(pool, telemetry->n, telemetry->rows) = n;
    for (size_t i = 0; i < telemetry->columns.count; i++) {
        telemetry->values[i] = pool_grow(pool, telemetry->values[i], row, sizeof(double));
        if (!read_cell(log, i, &telemetry->values[i][row], error))
            return false;
    }
    find_unused(log);
    return true;
}

static bool read_rows(void *context, Sheet *sheet, Error *error) {
    Log *log = context;
    Pool *pool = log->pool;
    const Names *wanted = log->wanted;
    Telemetry *telemetry = log->telemetry;
    log->sheet = sheet;
    if (!sheet_require(sheet, "n", &log->n_column, error))
        return false;
    log->is_settled[log->n_column] = true;
    for (size_t i = 0; i < wanted->count; i++) {
        size_t column;
        if (!sheet_find(sheet, wanted->items[i], &column, error))
            return false;
        if (column == NOT_FOUND)
            continue;
        log->columns[names_add(pool, &telemetry->columns, wanted->items[i])] = column;
        log->is_settled[column] = true;
    }
    telemetry->words = pool_alloc(pool, telemetry->columns.count, sizeof *telemetry->words);
    telemetry->values = pool_alloc(pool, telemetry->columns.count, sizeof *telemetry->values);
    while (sheet_next_data(sheet, error))
        if (!add_row(log, error))
            return false;
    return sheet->has_failed || telemetry->rows > 0 ||
           fail_at(error, sheet->source->path, sheet->header_line, "found no row with an n above zero");
}

static bool take_source(void *context, Source *source, Error *error) {
    const Log *log = context;
    const SheetRules rules = {.is_known = is_wanted,
                              .context = log->wanted,
                              .decimal_advice = "save the log without thousands separators, with a decimal "
                                                "point, and with commas between the cells"};
    return sheet_read(source, rules, read_rows, context, error);
}

bool telemetry_read(Pool *pool, const char *path, const Names *wanted, Telemetry *telemetry, Error *error) {
    *telemetry = (Telemetry){0};
    Log log = {pool, wanted, .telemetry = telemetry,
               .columns = pool_alloc(pool, wanted->count, sizeof *log.columns),
               .has_numbers = pool_alloc(pool, wanted->count, sizeof *log.has_numbers)};
    return source_read(path, take_source, &log, error);
}
