#include "store/writer.h"

#include "base/units.h"
#include "store/courses.h"
#include "store/profiles.h"
#include "table/limits.h"

#include <csv.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Where cells go: a buffer that is reused, so it grows only for a sample larger than any before. */
typedef struct {
    Pool *pool;
    Buffer *buffer;
} RowText;

static char *reserve(RowText out, size_t length) {
    Buffer *buffer = out.buffer;
    if (!buffer->bytes || buffer->length + length > buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 4096;
        buffer->bytes = pool_grow(out.pool, buffer->bytes, buffer->capacity, 1);
    }
    buffer->length += length;
    return buffer->bytes + buffer->length - length;
}

static void put_bytes(RowText out, const char *bytes, size_t length) {
    memcpy(reserve(out, length), bytes, length);
}

/* Each cell is followed by a comma, and the last comma of a row becomes its line end. */
static void put_plain(RowText out, const char *text) {
    put_bytes(out, text, strlen(text));
    *reserve(out, 1) = ',';
}

static void end_row(RowText out) {
    out.buffer->bytes[out.buffer->length - 1] = '\n';
}

static void put_whole(RowText out, uint64_t whole) {
    char digits[24];
    char *start = digits + sizeof digits - 1;
    *start = '\0';
    do
        *--start = (char)('0' + whole % 10);
    while (whole /= 10);
    put_plain(out, start);
}

static void put_number(RowText out, double number) {
    if (number >= 0 && number <= LARGEST_SCALE && number == floor(number))
        put_whole(out, (uint64_t)number);
    else
        put_plain(out, isfinite(number) ? units_exact(number).text : "");
}

static void put_text(RowText out, const char *text) {
    if (!text || !*text) {
        put_plain(out, "");
        return;
    }
    const size_t length = strnlen(text, LONGEST_DETAIL);
    const bool is_guarded = columns_needs_guard(text);
    if (!is_guarded && strcspn(text, ",;\"\t\r\n") == length && !strchr(" #", *text) &&
        text[length - 1] != ' ') {
        put_plain(out, text);
        return;
    }
    /* csv_write opens its quotes at once, so the guard takes their place and they move one byte back. */
    const size_t size = csv_write(NULL, 0, text, length);
    char *cell = reserve(out, is_guarded + size);
    csv_write(cell + is_guarded, size, text, length);
    if (is_guarded) {
        cell[0] = '"';
        cell[1] = '\'';
    }
    put_plain(out, "");
}

static void put_values(RowText out, const Names *names, const Values *values, const char *seed) {
    for (size_t i = 0; i < names->count; i++) {
        const Value *value = values_find(values, names->items[i]);
        if (seed && text_equal(names->items[i], SEED))
            put_text(out, seed);
        else if (value && !value->word)
            put_number(out, value->number);
        else
            put_text(out, value ? value->word : NULL);
    }
}

static void put_lead(RowText out, const Sweep *sweep, const Point *point, const char *system, double seconds,
                     SampleStatus status) {
    put_text(out, sweep->name);
    put_number(out, point->n);
    put_text(out, system);
    put_whole(out, point_attempts(point) + 1);
    put_number(out, seconds);
    put_plain(out, sample_status_names[status]);
    put_whole(out, (uint64_t)(point - sweep->points));
}

static void put_tail(RowText out, const SampleWriter *writer, const Point *point, const Sample *sample) {
    put_number(out, sample->lost_s);
    put_number(out, sample->cpu_s);
    put_number(out, sample->worst_tick_s);
    put_number(out, sample->max_rss_bytes);
    put_number(out, sample->working_set_bytes);
    put_text(out, sample->hash);
    put_text(out, sample->node);
    put_text(out, sample->cpu_model);
    put_text(out, sample->detail);
    for (size_t i = 0; i < OPTIONAL_COLUMN_COUNT; i++)
        put_number(out, *(const double *)((const char *)sample + optional_columns[i].offset));
    Pool scratch = {0};
    put_plain(out, courses_format(&scratch, &sample->course));
    pool_free(&scratch);
    put_values(out, &writer->layout.parameters, &point->parameters, sample->seed);
    put_values(out, &writer->layout.probes, &sample->probes, NULL);
    put_whole(out, writer->sample_count + 1);
    end_row(out);
}

static bool write_rows(SampleWriter *writer, Error *error) {
    const Buffer *rows = &writer->rows;
    const ssize_t written = TEMP_FAILURE_RETRY(write(writer->descriptor, rows->bytes, rows->length));
    if (written == (ssize_t)rows->length) {
        writer->size += written;
        return true;
    }
    const char *reason = written < 0 ? strerror(errno) : "the disk is full, or the file is at its size limit";
    const bool is_torn = written > 0 && ftruncate(writer->descriptor, writer->size) != 0;
    return fail_broken(error, "cannot write %s: %s%s", writer->path, reason,
                       is_torn ? "; its torn last row will be ignored" : "");
}

bool sample_writer_start(SampleWriter *writer, Error *error) {
    const RowText out = {writer->pool, &writer->rows};
    const Names header = columns_header(writer->pool, &writer->layout);
    if (header.count > MOST_COLUMNS)
        return fail_input(error, "the parameters and probes need %zu columns, more than the limit of %d",
                          header.count, MOST_COLUMNS);
    for (size_t i = 0; i < header.count; i++)
        put_text(out, header.items[i]);
    end_row(out);
    return write_rows(writer, error);
}

/* What could not be read back must not be written. */
static bool check_sample(const Sweep *sweep, const Sample *sample, Error *error) {
    if (sample->seconds < 0 ||
        (sample->status == SAMPLE_OK && !isfinite(metric_of_sample(sweep->metric, sample))))
        return fail_broken(error, "cannot store a time of %g s in the sweep '%s'", sample->seconds,
                           sweep->name);
    if (sample->systems.count > MOST_SYSTEMS)
        return fail_broken(error, "cannot store more than %d systems", MOST_SYSTEMS);
    return !(values_find(&sample->systems, TOTAL_SYSTEM) || values_find(&sample->systems, "")) ||
           fail_broken(error, "cannot store a system with no name, or with the name '" TOTAL_SYSTEM "'");
}

bool sample_writer_append(SampleWriter *writer, const Sweep *sweep, const Point *point, const Sample *sample,
                          Error *error) {
    const bool has_profile = metrics[sweep->metric].is_profiled && sample->status == SAMPLE_OK;
    if (!check_sample(sweep, sample, error) ||
        (has_profile && !profiles_write(writer->path, writer->sample_count + 1, &sample->profile, error)))
        return false;
    const RowText out = {writer->pool, &writer->rows};
    writer->rows.length = writer->tail.length = 0;
    if (sample->systems.count > 0) {
        Sample blank = sample_blank(sample->status);
        blank.seed = sample->seed;
        blank.node = sample->node;
        blank.cpu_model = sample->cpu_model;
        put_tail((RowText){writer->pool, &writer->tail}, writer, point, &blank);
    }
    for (size_t i = 0; i < sample->systems.count; i++) {
        const Value *system = &sample->systems.items[i];
        put_lead(out, sweep, point, system->name, system->number, sample->status);
        put_bytes(out, writer->tail.bytes, writer->tail.length);
    }
    put_lead(out, sweep, point, TOTAL_SYSTEM, sample->seconds, sample->status);
    put_tail(out, writer, point, sample);
    if (!write_rows(writer, error))
        return false;
    writer->sample_count++;
    return true;
}

bool sample_writer_flush(const SampleWriter *writer, Error *error) {
    return fsync(writer->descriptor) == 0 ||
           fail_broken(error, "cannot write %s: %s", writer->path, strerror(errno));
}
