#include "import/grouper.h"

#include "base/units.h"
#include "table/limits.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static bool within(size_t count, size_t limit, const char *what, Error *error) {
    return count <= limit ||
           fail_input(error, "more %s than the limit of %s", what, units_count((double)limit).text);
}

bool grouper_count_sample(Grouper *grouper, Error *error) {
    return within(++grouper->sample_count, MOST_IMPORTED_SAMPLES, "samples", error);
}

bool grouper_count_values(Grouper *grouper, size_t count, Error *error) {
    grouper->value_count += count;
    return within(grouper->value_count, MOST_IMPORTED_VALUES, "values of parameters and systems", error);
}

const char *grouper_text(Grouper *grouper, const char *text) {
    return text_printable(grouper->pool, text, strlen(text));
}

void grouper_note(Grouper *grouper, const char *format, ...) {
    char note[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    names_add(grouper->pool, &grouper->run->results.notes,
              text_printable(&grouper->scratch, note, strlen(note)));
}

static bool add_sweep(Grouper *grouper, const char *name, const char *cpu_model, Error *error) {
    json_t *valid = json_string(name);
    const bool is_utf8 = valid != NULL;
    json_decref(valid);
    if (!is_utf8)
        return fail_input(error, "the name '%.80s' is not UTF-8 text; save the file as UTF-8",
                          grouper_text(grouper, name));
    size_t count = grouper->run->results.sweep_count;
    if (!within(count + 1, MOST_IMPORTED_SWEEPS, "sweeps", error)) {
        grouper->is_naming_wrong = grouper->naming_column && grouper->naming != NAMING_NONE;
        return false;
    }
    *POOL_APPEND(&grouper->scratch, grouper->crops, count) =
        (Crop){.cpu_model = grouper_text(grouper, cpu_model)};
    run_add_sweep(grouper->pool, grouper->run, grouper_text(grouper, name), SWEEP_CURVE);
    return true;
}

bool grouper_sweep(Grouper *grouper, const char *name, const char *cpu_model, size_t *sweep, Error *error) {
    char key[LONGEST_NAME + 2];
    if (strlen(name) + strlen(cpu_model) > LONGEST_NAME)
        return fail_input(error, "a name is longer than the limit of %s", units_bytes(LONGEST_NAME).text);
    const size_t length = (size_t)(stpcpy(stpcpy(key, name) + 1, cpu_model) - key);
    *sweep = index_find(&grouper->sweep_index, key, length);
    if (*sweep != NOT_FOUND)
        return true;
    *sweep = grouper->run->results.sweep_count;
    index_add(&grouper->sweep_index, key, length, *sweep);
    return add_sweep(grouper, name, cpu_model, error);
}

static void add_point(Grouper *grouper, size_t position, double n, const char *scale_name) {
    Sweep *sweep = &grouper->run->results.sweeps[position];
    size_t count = sweep->point_count;
    (void)POOL_APPEND(&grouper->scratch, grouper->crops[position].traits, count);
    sweep_add_point(grouper->pool, sweep, n);
    if (!sweep->axis.name && strcmp(scale_name, "n") != 0)
        sweep->axis.name = grouper_text(grouper, scale_name);
}

bool grouper_spot(Grouper *grouper, size_t sweep, double n, const char *scale_name, Spot *spot,
                  Error *error) {
    Sweep *home = &grouper->run->results.sweeps[sweep];
    const double key[] = {(double)sweep, n};
    size_t point = index_find(&grouper->point_index, key, sizeof key);
    if (point == NOT_FOUND) {
        if (n > LARGEST_SCALE)
            return fail_input(error, "found the scale %g, expected at most %g", n, LARGEST_SCALE);
        if (!within(++grouper->point_count, MOST_IMPORTED_POINTS, "points", error))
            return false;
        point = home->point_count;
        index_add(&grouper->point_index, key, sizeof key, point);
        add_point(grouper, sweep, n, scale_name);
    }
    *spot = (Spot){home, &home->points[point], &grouper->crops[sweep].traits[point]};
    return true;
}

bool grouper_kind(Grouper *grouper, TraitKind kind, size_t *index, Error *error) {
    /* A probe's key takes in the NUL, so that a parameter may have the same name. */
    const size_t length = strlen(kind.name) + kind.is_probe;
    *index = index_find(&grouper->kind_index, kind.name, length);
    if (*index != NOT_FOUND)
        return true;
    *index = grouper->kind_count;
    index_add(&grouper->kind_index, kind.name, length, *index);
    kind.name = grouper_text(grouper, kind.name);
    *POOL_APPEND(&grouper->scratch, grouper->kinds, grouper->kind_count) = kind;
    return within(grouper->kind_count, MOST_COLUMNS, "parameters and counters", error);
}

Trait *grouper_trait(Grouper *grouper, Traits *traits, size_t kind, size_t hint, Error *error) {
    if (hint < traits->count && traits->items[hint].kind == kind)
        return &traits->items[hint];
    for (size_t i = 0; i < traits->count; i++)
        if (traits->items[i].kind == kind)
            return &traits->items[i];
    if (!grouper_count_values(grouper, 1, error))
        return NULL;
    Trait *trait = POOL_APPEND(&grouper->scratch, traits->items, traits->count);
    trait->kind = kind;
    return trait;
}

void grouper_observe(Trait *trait, const char *text, double number) {
    if (trait->is_set) {
        trait->varies |= isnan(number) ? !text_equal(text, trait->text) : number != trait->number;
    } else {
        trait->is_set = true;
        trait->text = text;
        trait->number = number;
    }
}

void grouper_summary(Grouper *grouper, Spot spot, double min_s, double mean_s) {
    Point *point = spot.point;
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = isnan(min_s) ? mean_s : min_s;
    if (isnan(sample.seconds))
        return;
    grouper->points_with_only_means += isnan(min_s) && point->total.count == 0;
    point_add_sample(grouper->pool, spot.sweep, point, &sample);
    const double earlier_s = point->stated_mean_s;
    if (!isnan(mean_s))
        point->stated_mean_s =
            isnan(earlier_s) ? mean_s : earlier_s + (mean_s - earlier_s) / (double)point->total.count;
}

void grouper_free(Grouper *grouper) {
    index_free(&grouper->sweep_index);
    index_free(&grouper->point_index);
    index_free(&grouper->kind_index);
    pool_free(&grouper->scratch);
}
