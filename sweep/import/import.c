#include "import/import.h"

#include "import/families.h"
#include "import/formats.h"
#include "import/headings.h"
#include "import/sweeps.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A CSV is of the first that it matches, or else of table_format. */
static const Format *const formats[] = {&hyperfine_format, &google_benchmark_format, &samples_format};

static bool check_flags(const ImportOptions *options, const Format *format, Error *error) {
    const char *const flags[][2] = {{"--scale", options->scale},
                                    {"--time", options->time},
                                    {"--unit", options->unit},
                                    {"--group", options->group}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i][1] && !words_have(format->flags, flags[i][0]))
            return fail_input(error, "%s does not apply: %s wrote this file, which settles that", flags[i][0],
                              format->name);
    return true;
}

static bool finish(Grouper *grouper, const Format *format, const char *path, Error *error) {
    Cases placed = {0};
    if (families_place(grouper, format->advice, &placed, error) && sweeps_make(grouper, &placed, error))
        return true;
    error_locate(error, path, 0);
    return false;
}

/* How far into the text it takes to meet all the keys, or NOT_FOUND. */
static size_t reach_of_keys(Pool *pool, const char *text, const char *keys) {
    const Names names = text_split(pool, keys, ' ');
    size_t reach = 0;
    for (size_t i = 0; i < names.count; i++) {
        const char *found = strstr(text, pool_format(pool, "\"%s\"", names.items[i]));
        if (!found)
            return NOT_FOUND;
        reach = (size_t)(found - text) > reach ? (size_t)(found - text) : reach;
    }
    return reach;
}

/* Users' own names, deeper in, may be another format's keys, so the format that shows soonest is taken. */
static bool read_json(Grouper *grouper, Source *source, Error *error) {
    Pool *pool = &grouper->scratch;
    Names known = {0};
    const Format *format = NULL;
    size_t soonest = NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!formats[i]->json_keys)
            continue;
        names_add(pool, &known, formats[i]->name);
        const size_t reach = reach_of_keys(pool, source->at, formats[i]->json_keys);
        if (reach < soonest) {
            soonest = reach;
            format = formats[i];
        }
    }
    if (!format)
        return fail_at(
            error, source->path, 1,
            "found JSON in a format that is not read; simsweep reads the JSON of %s, and any CSV of "
            "scale and time%s",
            names_join(pool, &known, " and of "),
            reach_of_keys(pool, source->at, "sweeps") != NOT_FOUND
                ? "; for a run of simsweep's, give its folder"
                : "");
    if (!check_flags(grouper->options, format, error))
        return false;
    Scanner scanner = {.source = source, .error = error};
    format->read_json(grouper, &scanner);
    return scanner_finish(&scanner) && finish(grouper, format, source->path, error);
}

static bool is_known_heading(const char *name, const void *context) {
    const ImportOptions *options = context;
    const char *const asked[] = {options->scale, options->time, options->group};
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        if (asked[i] && strcasecmp(name, asked[i]) == 0)
            return true;
    return heading_read(name).role > ROLE_MEASUREMENT;
}

static bool has_columns(Pool *pool, const Sheet *sheet, const char *columns) {
    const Names names = text_split(pool, columns, ' ');
    for (size_t i = 0; i < names.count; i++)
        if (!sheet_has(sheet, names.items[i]))
            return false;
    return true;
}

/* A samples.csv is also a table like any other, for one who names its columns. */
static const Format *format_of_sheet(Grouper *grouper, const Sheet *sheet) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_columns(&grouper->scratch, sheet, formats[i]->csv_columns) &&
            (formats[i] != &samples_format || check_flags(grouper->options, formats[i], &(Error){0})))
            return formats[i];
    return &table_format;
}

static bool take_sheet(void *context, Sheet *sheet, Error *error) {
    Grouper *grouper = context;
    const Format *format = format_of_sheet(grouper, sheet);
    return check_flags(grouper->options, format, error) && format->read_csv(grouper, sheet, error) &&
           !sheet->has_failed && finish(grouper, format, sheet->source->path, error);
}

static bool is_position(const char *flag) {
    return flag && isdigit((unsigned char)*flag);
}

static bool read_csv(Grouper *grouper, Source *source, Error *error) {
    const char *decimal = grouper->options->decimal;
    const SheetRules rules = {
        .is_known = is_known_heading,
        .context = grouper->options,
        .decimal = !decimal                            ? DECIMAL_UNKNOWN
                   : strcasecmp(decimal, "point") == 0 ? DECIMAL_POINT
                                                       : DECIMAL_COMMA,
        .decimal_advice = "name the decimal mark with --decimal point or --decimal comma",
        .header_advice = ", or give their positions, as in --scale 1 --time 2 --unit s",
        .may_lack_header = is_position(grouper->options->scale) && is_position(grouper->options->time)};
    return sheet_read(source, rules, take_sheet, grouper, error);
}

/* A title above a table may start with a bracket too, but does not go on as JSON does. */
static bool is_json(const char *text) {
    const char *first = text + strspn(text, " \t\r\n");
    if (*first != '{' && *first != '[')
        return false;
    return strchr("\"{}[]", first[1 + strspn(first + 1, " \t\r\n")]) != NULL;
}

static bool take_source(void *grouper, Source *source, Error *error) {
    return (is_json(source->at) ? read_json : read_csv)(grouper, source, error);
}

bool import_file(Pool *pool, const char *path, const ImportOptions *options, Run *run, Error *error) {
    if (options->unit && !heading_unit(options->unit))
        return fail_input(error, "--unit: found '%.80s', expected " UNIT_CHOICES, options->unit);
    if (options->decimal && !words_have("point comma", options->decimal))
        return fail_input(error, "--decimal: found '%.80s', expected point or comma", options->decimal);
    Grouper grouper = {.pool = pool, .options = options, .run = run, .scale = options->scale};
    *run = run_blank(RUN_IMPORTED);
    run->plan.title = grouper_text(&grouper, basename(path));
    run->results.is_complete = true;
    const bool is_read = source_read(path, take_source, &grouper, error);
    grouper_free(&grouper);
    return is_read;
}
