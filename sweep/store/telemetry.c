#include "store/telemetry.h"

#include "base/units.h"
#include "store/sheet.h"

#include <math.h>
#include <strings.h>

static bool is_wanted(const char *name, const void *context) {
    const Names *wanted = context;
    for (size_t i = 0; i < wanted->count; i++)
        if (strcasecmp(name, wanted->items[i]) == 0)
            return true;
    return strcasecmp(name, "n") == 0;
}

/* An idle moment, with n empty or 0, says nothing about growth. */
static bool add_row(Pool *pool, const Sheet *sheet, size_t n_column, const size_t *columns,
                    Telemetry *telemetry, Error *error) {
    double n;
    if (!sheet_number(sheet, n_column, &n, error))
        return false;
    if (n < 0 || n > LARGEST_SCALE)
        return sheet_reject(sheet, n_column, "a scale from 0 to 1e15", error);
    if (isnan(n) || n == 0)
        return true;
    const size_t row = telemetry->rows;
    if ((row + 1) * (telemetry->columns.count + 1) > MOST_IMPORTED_SAMPLES)
        return fail_at(error, sheet->source->path, sheet->line, "more values than the limit of %s",
                       units_count(MOST_IMPORTED_SAMPLES).text);
    *POOL_APPEND(pool, telemetry->n, telemetry->rows) = n;
    for (size_t i = 0; i < telemetry->columns.count; i++) {
        telemetry->values[i] = pool_grow(pool, telemetry->values[i], row, sizeof(double));
        if (!sheet_number(sheet, columns[i], &telemetry->values[i][row], error))
            return false;
    }
    return true;
}

static bool read_rows(Pool *pool, Sheet *sheet, const Names *wanted, Telemetry *telemetry, Error *error) {
    size_t n_column;
    if (!sheet_require(sheet, "n", &n_column, error))
        return false;
    size_t *columns = pool_alloc(pool, wanted->count, sizeof *columns);
    for (size_t i = 0; i < wanted->count; i++) {
        size_t column;
        if (!sheet_find(sheet, wanted->items[i], &column, error))
            return false;
        if (column != NOT_FOUND)
            columns[names_add(pool, &telemetry->columns, wanted->items[i])] = column;
    }
    telemetry->values = pool_alloc(pool, telemetry->columns.count, sizeof *telemetry->values);
    while (sheet_next(sheet, error))
        if (!sheet_is_remark(sheet) && !add_row(pool, sheet, n_column, columns, telemetry, error))
            return false;
    if (sheet->has_failed)
        return false;
    return telemetry->rows > 0 ||
           fail_at(error, sheet->source->path, sheet->header_line, "found no row with an n above zero");
}

bool telemetry_read(Pool *pool, const char *path, const Names *wanted, Telemetry *telemetry, Error *error) {
    *telemetry = (Telemetry){0};
    const SheetRules rules = {.is_known = is_wanted,
                              .context = wanted,
                              .decimal_advice = "save the log without thousands separators, with a decimal "
                                                "point, and with commas between the cells"};
    Pool scratch = {0};
    Source source;
    bool is_read = source_open(&source, &scratch, path, error);
    if (is_read) {
        Sheet sheet;
        is_read = sheet_open(&sheet, &scratch, &source, rules, error) &&
                  read_rows(pool, &sheet, wanted, telemetry, error);
        sheet_close(&sheet);
        source_close(&source);
    }
    pool_free(&scratch);
    return is_read;
}
