#include "import/import.h"

#include "import/tools.h"
#include "table/headings.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_SECOND_AXES = 3 };

bool tools_refuse_flags(const Grouper *grouper, const char *tool, bool takes_time, Error *error) {
    const ImportOptions *options = grouper->options;
    const char *flag = options->unit ? "--unit" : options->group ? "--group" : NULL;
    flag = options->time && !takes_time ? "--time" : flag;
    return !flag ||
           fail_input(error, "%s does not apply: %s wrote this file, which settles that", flag, tool);
}

typedef bool Harvester(Grouper *grouper, Cases *cases, Error *error);

static bool locate_file(const Grouper *grouper, Error *error) {
    error_locate(error, grouper->path, 0);
    return false;
}

static bool read_json(Grouper *grouper, Source *source, Error *error) {
    Scanner scanner = {.source = source, .error = error};
    Cases cases = {0};
    Harvester *harvester = NULL;
    bool has_sweeps = false;
    if (scanner_peek(&scanner) == '{')
        scanner_enter(&scanner, '{');
    else
        scanner_check(&scanner,
                      fail_input(error, "found a list, expected the JSON of hyperfine or Google Benchmark"));
    while (scanner_next_member(&scanner)) {
        if (strcmp(scanner.key, "results") == 0 && !harvester) {
            hyperfine_read_json(grouper, &scanner, &cases);
            harvester = hyperfine_harvest;
        } else if (strcmp(scanner.key, "benchmarks") == 0 && !harvester) {
            gbench_read_json(grouper, &scanner, &cases);
            harvester = gbench_harvest;
        } else if (strcmp(scanner.key, "context") == 0 && scanner_peek(&scanner) == '{') {
            gbench_read_context(grouper, &scanner);
        } else if (headings_among(scanner.key, "results benchmarks")) {
            scanner_check(&scanner, fail_input(error, "found a second list of results, expected one"));
        } else {
            has_sweeps |= strcmp(scanner.key, "sweeps") == 0;
            scanner_skip(&scanner);
        }
    }
    if (!scanner_finish(&scanner))
        return false;
    if (!harvester)
        return fail_at(error, grouper->path, 0,
                       "found neither hyperfine's 'results' nor Google Benchmark's 'benchmarks'%s",
                       has_sweeps ? "; for a run of simsweep's, give its folder" : "");
    return harvester(grouper, &cases, error) || locate_file(grouper, error);
}

static bool is_known_heading(const char *name, const void *context) {
    const ImportOptions *options = context;
    const char *const asked[] = {options->scale, options->time, options->group};
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        if (asked[i] && strcasecmp(name, asked[i]) == 0)
            return true;
    return headings_is_known(name);
}

static bool read_rows(Grouper *grouper, Sheet *sheet, Error *error) {
    Cases cases = {0};
    if (hyperfine_wrote(sheet))
        return hyperfine_read_csv(grouper, sheet, &cases, error) &&
               (hyperfine_harvest(grouper, &cases, error) || locate_file(grouper, error));
    if (gbench_wrote(sheet))
        return gbench_read_csv(grouper, sheet, &cases, error) &&
               (gbench_harvest(grouper, &cases, error) || locate_file(grouper, error));
    return tidy_read(grouper, sheet, error);
}

static bool read_csv(Grouper *grouper, Source *source, Error *error) {
    const char *decimal = grouper->options->decimal;
    const SheetRules rules = {.is_known = is_known_heading,
                              .context = grouper->options,
                              .decimal = !decimal                            ? DECIMAL_UNKNOWN
                                         : strcasecmp(decimal, "point") == 0 ? DECIMAL_POINT
                                                                             : DECIMAL_COMMA,
                              .decimal_advice =
                                  "name the decimal mark with --decimal point or --decimal comma"};
    Sheet sheet;
    const bool is_read =
        sheet_open(&sheet, &grouper->scratch, source, rules, error) && read_rows(grouper, &sheet, error);
    sheet_close(&sheet);
    return is_read;
}

/* A title above a table may start with a bracket too, but does not go on as JSON does. */
static bool is_json(const char *text) {
    const char *first = text + strspn(text, " \t\r\n");
    if (*first != '{' && *first != '[')
        return false;
    return strchr("\"{}[]", first[1 + strspn(first + 1, " \t\r\n")]) != NULL;
}

static bool check_options(const ImportOptions *options, Error *error) {
    if (options->unit && !headings_unit(options->unit, &(TimeUnit){0}))
        return fail_input(error, "--unit: found '%.80s', expected " UNIT_CHOICES, options->unit);
    if (options->decimal && !headings_among(options->decimal, "point comma"))
        return fail_input(error, "--decimal: found '%.80s', expected point or comma", options->decimal);
    return true;
}

static bool read_once(Grouper *grouper, Error *error) {
    Run *run = grouper->run;
    *run = run_blank(RUN_IMPORTED);
    run->plan.title = grouper_text(grouper, basename(grouper->path));
    run->results.is_complete = true;
    Source source;
    bool is_read = source_open(&source, &grouper->scratch, grouper->path, error);
    if (is_read) {
        is_read = (is_json(source.at) ? read_json : read_csv)(grouper, &source, error) &&
                  (grouper_finish(grouper, error) || locate_file(grouper, error));
        source_close(&source);
    }
    grouper_free(grouper);
    return is_read;
}

/* A second axis, or a name that changes with the scale, shows only once the whole file is read. So the file
 * is read again, unless it is a pipe. */
bool import_file(Pool *pool, const char *path, const ImportOptions *options, Run *run, Error *error) {
    if (!check_options(options, error))
        return false;
    struct stat file;
    const bool can_read_again = stat(path, &file) == 0 && S_ISREG(file.st_mode);
    Naming naming = NAMING_AS_WRITTEN;
    for (Names second_axes = {0};;) {
        Grouper grouper = {.pool = pool,
                           .path = path,
                           .options = options,
                           .run = run,
                           .second_axes = second_axes,
                           .naming = naming};
        Error reason;
        if (read_once(&grouper, &reason))
            return true;
        if (grouper.is_naming_wrong && can_read_again) {
            naming++;
            continue;
        }
        if (!grouper.next_axis || !can_read_again || second_axes.count == MOST_SECOND_AXES) {
            *error = reason;
            return false;
        }
        *POOL_APPEND(pool, second_axes.items, second_axes.count) = grouper.next_axis;
    }
}
