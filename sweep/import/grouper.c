#include "import/grouper.h"

#include "base/units.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <xxhash.h>

/* Each has a point of its own, and is looked up by name. */
enum { MOST_IMPORTED_SEEDS = 10000 };

Row row_blank(void) {
    return (Row){.program = "", .sample = sample_blank(SAMPLE_OK), .min_s = NAN, .mean_s = NAN};
}

const char *grouper_text(Grouper *grouper, const char *text) {
    return text_legible(grouper->pool, text, strlen(text));
}

void grouper_note(Grouper *grouper, const char *format, ...) {
    char note[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    names_add(grouper->pool, &grouper->run->results.notes,
              text_legible(&grouper->scratch, note, strlen(note)));
}

/* A key that does not fit ends up with a length beyond the buffer's. */
static void add_to_key(Grouper *grouper, const void *bytes, size_t length) {
    if (grouper->key_length + length <= sizeof grouper->key)
        memcpy(grouper->key + grouper->key_length, bytes, length);
    grouper->key_length += length;
}

static void add_text_to_key(Grouper *grouper, const char *text) {
    size_t length = grouper->key_length;
    for (; text && *text && length < sizeof grouper->key; text++)
        grouper->key[length++] = *text;
    grouper->key_length = length;
    add_to_key(grouper, "", 1);
}

/* Gives the length of the key's first part, which holds the arguments. */
static size_t make_key(Grouper *grouper, const Row *row) {
    grouper->key_length = 0;
    for (size_t i = 0; i < row->arguments.count; i++) {
        const Field *argument = &row->arguments.items[i];
        add_text_to_key(grouper, argument->name);
        if (isnan(argument->number))
            add_text_to_key(grouper, argument->text);
        else
            add_to_key(grouper, &argument->number, sizeof argument->number);
    }
    const size_t arguments_length = grouper->key_length;
    add_text_to_key(grouper, row->program);
    add_text_to_key(grouper, row->system);
    add_text_to_key(grouper, grouper->cpu_model);
    if (row->serial != 0)
        add_to_key(grouper, &row->serial, sizeof row->serial);
    return arguments_length;
}

/* Two names that differ only in stray bytes would be shown as one. */
static bool check_name(Grouper *grouper, const char *name, Error *error) {
    json_t *valid = json_string(name);
    const bool is_utf8 = valid != NULL;
    json_decref(valid);
    return is_utf8 || fail_input(error, "the name '%.80s' is not UTF-8 text; save the file as UTF-8",
                                 grouper_text(grouper, name));
}

/* One copy serves every case. */
static const char *keep_name(Grouper *grouper, const char *name) {
    Names *names = &grouper->field_names;
    const size_t position = index_find_or_add(&grouper->name_index, name, strlen(name), names->count);
    if (position == names->count)
        names_append(&grouper->scratch, names, pool_copy(&grouper->scratch, name));
    return names->items[position];
}

/* The two least stand for all of a field's values, in whatever order the rows come. */
static void keep_least(Field *kept, const Field *field) {
    const double value =
        isnan(field->number) ? (double)XXH3_64bits(field->text, strlen(field->text)) : field->number;
    if (value == kept->least[0] || value >= kept->least[1])
        return;
    kept->least[1] = fmax(value, kept->least[0]);
    kept->least[0] = fmin(value, kept->least[0]);
}

static bool merge_fields(Grouper *grouper, Fields *kept, const Fields *fields, Error *error) {
    Pool *pool = &grouper->scratch;
    const bool is_first_row = kept->count == 0;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        Field *first = is_first_row ? NULL : fields_find(kept, field->name, i);
        if (!first) {
            if (!limits_check(kept->count + 1, MOST_COLUMNS, "parameters and counters", error) ||
                !limits_check(++grouper->field_count, MOST_IMPORTED_VALUES, "values of parameters", error))
                return false;
            first = POOL_APPEND(pool, kept->items, kept->count);
            *first = (Field){field->kind, keep_name(grouper, field->name), .number = NAN,
                             .least = {INFINITY, INFINITY}};
        }
        if (field->kind == FIELD_UNKNOWN && !field_is_missing(field))
            keep_least(first, field);
        if (field_is_missing(first)) {
            const bool needs_text = field->text && (isnan(field->number) || field->kind <= FIELD_SETTING);
            first->text = needs_text ? pool_copy(pool, field->text) : NULL;
            first->number = field->number;
        } else if (!field_is_missing(field)) {
            first->varies |= !fields_equal(field, first);
        }
    }
    return true;
}

static bool add_case(Grouper *grouper, const Row *row, size_t arguments_length, Error *error) {
    Pool *pool = &grouper->scratch;
    const size_t position = grouper->cases.count;
    if (!limits_check(position + 1, MOST_IMPORTED_POINTS, "points", error) ||
        !check_name(grouper, row->program, error) ||
        (row->system && !check_name(grouper, row->system, error)))
        return false;
    Case *item = pool_alloc(pool, 1, sizeof *item);
    grouper->blank.point_count = 0;
    *item = (Case){.name = pool_copy(pool, row->program),
                   .system = row->system ? pool_copy(pool, row->system) : NULL,
                   .cpu_model = grouper->cpu_model,
                   .serial = row->serial,
                   .arguments_id =
                       index_find_or_add(&grouper->argument_index, grouper->key, arguments_length, position),
                   .point = *sweep_add_point(pool, &grouper->blank, NAN)};
    cases_add(pool, &grouper->cases, item);
    return merge_fields(grouper, &item->arguments, &row->arguments, error);
}

static bool add_times(Grouper *grouper, Case *item, const Row *row, Error *error) {
    if (row->min_s < 0 || row->mean_s < 0)
        return fail_input(error, "found a time of %g, expected zero or more", fmin(row->min_s, row->mean_s));
    if (!isnan(row->min_s))
        series_add(grouper->pool, &item->minima, row->min_s);
    if (!isnan(row->mean_s))
        series_add(grouper->pool, &item->means, row->mean_s);
    if (row->time_count == 0 && row->sample.max_rss_bytes > 0)
        series_add(grouper->pool, &item->point.others[METRIC_MEMORY], row->sample.max_rss_bytes);
    Sample sample = row->sample;
    /* Nor is a summary's minimum to be taken across seeds. */
    if (sample.seed && !isnan(fmin(row->min_s, row->mean_s)))
        series_add(grouper->pool, &point_seed(grouper->pool, &item->point, sample.seed)->total,
                   fmin(row->min_s, row->mean_s));
    for (size_t i = 0; i < row->time_count; i++) {
        sample.seconds = row->times[i];
        if (sample.seconds < 0)
            return fail_input(error, "found a time of %g, expected zero or more", sample.seconds);
        /* A list of runs has nothing but their times. */
        if (i > 0 && item->point.total.count > 0 && !isnan(sample.seconds)) {
            series_add(grouper->pool, &item->point.total, sample.seconds);
            continue;
        }
        const bool has_failed = isnan(sample.seconds) && row->sample.status != SAMPLE_OUT_OF_MEMORY;
        sample.status = has_failed ? SAMPLE_FAILED : row->sample.status;
        sample.detail = has_failed && !row->sample.detail ? "it has no time" : row->sample.detail;
        point_add_sample(grouper->pool, &grouper->blank, &item->point, &sample);
    }
    return limits_check(item->point.seed_count, MOST_IMPORTED_SEEDS, "seeds at one size", error);
}

bool grouper_add(Grouper *grouper, const Row *row, Error *error) {
    if (row->sample.cpu_model) {
        Names *models = &grouper->cpu_models;
        const size_t model = names_add(&grouper->scratch, models, row->sample.cpu_model);
        grouper->cpu_model = models->items[model];
        if (!limits_check(models->count, MOST_CPU_MODELS, "CPU models", error))
            return false;
    }
    const size_t arguments_length = make_key(grouper, row);
    if (grouper->key_length > sizeof grouper->key)
        return fail_input(error, "a name and its arguments are longer than the limit of %s",
                          units_bytes(sizeof grouper->key).text);
    const size_t position =
        index_find_or_add(&grouper->case_index, grouper->key, grouper->key_length, grouper->cases.count);
    if (position == grouper->cases.count && !add_case(grouper, row, arguments_length, error))
        return false;
    Case *item = grouper->cases.items[position];
    grouper->sample_count += row->time_count > 0 ? row->time_count : 1;
    return limits_check(grouper->sample_count, MOST_IMPORTED_SAMPLES, "samples", error) &&
           merge_fields(grouper, &item->others, &row->others, error) && add_times(grouper, item, row, error);
}

void grouper_free(Grouper *grouper) {
    index_free(&grouper->case_index);
    index_free(&grouper->argument_index);
    index_free(&grouper->name_index);
    pool_free(&grouper->scratch);
}
