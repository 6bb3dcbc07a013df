/* hyperfine's JSON and CSV. Each result is one row. */
#include "base/secrets.h"
#include "base/units.h"
#include "import/formats.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    double *items;
    size_t count;
} Numbers;

typedef struct {
    Pool pool;
    Row row;
    Numbers times;
    size_t code_count;
    double peak_bytes;
    Numbers failed_runs; /* their positions */
} Result;

static bool add_argument(Result *result, const char *name, const char *text, Error *error) {
    Pool *pool = &result->pool;
    Fields *arguments = &result->row.arguments;
    *POOL_APPEND(pool, arguments->items, arguments->count) =
        (Field){FIELD_ARGUMENT, pool_copy(pool, name), pool_copy(pool, text), .number = number_of_text(text)};
    return limits_check(arguments->count, MOST_ARGUMENTS, "arguments", error);
}

static bool add_result(Grouper *grouper, Result *result, Error *error) {
    Row *row = &result->row;
    Numbers *times = &result->times;
    if (!*row->program)
        return fail_input(error, "found a result without a 'command'");
    if (times->count == 0 && isnan(row->min_s) && isnan(row->mean_s))
        return fail_input(error, "found a result without times");
    if (result->failed_runs.count > 0 && result->code_count != times->count)
        return fail_input(error, "found %zu times but %zu exit codes, so it is not known which runs failed",
                          times->count, result->code_count);
    for (size_t i = 0; times->items && i < result->failed_runs.count; i++)
        times->items[(size_t)result->failed_runs.items[i]] = NAN;
    /* The summary includes the runs that failed. */
    if (times->count > 0)
        row->min_s = row->mean_s = NAN;
    Names values = {0};
    for (size_t i = 0; i < row->arguments.count; i++)
        names_append(&result->pool, &values, row->arguments.items[i].text);
    row->program = secrets_mask(&result->pool, row->program, names_join(&result->pool, &values, " "));
    row->times = times->items;
    row->time_count = times->count;
    row->serial = (double)grouper->cases.count;
    grouper->names_hold_arguments = true;
    return grouper_add(grouper, row, error);
}

static void read_times(Scanner *scanner, Result *result) {
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        const double seconds = scanner_number(scanner).value;
        *POOL_APPEND(&result->pool, result->times.items, result->times.count) = seconds;
        if (!scanner->has_failed && result->times.count > MOST_IMPORTED_SAMPLES)
            scanner_check(
                scanner, limits_check(result->times.count, MOST_IMPORTED_SAMPLES, "samples", scanner->error));
    }
}

/* The code is null if a signal ended the run. */
static void read_exit_codes(Scanner *scanner, Result *result) {
    Numbers *failed = &result->failed_runs;
    scanner_enter(scanner, '[');
    for (; scanner_next_item(scanner); result->code_count++) {
        const double code = scanner_number(scanner).value;
        if (code == 0 || failed->count == MOST_IMPORTED_SAMPLES)
            continue;
        if (failed->count == 0)
            result->row.sample.detail = isnan(code)
                                            ? "a signal ended it"
                                            : pool_format(&result->pool, "it exited with status %g", code);
        *POOL_APPEND(&result->pool, failed->items, failed->count) = (double)result->code_count;
    }
}

static void read_argument(Scanner *scanner, Result *result, const char *name) {
    const bool is_text = scanner_peek(scanner) == '"';
    const Label number = units_exact(is_text ? NAN : scanner_number(scanner).value);
    const char *text = is_text ? scanner_text(scanner) : number.text;
    if (!scanner->has_failed && (is_text || *text))
        scanner_check(scanner, add_argument(result, name, text, scanner->error));
}

static void read_member(Scanner *scanner, Result *result) {
    const char *key = scanner_peek(scanner) == 'n' ? "" : scanner->key;
    if (strcmp(key, "command") == 0) {
        const char *command = scanner_text(scanner);
        result->row.program = text_trim(&result->pool, command, strlen(command));
    } else if (strcmp(key, "times") == 0) {
        read_times(scanner, result);
    } else if (strcmp(key, "exit_codes") == 0) {
        read_exit_codes(scanner, result);
    } else if (strcmp(key, "memory_usage_byte") == 0) {
        scanner_enter(scanner, '[');
        while (scanner_next_item(scanner))
            result->peak_bytes = fmax(result->peak_bytes, scanner_number(scanner).value);
    } else if (strcmp(key, "parameters") == 0) {
        scanner_enter(scanner, '{');
        while (scanner_next_member(scanner))
            read_argument(scanner, result, scanner->key);
    } else if (strcmp(key, "parameter") == 0) {
        read_argument(scanner, result, "n");
    } else if (strcmp(key, "min") == 0) {
        result->row.min_s = scanner_number(scanner).value;
    } else if (strcmp(key, "mean") == 0) {
        result->row.mean_s = scanner_number(scanner).value;
    } else {
        scanner_skip(scanner);
    }
}

static void read_results(Grouper *grouper, Scanner *scanner) {
    double most_bytes = 0;
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        Result result = {.row = row_blank()};
        scanner_enter(scanner, '{');
        while (scanner_next_member(scanner))
            read_member(scanner, &result);
        /* hyperfine may give the peak of all its children so far, so one that only repeats that says nothing.
         */
        if (result.peak_bytes > 0 && result.peak_bytes != most_bytes)
            result.row.sample.max_rss_bytes = result.peak_bytes;
        most_bytes = fmax(most_bytes, result.peak_bytes);
        if (!scanner->has_failed)
            scanner_check(scanner, add_result(grouper, &result, scanner->error));
        pool_free(&result.pool);
    }
}

static void read_json(Grouper *grouper, Scanner *scanner) {
    scanner_enter(scanner, '{');
    while (scanner_next_member(scanner)) {
        if (strcmp(scanner->key, "results") == 0)
            read_results(grouper, scanner);
        else
            scanner_skip(scanner);
    }
}

/* The column is parameter_NAME, or in old files just parameter. */
static const char *parameter_name(const char *heading) {
    const size_t length = strlen("parameter");
    if (strncasecmp(heading, "parameter", length) != 0 || !strchr("_ ", heading[length]))
        return NULL;
    return heading[length] ? heading + length + 1 : "n";
}

/* A spreadsheet may have respelt the number, which the command still holds as hyperfine wrote it. */
static const char *argument_text(Result *result, const Sheet *sheet, size_t column) {
    const char *cell = sheet->cells[column];
    double number;
    if (!sheet_number(sheet, column, &number, &(Error){0}) || isnan(number) ||
        (number_of_text(cell) == number && strstr(result->row.program, cell)))
        return cell;
    return pool_copy(&result->pool, units_exact(number).text);
}

static bool read_row(Grouper *grouper, const Sheet *sheet, Result *result, Error *error) {
    Row *row = &result->row;
    size_t command, min, mean;
    if (!sheet_require(sheet, "command", &command, error) || !sheet_require(sheet, "min", &min, error) ||
        !sheet_require(sheet, "mean", &mean, error) || !sheet_number(sheet, min, &row->min_s, error) ||
        !sheet_number(sheet, mean, &row->mean_s, error))
        return false;
    row->program = text_trim(&result->pool, sheet->cells[command], strlen(sheet->cells[command]));
    for (size_t i = 0; i < sheet->header.count; i++) {
        const char *name = parameter_name(sheet->header.items[i]);
        if (name && *sheet->cells[i] && !add_argument(result, name, argument_text(result, sheet, i), error))
            return sheet_locate(sheet, error);
    }
    return add_result(grouper, result, error) || sheet_locate(sheet, error);
}

static bool read_csv(Grouper *grouper, Sheet *sheet, Error *error) {
    bool is_read = true;
    while (is_read && sheet_next_data(sheet, error)) {
        Result result = {.row = row_blank()};
        is_read = read_row(grouper, sheet, &result, error);
        pool_free(&result.pool);
    }
    grouper_note(grouper,
                 "hyperfine's CSV has a minimum and a mean for each point, but no runs or exit codes, "
                 "so a failed run cannot be told; its JSON has them.");
    return is_read;
}

const Format hyperfine_format = {.name = "hyperfine",
                                 .flags = "--scale",
                                 .advice = "run hyperfine with --parameter-list or --parameter-scan",
                                 .json_keys = "results command",
                                 .csv_columns = "command mean min user system",
                                 .read_json = read_json,
                                 .read_csv = read_csv};
