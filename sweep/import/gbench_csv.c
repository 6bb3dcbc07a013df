#include "import/gbench.h"

#include <math.h>
#include <strings.h>

typedef struct {
    size_t name, time, unit, failed, message;
    size_t kinds[MOST_COLUMNS]; /* NOT_FOUND for a column that is no counter */
} Columns;

bool gbench_wrote(const Sheet *sheet) {
    return sheet_has(sheet, "name") && sheet_has(sheet, "iterations") && sheet_has(sheet, "real_time") &&
           sheet_has(sheet, "cpu_time");
}

static bool find_columns(Grouper *grouper, const Sheet *sheet, Columns *columns, Error *error) {
    for (size_t i = 0; i < sheet->header.count; i++) {
        const TraitKind kind = {.name = sheet->header.items[i]};
        columns->kinds[i] = NOT_FOUND;
        if (gbench_is_counter(kind.name) && !grouper_kind(grouper, kind, &columns->kinds[i], error))
            return sheet_locate(sheet, error);
    }
    return sheet_require(sheet, "name", &columns->name, error) &&
           sheet_require(sheet, gbench_time_name(grouper), &columns->time, error) &&
           sheet_require(sheet, "time_unit", &columns->unit, error) &&
           sheet_find(sheet, "error_occurred", &columns->failed, error) &&
           sheet_find(sheet, "error_message", &columns->message, error);
}

static bool read_row(Gbench *gbench, const Sheet *sheet, const Columns *columns, GbenchRow *row,
                     Error *error) {
    row->name = sheet->cells[columns->name];
    row->unit = sheet->cells[columns->unit];
    const bool has_time = !number_is_missing(sheet->cells[columns->time]);
    const bool has_failed = !has_time || strcasecmp(sheet_cell(sheet, columns->failed), "true") == 0;
    row->failure = has_failed ? sheet_cell(sheet, columns->message) : NULL;
    if (!has_failed && !(sheet_scan(sheet, columns->time, "a time", &row->time, error) &&
                         (!*row->time.rest || sheet_reject(sheet, columns->time, "a time", error))))
        return false;
    row->counter_count = 0;
    for (size_t i = 0; i < sheet->header.count; i++) {
        Number number;
        if (columns->kinds[i] != NOT_FOUND && *sheet->cells[i] &&
            number_scan(sheet->cells[i], sheet->decimal, &number) && !*number.rest && !number.is_ambiguous)
            row->counters[row->counter_count++] = (Counter){columns->kinds[i], number.value};
    }
    return gbench_add_row(gbench, row, error) || sheet_locate(sheet, error);
}

bool gbench_read_csv(Grouper *grouper, Sheet *sheet, Cases *cases, Error *error) {
    Gbench gbench = {.grouper = grouper, .cases = cases};
    Columns *columns = pool_alloc(&grouper->scratch, 1, sizeof *columns);
    GbenchRow *row = pool_alloc(&grouper->scratch, 1, sizeof *row);
    bool is_read = find_columns(grouper, sheet, columns, error);
    while (is_read && sheet_next(sheet, error))
        is_read = sheet_is_remark(sheet) || read_row(&gbench, sheet, columns, row, error);
    index_free(&gbench.names);
    return is_read && !sheet->has_failed;
}
