/* Any table of scale and time. */
#include "base/units.h"
#include "import/columns.h"
#include "import/formats.h"
#include "store/columns.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 31 };

typedef struct {
    Grouper *grouper;
    const Sheet *sheet;
    Columns columns;
    Row row;
    Field scale;
    double seconds;
    Field others[MOST_COLUMNS];
    const char *bare_names[MOST_COLUMNS];
    double unit_bytes[MOST_COLUMNS]; /* of a column of memory; NaN if its heading has no unit */
    const char *unitless_memory;
    bool has_shown[MOST_COLUMNS][2];                  /* which of two kinds of value a column has held */
    char other_words[MOST_COLUMNS][LONGEST_WORD + 1]; /* the last that was no outcome, to save looking */
    Text program;
    char detail[160];
    size_t row_count;
    bool is_row_number; /* the scale so far is 0, 1, 2, ... or 1, 2, 3, ... */
} TableReader;

#define SUCCESS_WORDS "ok success succeeded pass passed done completed finished"
#define FAILURE_WORDS                                                                                        \
    "fail failed failure error crash crashed segfault killed aborted timeout oom out_of_memory"

static SampleStatus status_of(Role role, const char *cell) {
    if (role == ROLE_SUCCESS_FLAG || role == ROLE_FAILURE_FLAG)
        return words_have(role == ROLE_SUCCESS_FLAG ? "true yes 1 ok" : "false no 0", cell) ? SAMPLE_OK
                                                                                            : SAMPLE_FAILED;
    if (words_have("0 " SUCCESS_WORDS, cell) ||
        (role == ROLE_STATUS ? words_have("true yes", cell)
                             : words_have("false no", cell) || number_is_missing(cell)))
        return SAMPLE_OK;
    for (SampleStatus status = SAMPLE_OK; status < SAMPLE_STATUS_COUNT; status++)
        if (strcasecmp(cell, sample_status_names[status]) == 0)
            return status;
    return number_of_text(cell) == 0 ? SAMPLE_OK : SAMPLE_FAILED;
}

/* A fraction is no exit code, and beside a mean `error` is its uncertainty. A column with both fractions and
 * what could be codes is refused. A named status, such as timeout, outranks a bare failure. */
static bool read_status(TableReader *table, size_t column, Sample *sample, Error *error) {
    const Sheet *sheet = table->sheet;
    const Role role = table->columns.roles[column];
    const char *cell = sheet->cells[column];
    Number number;
    if (role == ROLE_ERROR && number_scan(cell, sheet->decimal, &number) && !*number.rest &&
        number.value != 0) {
        if (table->columns.is_summary && words_have("error err", sheet->header.items[column]))
            return true;
        const bool is_fraction = number.value != floor(number.value);
        table->has_shown[column][is_fraction] = true;
        if (table->has_shown[column][!is_fraction])
            return sheet_reject(sheet, column,
                                "only exit codes or only fractions; if it is no status, rename it", error);
        if (is_fraction)
            return true;
    }
    const SampleStatus status = *cell ? status_of(role, cell) : SAMPLE_OK;
    if (status != SAMPLE_OK && (sample->status == SAMPLE_OK || status != SAMPLE_FAILED)) {
        sample->status = status;
        snprintf(table->detail, sizeof table->detail, "line %zu has the status '%.80s'", sheet->line, cell);
    }
    return true;
}

static bool read_other(TableReader *table, size_t column, FieldKind kind, Row *row, Error *error) {
    Field *field = &row->others.items[row->others.count++];
    *field =
        (Field){kind, kind == FIELD_PROBE ? table->sheet->header.items[column] : table->bare_names[column],
                .number = NAN};
    return sheet_value(table->sheet, column, &field->text, &field->number, error);
}

/* Under any name, a column whose words are outcomes is a status. Numbers among them are results. */
static bool read_unknown(TableReader *table, size_t column, Row *row, Error *error) {
    if (!read_other(table, column, FIELD_UNKNOWN, row, error))
        return false;
    Field *field = &row->others.items[row->others.count - 1];
    if (!field->text || !isnan(field->number) || strcmp(field->text, table->other_words[column]) == 0)
        return true;
    const bool is_outcome = words_have(SUCCESS_WORDS " " FAILURE_WORDS, field->text);
    table->has_shown[column][is_outcome] = true;
    if (table->has_shown[column][!is_outcome])
        return sheet_reject(table->sheet, column,
                            "only outcomes, such as ok and failed, or none; if it is a status, rename it to "
                            "status, and if not, name it in --group",
                            error);
    if (!is_outcome) {
        *(char *)mempcpy(table->other_words[column], field->text, strnlen(field->text, LONGEST_WORD)) = '\0';
        return true;
    }
    field->text = NULL;
    return read_status(table, column, &row->sample, error);
}

/* Of several columns of memory, the largest is the peak. One with no unit is any other measurement. */
static bool read_memory(TableReader *table, size_t column, Row *row, Error *error) {
    Number number;
    double bytes = NAN;
    if (number_scan(table->sheet->cells[column], table->sheet->decimal, &number)) {
        if (number.is_ambiguous)
            return sheet_scan(table->sheet, column, "a number", &number, error);
        if (*number.rest)
            units_parse_bytes(table->sheet->cells[column], &bytes, &(Error){0});
        else if (isnan(bytes = number.value * table->unit_bytes[column]))
            table->unitless_memory = table->sheet->header.items[column];
    }
    if (bytes > 0 && isfinite(bytes))
        row->sample.max_rss_bytes = fmax(row->sample.max_rss_bytes, round(bytes));
    return !isnan(bytes) || read_other(table, column, FIELD_COUNTER, row, error);
}

static bool read_cell(TableReader *table, size_t column, Row *row, Error *error) {
    const char *cell = table->sheet->cells[column];
    switch (table->columns.roles[column]) {
    case ROLE_IGNORED:
    case ROLE_UNIT:
    case ROLE_TIME:
    case ROLE_MINIMUM:
    case ROLE_MEAN:
    case ROLE_SPREAD:
        return true;
    case ROLE_SYSTEM:
        row->system = *cell && strcasecmp(cell, TOTAL_SYSTEM) != 0 ? columns_unguard(cell) : NULL;
        return true;
    case ROLE_SEED:
        /* Of several such columns, the one that is called just that is the seed. */
        if (!row->sample.seed || strcasecmp(table->bare_names[column], SEED) == 0)
            row->sample.seed = number_is_missing(cell) ? "none" : cell;
        return true;
    case ROLE_CPU_MODEL:
        row->sample.cpu_model = *cell ? cell : NULL;
        return true;
    case ROLE_STATUS:
    case ROLE_SUCCESS_FLAG:
    case ROLE_FAILURE_FLAG:
    case ROLE_ERROR:
        return read_status(table, column, &row->sample, error);
    case ROLE_PROBE:
        return read_other(table, column, FIELD_PROBE, row, error);
    case ROLE_MEMORY:
        return read_memory(table, column, row, error);
    case ROLE_MEASUREMENT:
    case ROLE_RATE:
    case ROLE_GROUP:
        return read_other(table, column, FIELD_COUNTER, row, error);
    case ROLE_UNKNOWN:
        return read_unknown(table, column, row, error);
    default:
        return read_other(table, column, FIELD_UNKNOWN, row, error);
    }
}

/* The unit is the one in the cell, or else in the row, or else the column's. */
static bool read_time(const TableReader *table, const TimeColumn *time, double *seconds, Error *error) {
    const Sheet *sheet = table->sheet;
    *seconds = NAN;
    if (number_is_missing(sheet_cell(sheet, time->column)))
        return true;
    Number number;
    if (!sheet_scan(sheet, time->column, "a time", &number, error))
        return false;
    const char *text = *number.rest ? number.rest : sheet_cell(sheet, table->columns.unit);
    const TimeUnit *unit = *text ? heading_unit(text) : time->heading.unit;
    /* A time such as 1m2.5s has more than one unit. */
    const bool has_parts = !unit && strpbrk(number.rest, "0123456789");
    const double whole_s = has_parts ? duration_of_text(sheet->cells[time->column])
                           : unit    ? duration_in_seconds(&number, unit)
                                     : NAN;
    if (*text && isnan(whole_s))
        return sheet_reject(sheet, *number.rest ? time->column : table->columns.unit,
                            strchr(text, '/') ? "a time, not a rate" : "a time in " UNIT_CHOICES, error);
    if (isnan(whole_s))
        return fail_at(error, sheet->source->path, sheet->line,
                       "nothing gives the unit of the column '%.80s'; name it with --unit: " UNIT_CHOICES,
                       sheet->header.items[time->column]);
    double count = 1;
    if (time->divisor != NOT_FOUND &&
        !(sheet_number(sheet, time->divisor, &count, error) &&
          (count > 0 || sheet_reject(sheet, time->divisor, "a count above zero", error))))
        return false;
    if (number.value < 0)
        return sheet_reject(sheet, time->column, "a time of zero or more", error);
    *seconds = whole_s / count;
    return true;
}

static void add_to_name(TableReader *table, const char *heading, const char *text) {
    Pool *pool = &table->grouper->scratch;
    if (*text && table->program.length > 0)
        text_append_char(pool, &table->program, ' ');
    if (!isnan(number_of_text(text)) && strcasecmp(heading, "sweep") != 0) {
        text_append(pool, &table->program, heading);
        text_append_char(pool, &table->program, '=');
    }
    text_append(pool, &table->program, text);
}

static bool add_time(TableReader *table, const TimeColumn *time, Row *row, Error *error) {
    const Sheet *sheet = table->sheet;
    const Columns *columns = &table->columns;
    table->program.length = 0;
    for (size_t i = 0; i < columns->group_count; i++)
        add_to_name(table, table->bare_names[columns->groups[i]],
                    columns_unguard(sheet->cells[columns->groups[i]]));
    if (columns->time_count > 1)
        add_to_name(table, "column", sheet->header.items[time->column]);
    row->program = table->program.length > 0 ? text_string(&table->program) : "";

    /* What a failed run has in place of its time is of no interest, unless it is a lower bound. */
    const bool is_ok = row->sample.status == SAMPLE_OK;
    if (!read_time(table, time, &table->seconds, error) && is_ok && table->scale.number > 0)
        return false;
    const double seconds = table->seconds;
    if (is_ok && isnan(seconds) && columns->time_count > 1)
        return true;
    if (is_ok && isnan(seconds))
        snprintf(table->detail, sizeof table->detail, "line %zu has no time", sheet->line);
    row->time_count = 1;
    row->min_s = row->mean_s = NAN;
    const bool is_mean = time->heading.role == ROLE_MEAN;
    if (is_ok && !isnan(seconds) && (is_mean || columns->mean.column != NOT_FOUND)) {
        row->time_count = 0;
        *(is_mean ? &row->mean_s : &row->min_s) = seconds;
        if (!is_mean && !read_time(table, &columns->mean, &row->mean_s, error))
            return false;
    }
    return grouper_add(table->grouper, row, error) || sheet_locate(sheet, error);
}

static bool read_row(TableReader *table, Error *error) {
    const Sheet *sheet = table->sheet;
    const Columns *columns = &table->columns;
    double n;
    if (!sheet_scale(sheet, columns->scale, &n, error))
        return false;
    table->is_row_number =
        table->row_count++ == 0 ? n == 0 || n == 1 : table->is_row_number && n == table->scale.number + 1;
    table->scale.number = n > 0 ? n : 0;
    table->scale.text = sheet->cells[columns->scale];
    Row *row = &table->row;
    row->others.count = 0;
    row->sample.status = SAMPLE_OK;
    row->sample.seed = NULL;
    row->sample.max_rss_bytes = NAN;
    for (size_t i = 0; i < sheet->header.count; i++)
        if (!read_cell(table, i, row, error))
            return false;
    for (size_t i = 0; i < columns->time_count; i++)
        if (!add_time(table, &columns->times[i], row, error))
            return false;
    return true;
}

static bool read_csv(Grouper *grouper, Sheet *sheet, Error *error) {
    TableReader *table = pool_alloc(&grouper->scratch, 1, sizeof *table);
    table->grouper = grouper;
    table->sheet = sheet;
    grouper->scale = NULL;
    if (!sheet_next_data(sheet, error))
        return !sheet->has_failed && fail_at(error, sheet->source->path, sheet->header_line,
                                             "found no rows of scale and time below this line");
    if (!columns_assign(grouper, sheet, &table->columns, error))
        return false;
    for (size_t i = 0; i < sheet->header.count; i++) {
        table->bare_names[i] = heading_bare(sheet->header.items[i]);
        table->unit_bytes[i] = heading_bytes(sheet->header.items[i]);
    }
    const char *scale = table->bare_names[table->columns.scale];
    table->scale.name = *scale && !sheet->lacks_header && strcasecmp(scale, "n") != 0 ? scale : "n";
    table->row = row_blank();
    table->row.arguments = (Fields){&table->scale, 1};
    table->row.others.items = table->others;
    table->row.sample.detail = table->detail;
    table->row.times = &table->seconds;
    do {
        if (!read_row(table, error))
            return false;
    } while (sheet_next_data(sheet, error));
    if (table->unitless_memory)
        grouper_note(grouper,
                     "the column '%.80s' is not read as memory, since nothing gives its "
                     "unit. End its name with one, such as _kib or _mb.",
                     table->unitless_memory);
    if (!sheet->has_failed && !*scale && !grouper->options->scale && table->is_row_number)
        return fail_at(
            error, sheet->source->path, sheet->header_line,
            "the column without a name may only number the rows; if it is the scale, give --scale %zu",
            table->columns.scale + 1);
    return true;
}

const Format table_format = {.name = "some other program",
                             .flags = "--scale --time --unit --group",
                             .advice = "name its column with --scale",
                             .read_csv = read_csv};
