#include "store/harvest.h"

#include "base/units.h"
#include "store/limits.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static bool within(size_t count, size_t limit, const char *what, Error *error) {
    return count <= limit ||
           fail_input(error, "more %s than the limit of %s", what, units_count((double)limit).text);
}

bool harvest_count_sample(Harvest *harvest, Error *error) {
    return within(++harvest->sample_count, MOST_IMPORTED_SAMPLES, "samples", error);
}

bool harvest_count_values(Harvest *harvest, size_t count, Error *error) {
    harvest->value_count += count;
    return within(harvest->value_count, MOST_IMPORTED_VALUES, "values of parameters and systems", error);
}

const char *harvest_text(Harvest *harvest, const char *text) {
    return text_printable(harvest->pool, text, strlen(text));
}

void harvest_note(Harvest *harvest, const char *format, ...) {
    char note[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    names_add(harvest->pool, &harvest->run->notes, text_printable(&harvest->scratch, note, strlen(note)));
}

static bool add_sweep(Harvest *harvest, const char *name, const char *cpu_model, Error *error) {
    json_t *valid = json_string(name);
    const bool is_utf8 = valid != NULL;
    json_decref(valid);
    if (!is_utf8)
        return fail_input(error, "the name '%.80s' is not UTF-8 text; save the file as UTF-8",
                          harvest_text(harvest, name));
    size_t count = harvest->run->sweep_count;
    if (!within(count + 1, MOST_IMPORTED_SWEEPS, "sweeps", error)) {
        harvest->is_naming_wrong = harvest->naming_column && harvest->naming != NAMING_NONE;
        return false;
    }
    *POOL_APPEND(&harvest->scratch, harvest->crops, count) =
        (Crop){.cpu_model = harvest_text(harvest, cpu_model)};
    run_add_sweep(harvest->pool, harvest->run, harvest_text(harvest, name), SWEEP_CURVE);
    return true;
}

bool harvest_sweep(Harvest *harvest, const char *name, const char *cpu_model, size_t *sweep, Error *error) {
    char key[LONGEST_NAME + 2];
    if (strlen(name) + strlen(cpu_model) > LONGEST_NAME)
        return fail_input(error, "a name is longer than the limit of %s", units_bytes(LONGEST_NAME).text);
    const size_t length = (size_t)(stpcpy(stpcpy(key, name) + 1, cpu_model) - key);
    *sweep = index_find(&harvest->sweep_index, key, length);
    if (*sweep != NOT_FOUND)
        return true;
    *sweep = harvest->run->sweep_count;
    index_add(&harvest->sweep_index, key, length, *sweep);
    return add_sweep(harvest, name, cpu_model, error);
}

static void add_point(Harvest *harvest, size_t position, double n, const char *scale_name) {
    Sweep *sweep = &harvest->run->sweeps[position];
    size_t count = sweep->point_count;
    (void)POOL_APPEND(&harvest->scratch, harvest->crops[position].traits, count);
    sweep_add_point(harvest->pool, sweep, n);
    if (!sweep->scale_name && strcmp(scale_name, "n") != 0)
        sweep->scale_name = harvest_text(harvest, scale_name);
}

bool harvest_spot(Harvest *harvest, size_t sweep, double n, const char *scale_name, Spot *spot,
                  Error *error) {
    Sweep *home = &harvest->run->sweeps[sweep];
    const double key[] = {(double)sweep, n};
    size_t point = index_find(&harvest->point_index, key, sizeof key);
    if (point == NOT_FOUND) {
        if (n > LARGEST_SCALE)
            return fail_input(error, "found the scale %g, expected at most %g", n, LARGEST_SCALE);
        if (!within(++harvest->point_count, MOST_IMPORTED_POINTS, "points", error))
            return false;
        point = home->point_count;
        index_add(&harvest->point_index, key, sizeof key, point);
        add_point(harvest, sweep, n, scale_name);
    }
    *spot = (Spot){home, &home->points[point], &harvest->crops[sweep].traits[point]};
    return true;
}

bool harvest_kind(Harvest *harvest, TraitKind kind, size_t *index, Error *error) {
    /* A probe's key takes in the NUL, so that a parameter may have the same name. */
    const size_t length = strlen(kind.name) + kind.is_probe;
    *index = index_find(&harvest->kind_index, kind.name, length);
    if (*index != NOT_FOUND)
        return true;
    *index = harvest->kind_count;
    index_add(&harvest->kind_index, kind.name, length, *index);
    kind.name = harvest_text(harvest, kind.name);
    *POOL_APPEND(&harvest->scratch, harvest->kinds, harvest->kind_count) = kind;
    return within(harvest->kind_count, MOST_COLUMNS, "parameters and counters", error);
}

Trait *harvest_trait(Harvest *harvest, Traits *traits, size_t kind, size_t hint, Error *error) {
    if (hint < traits->count && traits->items[hint].kind == kind)
        return &traits->items[hint];
    for (size_t i = 0; i < traits->count; i++)
        if (traits->items[i].kind == kind)
            return &traits->items[i];
    if (!harvest_count_values(harvest, 1, error))
        return NULL;
    Trait *trait = POOL_APPEND(&harvest->scratch, traits->items, traits->count);
    trait->kind = kind;
    return trait;
}

void harvest_observe(Trait *trait, const char *text, double number) {
    if (trait->is_set) {
        trait->varies |= isnan(number) ? !text_equal(text, trait->text) : number != trait->number;
    } else {
        trait->is_set = true;
        trait->text = text;
        trait->number = number;
    }
}

void harvest_summary(Harvest *harvest, Spot spot, double min_s, double mean_s) {
    Point *point = spot.point;
    Sample sample = sample_blank(SAMPLE_OK);
    sample.seconds = isnan(min_s) ? mean_s : min_s;
    if (isnan(sample.seconds))
        return;
    harvest->points_with_only_means += isnan(min_s) && point->total.count == 0;
    point_add_sample(harvest->pool, spot.sweep, point, &sample);
    const double earlier_s = point->stated_mean_s;
    if (!isnan(mean_s))
        point->stated_mean_s =
            isnan(earlier_s) ? mean_s : earlier_s + (mean_s - earlier_s) / (double)point->total.count;
}

void harvest_free(Harvest *harvest) {
    index_free(&harvest->sweep_index);
    index_free(&harvest->point_index);
    index_free(&harvest->kind_index);
    pool_free(&harvest->scratch);
}
