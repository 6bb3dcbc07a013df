#include "import/tools.h"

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

static void read_times(Grouper *grouper, Scanner *scanner, Case *item) {
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        const double seconds = scanner_number(scanner).value;
        if (!scanner->has_failed)
            scanner_check(scanner, cases_add_time(grouper, item, seconds, scanner->error));
    }
}

static void read_exit_codes(Grouper *grouper, Scanner *scanner, Failures *failures) {
    scanner_enter(scanner, '[');
    for (; scanner_next_item(scanner); failures->code_count++) {
        const double code = scanner_number(scanner).value;
        if (code == 0 || failures->count == MOST_IMPORTED_SAMPLES)
            continue;
        failures->first_code = failures->count == 0 ? code : failures->first_code;
        *POOL_APPEND(&grouper->scratch, failures->runs, failures->count) = failures->code_count;
    }
}

static void read_argument(Grouper *grouper, Scanner *scanner, Case *item, const char *name) {
    const bool is_text = scanner_peek(scanner) == '"';
    const Label number = units_exact(is_text ? NAN : scanner_number(scanner).value);
    const char *text = is_text ? scanner_text(scanner) : number.text;
    if (!scanner->has_failed && (is_text || *text))
        scanner_check(scanner, cases_add_argument(grouper, item, name, text, false, scanner->error));
}

static void read_member(Grouper *grouper, Scanner *scanner, Case *item, Failures *failures) {
    const char *key = scanner->key;
    const char first = scanner_peek(scanner);
    if (strcmp(key, "command") == 0) {
        const char *command = scanner_text(scanner);
        item->family = text_trim(&grouper->scratch, command, strlen(command));
    } else if (strcmp(key, "times") == 0 && first != 'n') {
        read_times(grouper, scanner, item);
    } else if (strcmp(key, "exit_codes") == 0 && first != 'n') {
        read_exit_codes(grouper, scanner, failures);
    } else if (strcmp(key, "parameters") == 0 && first != 'n') {
        scanner_enter(scanner, '{');
        while (scanner_next_member(scanner))
            read_argument(grouper, scanner, item, scanner->key);
    } else if (strcmp(key, "parameter") == 0) {
        read_argument(grouper, scanner, item, "n");
    } else if (strcmp(key, "min") == 0) {
        item->min_s = scanner_number(scanner).value;
    } else if (strcmp(key, "mean") == 0) {
        item->mean_s = scanner_number(scanner).value;
    } else {
        scanner_skip(scanner);
    }
}

static bool finish_result(Grouper *grouper, Case *item, const Failures *failures, Error *error) {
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
            : pool_format(&grouper->scratch, "it exited with status %g", failures->first_code);
    for (size_t i = 0; i < failures->count; i++)
        cases_add_failure(grouper, item, message);
    return true;
}

void hyperfine_read_json(Grouper *grouper, Scanner *scanner, Cases *cases) {
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        Case *item = cases_add(grouper, cases, scanner->error);
        scanner_check(scanner, item != NULL);
        if (!item)
            return;
        Failures failures = {0};
        scanner_enter(scanner, '{');
        while (scanner_next_member(scanner))
            read_member(grouper, scanner, item, &failures);
        if (!scanner->has_failed)
            scanner_check(scanner, finish_result(grouper, item, &failures, scanner->error));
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
static const char *argument_text(Grouper *grouper, const Sheet *sheet, size_t column, const char *command) {
    const char *cell = sheet->cells[column];
    double number;
    if (!sheet_number(sheet, column, &number, &(Error){0}) || isnan(number) ||
        (number_of_text(cell) == number && strstr(command, cell)))
        return cell;
    return pool_copy(&grouper->scratch, units_exact(number).text);
}

static bool read_row(Grouper *grouper, const Sheet *sheet, size_t command, Cases *cases, Error *error) {
    Case *item = cases_add(grouper, cases, error);
    if (!item)
        return sheet_locate(sheet, error);
    item->family = text_trim(&grouper->scratch, sheet->cells[command], strlen(sheet->cells[command]));
    for (size_t i = 0; i < sheet->header.count; i++) {
        const char *name = parameter_name(sheet->header.items[i]);
        if (name && *sheet->cells[i] &&
            !cases_add_argument(grouper, item, name, argument_text(grouper, sheet, i, item->family), false,
                                error))
            return sheet_locate(sheet, error);
    }
    return read_time(sheet, "min", &item->min_s, error) && read_time(sheet, "mean", &item->mean_s, error);
}

bool hyperfine_read_csv(Grouper *grouper, Sheet *sheet, Cases *cases, Error *error) {
    size_t command;
    if (!sheet_require(sheet, "command", &command, error))
        return false;
    while (sheet_next(sheet, error))
        if (!sheet_is_remark(sheet) && !read_row(grouper, sheet, command, cases, error))
            return false;
    grouper_note(grouper,
                 "hyperfine's CSV has a minimum and a mean for each point, but no runs or exit codes, "
                 "so a failed run cannot be told; its JSON has them.");
    return !sheet->has_failed;
}

bool hyperfine_harvest(Grouper *grouper, Cases *cases, Error *error) {
    return tools_refuse_flags(grouper, "hyperfine", false, error) &&
           cases_find_templates(grouper, cases, error) &&
           cases_harvest(grouper, cases, "run hyperfine with --parameter-list or --parameter-scan", error);
}
