/* Google Benchmark's JSON and CSV, whose members and columns have the same names. */
#include "import/benchmark_name.h"
#include "import/formats.h"
#include "import/headings.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef enum {
    MEMBER_NAME,
    MEMBER_RUN_NAME,
    MEMBER_RUN_TYPE,
    MEMBER_AGGREGATE,
    MEMBER_UNIT,
    MEMBER_ERROR_MESSAGE,
    MEMBER_SKIP_MESSAGE,
    TEXT_MEMBER_COUNT,
    MEMBER_FAILED = TEXT_MEMBER_COUNT,
    MEMBER_SKIPPED,
    MEMBER_TIME,
    MEMBER_COUNTER,
    MEMBER_OTHER
} MemberKind;

typedef struct {
    char key[LONGEST_KEY + 1];
    MemberKind kind;
} Member;

typedef struct {
    Grouper *grouper;
    Member members[MOST_COLUMNS]; /* entries repeat their keys in order, which saves looking each one up */
    char texts[TEXT_MEMBER_COUNT][LONGEST_RECORD + 1];
    Number time;
    bool has_failed;
    Field counters[MOST_COLUMNS];

    Row row;
    const char *name; /* that the row's program and arguments were parsed from, in name_pool */
    Pool name_pool;
} BenchmarkReader;

static const char *time_name(const Grouper *grouper) {
    return grouper->options->time ? grouper->options->time : "real_time";
}

static MemberKind kind_of(const Grouper *grouper, const char *key) {
    static const char *const keys[MEMBER_TIME] = {"name",           "run_name",       "run_type",
                                                  "aggregate_name", "time_unit",      "error_message",
                                                  "skip_message",   "error_occurred", "skipped"};
    for (MemberKind kind = 0; kind < MEMBER_TIME; kind++)
        if (words_have(keys[kind], key))
            return kind;
    if (words_have(time_name(grouper), key))
        return MEMBER_TIME;
    return !*key || words_have(
                        "family_index per_family_instance_index repetitions repetition_index threads "
                        "iterations real_time cpu_time aggregate_unit bytes_per_second items_per_second "
                        "label cpu_coefficient real_coefficient big_o rms allocs_per_iter max_bytes_used "
                        "total_allocated_bytes net_heap_growth",
                        key)
               ? MEMBER_OTHER
               : MEMBER_COUNTER;
}

/* NULL on failure. */
static BenchmarkReader *new_reader(Grouper *grouper, Error *error) {
    if (!words_have("real_time cpu_time", time_name(grouper))) {
        error_set(error, STATUS_BAD_INPUT, "--time: found '%.80s', expected real_time or cpu_time",
                  time_name(grouper));
        return NULL;
    }
    BenchmarkReader *reader = pool_alloc(&grouper->scratch, 1, sizeof *reader);
    reader->grouper = grouper;
    reader->row = row_blank();
    reader->row.others.items = reader->counters;
    reader->name = "";
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        reader->members[i].kind = MEMBER_OTHER;
    return reader;
}

static void start_entry(BenchmarkReader *reader) {
    for (size_t i = 0; i < TEXT_MEMBER_COUNT; i++)
        reader->texts[i][0] = '\0';
    reader->time.value = NAN;
    reader->has_failed = false;
    reader->row.others.count = 0;
}

static void add_counter(BenchmarkReader *reader, const char *name, double number) {
    reader->counters[reader->row.others.count++] = (Field){FIELD_COUNTER, name, .number = number};
}

/* A benchmark's repetitions follow one another, so its name is parsed once. */
static bool set_name(BenchmarkReader *reader, const char *name, Error *error) {
    if (!*name)
        return fail_input(error, "found a benchmark without a 'name'");
    if (strcmp(name, reader->name) == 0)
        return true;
    pool_free(&reader->name_pool);
    reader->name = pool_copy(&reader->name_pool, name);
    return benchmark_name_parse(&reader->name_pool, name, &reader->row, error);
}

static bool add_entry(BenchmarkReader *reader, Error *error) {
    const bool is_repetition = strcmp(reader->texts[MEMBER_RUN_TYPE], "iteration") == 0;
    const char *aggregate = is_repetition ? "" : reader->texts[MEMBER_AGGREGATE];
    const bool is_marked = *reader->texts[MEMBER_RUN_NAME] && (is_repetition || *aggregate);
    char *name = reader->texts[is_marked ? MEMBER_RUN_NAME : MEMBER_NAME];
    if (!is_marked && !is_repetition)
        aggregate = benchmark_name_cut_aggregate(name, reader->name);
    const bool has_failed = reader->has_failed || isnan(reader->time.value);
    if (*aggregate && (has_failed || !words_have("mean min", aggregate)))
        return true;
    if (!set_name(reader, name, error))
        return false;
    const TimeUnit *unit = heading_unit(reader->texts[MEMBER_UNIT]);
    if (!has_failed && !unit)
        return fail_input(error, "found the time_unit '%.40s', expected " UNIT_CHOICES,
                          grouper_text(reader->grouper, reader->texts[MEMBER_UNIT]));
    const double seconds = has_failed ? NAN : duration_in_seconds(&reader->time, unit);
    const char *message =
        reader->texts[*reader->texts[MEMBER_SKIP_MESSAGE] ? MEMBER_SKIP_MESSAGE : MEMBER_ERROR_MESSAGE];
    Row row = reader->row;
    row.sample.detail = *message ? message : NULL;
    row.others.count = has_failed ? 0 : row.others.count;
    row.times = &seconds;
    row.time_count = !*aggregate;
    row.min_s = strcmp(aggregate, "min") == 0 ? seconds : NAN;
    row.mean_s = strcmp(aggregate, "mean") == 0 ? seconds : NAN;
    return grouper_add(reader->grouper, &row, error);
}

static void read_member(BenchmarkReader *reader, Scanner *scanner, Member *member) {
    if (strcmp(member->key, scanner->key) != 0) {
        memcpy(member->key, scanner->key, sizeof member->key);
        member->kind = kind_of(reader->grouper, scanner->key);
    }
    if (member->kind == MEMBER_TIME)
        reader->time = scanner_number(scanner);
    else if (member->kind == MEMBER_COUNTER && !strchr("\"{[tf", scanner_peek(scanner)))
        add_counter(reader, member->key, scanner_number(scanner).value);
    else if (member->kind >= MEMBER_COUNTER || scanner_peek(scanner) == 'n')
        scanner_skip(scanner);
    else if (member->kind < TEXT_MEMBER_COUNT)
        stpcpy(reader->texts[member->kind], scanner_text(scanner));
    else
        reader->has_failed |= scanner_flag(scanner);
}

static void read_benchmarks(Grouper *grouper, Scanner *scanner) {
    BenchmarkReader *reader = new_reader(grouper, scanner->error);
    scanner_check(scanner, reader != NULL);
    if (!reader)
        return;
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        start_entry(reader);
        scanner_enter(scanner, '{');
        for (size_t i = 0; scanner_next_member(scanner); i++) {
            if (i < MOST_COLUMNS)
                read_member(reader, scanner, &reader->members[i]);
            else
                scanner_check(scanner, limits_check(i + 1, MOST_COLUMNS, "counters", scanner->error));
        }
        if (!scanner->has_failed)
            scanner_check(scanner, add_entry(reader, scanner->error));
    }
    pool_free(&reader->name_pool);
}

static void read_cache(Machine *machine, Scanner *scanner) {
    double level = NAN;
    double size = NAN;
    bool holds_data = true;
    scanner_enter(scanner, '{');
    while (scanner_next_member(scanner)) {
        if (strcmp(scanner->key, "level") == 0)
            level = scanner_number(scanner).value;
        else if (strcmp(scanner->key, "size") == 0)
            size = scanner_number(scanner).value;
        else if (strcmp(scanner->key, "type") == 0)
            holds_data = strcmp(scanner_text(scanner), "Instruction") != 0;
        else
            scanner_skip(scanner);
    }
    if (holds_data && size > 0 && level >= 1 && level <= 3)
        machine->cache_bytes[(size_t)level - 1] = size;
}

static void read_context(Grouper *grouper, Scanner *scanner) {
    Run *run = grouper->run;
    scanner_enter(scanner, '{');
    while (scanner_next_member(scanner)) {
        const char first = scanner_peek(scanner);
        if (strcmp(scanner->key, "host_name") == 0 && first == '"' && !run->provenance.machine.node) {
            run->provenance.machine.node = grouper_text(grouper, scanner_text(scanner));
        } else if (strcmp(scanner->key, "executable") == 0 && first == '"' && !run->plan.target) {
            run->plan.target = grouper_text(grouper, scanner_text(scanner));
        } else if (strcmp(scanner->key, "num_cpus") == 0 && first != '"') {
            run->provenance.machine.cpu_count = scanner_number(scanner).value;
        } else if (strcmp(scanner->key, "caches") == 0 && first == '[') {
            scanner_enter(scanner, '[');
            while (scanner_next_item(scanner))
                read_cache(&run->provenance.machine, scanner);
        } else {
            scanner_skip(scanner);
        }
    }
}

static void read_json(Grouper *grouper, Scanner *scanner) {
    scanner_enter(scanner, '{');
    while (scanner_next_member(scanner)) {
        if (strcmp(scanner->key, "benchmarks") == 0)
            read_benchmarks(grouper, scanner);
        else if (strcmp(scanner->key, "context") == 0 && scanner_peek(scanner) == '{')
            read_context(grouper, scanner);
        else
            scanner_skip(scanner);
    }
}

static bool read_cell(BenchmarkReader *reader, const Sheet *sheet, size_t column, Error *error) {
    const MemberKind kind = reader->members[column].kind;
    const char *cell = sheet->cells[column];
    Number number;
    if (kind < TEXT_MEMBER_COUNT)
        stpcpy(reader->texts[kind], cell);
    else if (kind < MEMBER_TIME)
        reader->has_failed |= strcasecmp(cell, "true") == 0;
    else if (kind == MEMBER_TIME && !number_is_missing(cell))
        return sheet_scan(sheet, column, "a time", &reader->time, error) &&
               (!*reader->time.rest || sheet_reject(sheet, column, "a time", error));
    else if (kind == MEMBER_COUNTER && number_scan(cell, sheet->decimal, &number) && !*number.rest &&
             !number.is_ambiguous)
        add_counter(reader, sheet->header.items[column], number.value);
    return true;
}

static bool read_csv(Grouper *grouper, Sheet *sheet, Error *error) {
    BenchmarkReader *reader = new_reader(grouper, error);
    if (!reader)
        return false;
    for (size_t i = 0; i < sheet->header.count; i++)
        reader->members[i].kind = kind_of(grouper, sheet->header.items[i]);
    bool is_read = true;
    while (is_read && sheet_next_data(sheet, error)) {
        start_entry(reader);
        for (size_t i = 0; is_read && i < sheet->header.count; i++)
            is_read = read_cell(reader, sheet, i, error);
        is_read = is_read && (add_entry(reader, error) || sheet_locate(sheet, error));
    }
    pool_free(&reader->name_pool);
    return is_read;
}

const Format google_benchmark_format = {.name = "Google Benchmark",
                                        .flags = "--scale --time",
                                        .advice = "give a benchmark sizes with Arg or Range",
                                        .json_keys = "benchmarks real_time",
                                        .csv_columns = "name iterations real_time cpu_time",
                                        .read_json = read_json,
                                        .read_csv = read_csv};
