#include "store/reader.h"

#include "base/index.h"
#include "store/courses.h"
#include "store/profiles.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const SampleSink *reading;
    Pool pool;
    Sheet *sheet;
    size_t columns[FIXED_COLUMN_COUNT];
    size_t optional_columns[OPTIONAL_COLUMN_COUNT];
    size_t course_column;
    size_t seed_column;
    size_t *probe_columns;
    Index sweeps;
    SampleRowTaker *take_row; /* where there is no plan */
    void *context;

    Names system_names;
    Values systems; /* the rows that wait for their total */
    Values probes;
    double waiting_serial;
    double last_serial;
    size_t count;
} SampleReader;

static bool is_own_column(const char *name, const void *context) {
    (void)context;
    return columns_is_own(name);
}

static bool check_no_other_columns(SampleReader *reader, Error *error) {
    const Names expected = columns_header(&reader->pool, reader->reading->layout);
    const Sheet *sheet = reader->sheet;
    for (size_t i = 0; i < sheet->header.count; i++) {
        const char *name = columns_unguard(sheet->header.items[i]);
        if (!names_have(&expected, name) && !columns_is_own(name))
            return fail_at(
                error, sheet->source->path, sheet->header_line,
                "the column '%.80s' is not one of this run's, and would be lost; remove it to go on", name);
    }
    return true;
}

/* In a file from before the column, a parameter may have its name. */
static size_t find_optional_column(SampleReader *reader, const char *name) {
    const SampleColumns *layout = reader->reading->layout;
    const Names *header = &reader->sheet->header;
    const bool is_a_parameters = names_have(&layout->parameters, name) &&
                                 !names_have(header, columns_parameter_column(&reader->pool, layout, name));
    return is_a_parameters ? NOT_FOUND : names_find(header, name);
}

static bool find_columns(SampleReader *reader, Error *error) {
    for (size_t i = 0; i < FIXED_COLUMN_COUNT; i++)
        if (!sheet_require(reader->sheet, fixed_column_names[i], &reader->columns[i], error))
            return false;
    for (size_t i = 0; i < OPTIONAL_COLUMN_COUNT; i++)
        reader->optional_columns[i] = find_optional_column(reader, optional_columns[i].name);
    reader->course_column = find_optional_column(reader, COURSE_COLUMN);
    const Run *run = reader->reading->run;
    reader->seed_column = run ? NOT_FOUND : names_find(&reader->sheet->header, SEED);
    if (run && run->plan.seeds.names.count > 0 &&
        !sheet_require(reader->sheet, SEED, &reader->seed_column, error))
        return false;
    const Names *probes = &reader->reading->layout->probes;
    reader->probe_columns = pool_alloc(&reader->pool, probes->count, sizeof *reader->probe_columns);
    for (size_t i = 0; i < probes->count; i++)
        if (!sheet_require(reader->sheet, columns_probe_column(&reader->pool, probes->items[i]),
                           &reader->probe_columns[i], error))
            return false;
    return !reader->reading->is_for_rewrite || check_no_other_columns(reader, error);
}

static const char *text_in(const SampleReader *reader, FixedColumn column) {
    const char *cell = reader->sheet->cells[reader->columns[column]];
    return *cell ? columns_unguard(cell) : NULL;
}

static bool number_in(const SampleReader *reader, FixedColumn column, double *number, Error *error) {
    return sheet_number(reader->sheet, reader->columns[column], number, error);
}

/* In a column of whole numbers, 1,234 and 1.234 can only be thousands that a spreadsheet grouped. */
static bool read_whole(const Sheet *sheet, size_t column, double *whole, Error *error) {
    if (!sheet_number(sheet, column, whole, error))
        return false;
    Number grouped;
    if (*whole < 1000 && number_scan(sheet->cells[column], DECIMAL_UNKNOWN, &grouped) && grouped.is_ambiguous)
        *whole = grouped.value;
    return true;
}

static bool whole_in(const SampleReader *reader, FixedColumn column, double *whole, Error *error) {
    return read_whole(reader->sheet, reader->columns[column], whole, error);
}

static bool is_near(double number, double expected) {
    return fabs(number - expected) <= 5e-3 * expected;
}

static bool reject(const SampleReader *reader, FixedColumn column, const char *expected, Error *error) {
    return sheet_reject(reader->sheet, reader->columns[column], expected, error);
}

static bool find_point(const SampleReader *reader, Sweep **sweep, Point **point, Error *error) {
    const char *name = columns_unguard(reader->sheet->cells[reader->columns[COLUMN_SWEEP]]);
    const size_t position = index_find(&reader->sweeps, name, strlen(name));
    if (position == NOT_FOUND) {
        reject(reader, COLUMN_SWEEP, "one of the sweeps in run.json", error);
        return false;
    }
    *sweep = &reader->reading->run->results.sweeps[position];
    double index, n;
    if (!whole_in(reader, COLUMN_POINT, &index, error) || !number_in(reader, COLUMN_N, &n, error))
        return false;
    if (!(index >= 0 && index < (double)(*sweep)->point_count && index == floor(index)))
        return reject(reader, COLUMN_POINT, "the index of one of this sweep's points in run.json", error);
    *point = &(*sweep)->points[(size_t)index];
    /* A spreadsheet may shorten a large n to a few figures, or group its thousands. */
    return is_near(n, (*point)->n) || (whole_in(reader, COLUMN_N, &n, error) && is_near(n, (*point)->n)) ||
           reject(reader, COLUMN_N, "the n that run.json gives this point", error);
}

static bool read_outcome(const SampleReader *reader, bool is_profiled, Sample *sample, Error *error) {
    const char *word = reader->sheet->cells[reader->columns[COLUMN_STATUS]];
    SampleStatus status = SAMPLE_OK;
    while (status < SAMPLE_STATUS_COUNT && strcasecmp(word, sample_status_names[status]) != 0)
        status++;
    *sample = sample_blank(status);
    if (status == SAMPLE_STATUS_COUNT)
        return reject(reader, COLUMN_STATUS, "ok, timeout, cut, failed, out_of_memory or no_room", error);
    if (!number_in(reader, COLUMN_SECONDS, &sample->seconds, error))
        return false;
    /* Without a plan nothing is resumed, so a time that was deleted by hand can count as a failure. */
    const bool may_lack_time = status != SAMPLE_OK || !reader->reading->run;
    if (is_profiled)
        return isnan(sample->seconds) ||
               reject(reader, COLUMN_SECONDS, "no time, in a profiled sweep", error);
    return sample->seconds >= 0 || (may_lack_time && isnan(sample->seconds)) ||
           reject(reader, COLUMN_SECONDS, "a time of zero or more", error);
}

static bool read_measurements(SampleReader *reader, Sample *sample, Error *error) {
    const Names *probes = &reader->reading->layout->probes;
    reader->probes.count = 0;
    for (size_t i = 0; i < probes->count; i++) {
        Value probe = {.name = probes->items[i]};
        if (!sheet_number(reader->sheet, reader->probe_columns[i], &probe.number, error))
            return false;
        if (!isnan(probe.number))
            *POOL_APPEND(&reader->pool, reader->probes.items, reader->probes.count) = probe;
    }
    for (size_t i = 0; i < OPTIONAL_COLUMN_COUNT; i++)
        if (!(optional_columns[i].is_whole ? read_whole : sheet_number)(
                reader->sheet, reader->optional_columns[i],
                (double *)((char *)sample + optional_columns[i].offset), error))
            return false;
    sample->probes = reader->probes;
    sample->systems = reader->systems;
    const char *seed = sheet_cell(reader->sheet, reader->seed_column);
    sample->seed = *seed ? seed : NULL;
    sample->hash = text_in(reader, COLUMN_HASH);
    sample->node = text_in(reader, COLUMN_NODE);
    sample->cpu_model = text_in(reader, COLUMN_CPU_MODEL);
    sample->detail = text_in(reader, COLUMN_DETAIL);
    return number_in(reader, COLUMN_LOST, &sample->lost_s, error) &&
           number_in(reader, COLUMN_CPU, &sample->cpu_s, error) &&
           number_in(reader, COLUMN_WORST_TICK, &sample->worst_tick_s, error) &&
           whole_in(reader, COLUMN_MAX_RSS, &sample->max_rss_bytes, error) &&
           whole_in(reader, COLUMN_WORKING_SET, &sample->working_set_bytes, error);
}

static bool read_course(const SampleReader *reader, Pool *pool, Course *course, Error *error) {
    const size_t column = reader->course_column;
    return column == NOT_FOUND || courses_parse(pool, reader->sheet->cells[column], course) ||
           sheet_reject(reader->sheet, column, "the course of the ticks as it was written, or nothing",
                        error);
}

static bool read_total(SampleReader *reader, Error *error) {
    Sweep *sweep = NULL;
    Point *point = NULL;
    Sample sample;
    if (!find_point(reader, &sweep, &point, error) ||
        !read_outcome(reader, metrics[sweep->metric].is_profiled, &sample, error) ||
        !read_measurements(reader, &sample, error))
        return false;
    reader->systems.count = 0;
    const SampleSink *reading = reader->reading;
    Pool scratch = {0};
    const bool has_profile = metrics[sweep->metric].is_profiled && sample.status == SAMPLE_OK;
    const bool ok =
        reader->count++ < reading->skipped ||
        ((!has_profile || profiles_read(&scratch, reader->sheet->source->path, reader->last_serial,
                                        metric_of_sample(sweep->metric, &sample), &sample.profile, error)) &&
         read_course(reader, &scratch, &sample.course, error) &&
         reading->take(reading->context, sweep, point, &sample, error));
    pool_free(&scratch);
    return ok;
}

static bool read_system(SampleReader *reader, const char *name, Error *error) {
    /* The rows of a clock that the manifest dropped only repeat the total. */
    const Run *run = reader->reading->run;
    if (text_equal(name, run->plan.clock) && run->results.sweep_count > 0 &&
        !names_have(&run->results.sweeps->systems, name))
        return true;
    double seconds;
    if (!number_in(reader, COLUMN_SECONDS, &seconds, error))
        return false;
    const size_t index = names_add(&reader->pool, &reader->system_names, name);
    if (index >= MOST_SYSTEMS || reader->systems.count >= MOST_SYSTEMS)
        return fail_at(error, reader->sheet->source->path, reader->sheet->line,
                       "more systems than the limit of %d", MOST_SYSTEMS);
    if (!isnan(seconds))
        *POOL_APPEND(&reader->pool, reader->systems.items, reader->systems.count) =
            (Value){.name = reader->system_names.items[index], .number = seconds};
    return true;
}

/* Serial numbers rise, and stand last in a row, so one that has lost any digit is too small. */
static bool is_torn(const SampleReader *reader, double serial) {
    return reader->sheet->is_unterminated && !(serial > reader->last_serial);
}

static bool read_row(SampleReader *reader, double serial, Error *error) {
    if (isnan(serial))
        return reject(reader, COLUMN_SAMPLE, "the sample's number", error);
    if (reader->systems.count > 0 && serial != reader->waiting_serial)
        return fail_at(error, reader->sheet->source->path, reader->sheet->line,
                       "sample %.0f has no total row before this; each sample's rows must stay together, "
                       "with the total last",
                       reader->waiting_serial);
    reader->waiting_serial = serial;
    const char *system = text_in(reader, COLUMN_SYSTEM);
    if (!system)
        return reject(reader, COLUMN_SYSTEM, "a system's name, or total", error);
    if (strcmp(system, TOTAL_SYSTEM) != 0)
        return read_system(reader, system, error);
    reader->last_serial = serial;
    return read_total(reader, error);
}

static bool pass_row(SampleReader *reader, double serial, Error *error) {
    SampleRow row = {.sweep = text_in(reader, COLUMN_SWEEP), .system = text_in(reader, COLUMN_SYSTEM)};
    if (!row.system || strcasecmp(row.system, TOTAL_SYSTEM) == 0) {
        row.system = NULL;
        reader->last_serial = serial;
    }
    if (!number_in(reader, COLUMN_N, &row.n, error))
        return false;
    if (isnan(row.n) && !text_in(reader, COLUMN_STATUS))
        return true;
    return whole_in(reader, COLUMN_POINT, &row.point, error) &&
           read_outcome(reader, false, &row.sample, error) && read_measurements(reader, &row.sample, error) &&
           reader->take_row(reader->context, &row, error);
}

static bool read_rows(void *context, Sheet *sheet, Error *error) {
    SampleReader *reader = context;
    reader->sheet = sheet;
    bool is_read = find_columns(reader, error);
    for (double serial; is_read && (reader->take_row ? sheet_next_data : sheet_next)(sheet, error);)
        is_read =
            whole_in(reader, COLUMN_SAMPLE, &serial, error) &&
            (is_torn(reader, serial) || (reader->take_row ? pass_row : read_row)(reader, serial, error));
    pool_free(&reader->pool);
    return is_read;
}

static bool take_source(void *reader, Source *source, Error *error) {
    const bool ends_in_header = source->is_drained &&
                                !memchr(source->at, '\n', (size_t)(source->end - source->at)) &&
                                !strchr(source->at, '\r');
    const SheetRules rules = {.is_known = is_own_column, .decimal = DECIMAL_EITHER, .may_be_torn = true};
    return ends_in_header || sheet_read(source, rules, read_rows, reader, error);
}

bool reader_read(const char *path, const SampleSink *reading, size_t *count, Error *error) {
    SampleReader reader = {.reading = reading};
    const Results *results = &reading->run->results;
    for (size_t i = 0; i < results->sweep_count; i++)
        index_add(&reader.sweeps, results->sweeps[i].name, strlen(results->sweeps[i].name), i);
    const bool is_read = source_read(path, take_source, &reader, error);
    *count = reader.count;
    index_free(&reader.sweeps);
    return is_read;
}

bool reader_read_rows(Sheet *sheet, SampleRowTaker *take, void *context, Error *error) {
    const SampleColumns no_probes = {0};
    SampleReader reader = {
        .reading = &(SampleSink){.layout = &no_probes}, .take_row = take, .context = context};
    sheet->rules.may_be_torn = true;
    return read_rows(&reader, sheet, error);
}
