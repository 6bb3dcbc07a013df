#include "store/tools.h"

#include "base/units.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Exit codes are kept only for the runs that failed. */
typedef struct {
    size_t *runs;
    size_t count;
    size_t code_count;
    double first_code; /* NaN if a signal ended the run */
} Failures;

static void read_times(Harvest *harvest, Scanner *scanner, Case *item) {
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        const double seconds = scanner_number(scanner).value;
        if (!scanner->has_failed)
            scanner_check(scanner, cases_add_time(harvest, item, seconds, scanner->error));
    }
}

static void read_exit_codes(Harvest *harvest, Scanner *scanner, Failures *failures) {
    scanner_enter(scanner, '[');
    for (; scanner_next_item(scanner); failures->code_count++) {
        const double code = scanner_number(scanner).value;
        if (code == 0 || failures->count == MOST_IMPORTED_SAMPLES)
            continue;
        failures->first_code = failures->count == 0 ? code : failures->first_code;
        *POOL_APPEND(&harvest->scratch, failures->runs, failures->count) = failures->code_count;
    }
}

static void read_argument(Harvest *harvest, Scanner *scanner, Case *item, const char *name) {
    const bool is_text = scanner_peek(scanner) == '"';
    const Label number = units_exact(is_text ? NAN : scanner_number(scanner).value);
    const char *text = is_text ? scanner_text(scanner) : number.text;
    if (!scanner->has_failed && (is_text || *text))
        scanner_check(scanner, cases_add_argument(harvest, item, name, text, false, scanner->error));
}

static void read_member(Harvest *harvest, Scanner *scanner, Case *item, Failures *failures) {
    const char *key = scanner->key;
    const char first = scanner_peek(scanner);
    if (strcmp(key, "command") == 0) {
        const char *command = scanner_text(scanner);
        item->family = text_trim(&harvest->scratch, command, strlen(command));
    } else if (strcmp(key, "times") == 0 && first != 'n') {
        read_times(harvest, scanner, item);
    } else if (strcmp(key, "exit_codes") == 0 && first != 'n') {
        read_exit_codes(harvest, scanner, failures);
    } else if (strcmp(key, "parameters") == 0 && first != 'n') {
        scanner_enter(scanner, '{');
        while (scanner_next_member(scanner))
            read_argument(harvest, scanner, item, scanner->key);
    } else if (strcmp(key, "parameter") == 0) {
        read_argument(harvest, scanner, item, "n");
    } else if (strcmp(key, "min") == 0) {
        item->min_s = scanner_number(scanner).value;
    } else if (strcmp(key, "mean") == 0) {
        item->mean_s = scanner_number(scanner).value;
    } else {
        scanner_skip(scanner);
    }
}

static bool finish_result(Harvest *harvest, Case *item, const Failures *failures, Error *error) {
    if (!item->family)
        return fail_input(error, "found a result without a 'command', so hyperfine did not write this file");
    if (item->min_s < 0 || item->mean_s < 0 ||
        (item->count == 0 && isnan(item->min_s) && isnan(item->mean_s)))
        return fail_input(error, "found a result without times of zero or more");
    if (failures->count == 0)
        return true;
    if (item->count > 0 && failures->code_count != item->count)
        return fail_input(error, "found %zu times but %zu exit codes, so it is not known which runs failed",
                          item->count, failures->code_count);
    size_t kept = 0;
    for (size_t run = 0, failed = 0; run < item->count; run++) {
        if (failed < failures->count && failures->runs[failed] == run)
            failed++;
        else
            item->seconds[kept++] = item->seconds[run];
    }
    item->count = kept;
    const char *message =
        isnan(failures->first_code)
            ? "a signal ended it"
            : pool_format(&harvest->scratch, "it exited with status %g", failures->first_code);
    for (size_t i = 0; i < failures->count; i++)
        cases_add_failure(harvest, item, message);
    return true;
}

void hyperfine_read_json(Harvest *harvest, Scanner *scanner, Cases *cases) {
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        Case *item = cases_add(harvest, cases, scanner->error);
        scanner_check(scanner, item != NULL);
        if (!item)
            return;
        Failures failures = {0};
        scanner_enter(scanner, '{');
        while (scanner_next_member(scanner))
            read_member(harvest, scanner, item, &failures);
        if (!scanner->has_failed)
            scanner_check(scanner, finish_result(harvest, item, &failures, scanner->error));
    }
}

bool hyperfine_wrote(const Sheet *sheet) {
    return sheet_has(sheet, "command") && sheet_has(sheet, "mean") && sheet_has(sheet, "min") &&
           sheet_has(sheet, "user") && sheet_has(sheet, "system");
}

/* The column is parameter_NAME, or in old files just parameter. */
static const char *parameter_name(const char *heading) {
    const size_t length = strlen("parameter");
    if (strncasecmp(heading, "parameter", length) != 0 || !strchr("_ ", heading[length]))
        return NULL;
    return heading[length] ? heading + length + 1 : "n";
}

static bool read_time(const Sheet *sheet, const char *heading, double *seconds, Error *error) {
    size_t column;
    return sheet_require(sheet, heading, &column, error) && sheet_number(sheet, column, seconds, error) &&
           (*seconds >= 0 || sheet_reject(sheet, column, "a time of zero or more", error));
}

/* A spreadsheet may have respelt the number, which the command still holds as hyperfine wrote it. */
static const char *argument_text(Harvest *harvest, const Sheet *sheet, size_t column, const char *command) {
    const char *cell = sheet->cells[column];
    double number;
    if (!sheet_number(sheet, column, &number, &(Error){0}) || isnan(number) ||
        (number_of_text(cell) == number && strstr(command, cell)))
        return cell;
    return pool_copy(&harvest->scratch, units_exact(number).text);
}

static bool read_row(Harvest *harvest, const Sheet *sheet, size_t command, Cases *cases, Error *error) {
    Case *item = cases_add(harvest, cases, error);
    if (!item)
        return sheet_locate(sheet, error);
    item->family = text_trim(&harvest->scratch, sheet->cells[command], strlen(sheet->cells[command]));
    for (size_t i = 0; i < sheet->header.count; i++) {
        const char *name = parameter_name(sheet->header.items[i]);
        if (name && *sheet->cells[i] &&
            !cases_add_argument(harvest, item, name, argument_text(harvest, sheet, i, item->family), false,
                                error))
            return sheet_locate(sheet, error);
    }
    return read_time(sheet, "min", &item->min_s, error) && read_time(sheet, "mean", &item->mean_s, error);
}

bool hyperfine_read_csv(Harvest *harvest, Sheet *sheet, Cases *cases, Error *error) {
    size_t command;
    if (!sheet_require(sheet, "command", &command, error))
        return false;
    while (sheet_next(sheet, error))
        if (!sheet_is_remark(sheet) && !read_row(harvest, sheet, command, cases, error))
            return false;
    harvest_note(harvest,
                 "hyperfine's CSV has a minimum and a mean for each point, but no runs or exit codes, "
                 "so a failed run cannot be told; its JSON has them.");
    return !sheet->has_failed;
}

bool hyperfine_harvest(Harvest *harvest, Cases *cases, Error *error) {
    return tools_refuse_flags(harvest, "hyperfine", false, error) &&
           cases_find_templates(harvest, cases, error) &&
           cases_harvest(harvest, cases, "run hyperfine with --parameter-list or --parameter-scan", error);
}
