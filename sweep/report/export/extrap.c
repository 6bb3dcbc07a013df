#include "report/export/extrap.h"

#include "base/files.h"
#include "base/units.h"
#include "report/export/members.h"
#include "report/selection.h"

#include <string.h>
#include <sys/stat.h>

#define LINE_START "{\"params\": {\"n\": "

/* Call path 0 is the whole, and the systems follow. */
static const Series *series_of(const Point *point, size_t call_path) {
    return call_path == 0 ? &point->total : point_system(point, call_path - 1);
}

static size_t count_curves(const Summary *summary) {
    return select_sweep_count(summary) + summary->study_count;
}

static const SweepSummary *curve_at(const Summary *summary, size_t index) {
    const size_t sweeps = select_sweep_count(summary);
    return index < sweeps ? select_sweep(summary, index)
                          : &summary->sweeps[summary->sweep_count + index - sweeps];
}

/* The sizes at which the call path has samples, as text that can be compared. */
static const char *sizes_of(Pool *pool, const SweepSummary *curve, size_t call_path) {
    Text sizes = {0};
    for (size_t i = 0; i < curve->point_count; i++) {
        const Point *point = curve->points[i].point;
        if (point->total.count > 0 && series_of(point, call_path)->count > 0) {
            text_append(pool, &sizes, units_exact(point->n).text);
            text_append_char(pool, &sizes, ' ');
        }
    }
    return text_string(&sizes);
}

/* There may be millions of lines, so all but the value is formatted once. */
static void put_samples(FILE *out, const char *ending, double n, const Series *series) {
    const Label scale = units_exact(n);
    for (size_t i = 0; i < series->count; i++)
        fprintf(out, LINE_START "%s}, \"value\": %.12g%s", scale.text, series->values[i], ending);
}

static void put_sweep(FILE *out, const Summary *summary, const SweepSummary *curve) {
    Pool pool = {0};
    const Sweep *sweep = curve->sweep;
    /* Extra-P would pool the sweeps' samples unless each had its own branch of the call tree. */
    const char *branch = count_curves(summary) > 1 ? pool_format(&pool, "%s->", sweep->name) : "";
    const char *sizes = sizes_of(&pool, curve, 0);
    for (size_t call_path = 0; call_path <= sweep->systems.count; call_path++) {
        if (strcmp(sizes_of(&pool, curve, call_path), sizes) != 0)
            continue;
        const char *name = call_path == 0 ? TOTAL_SYSTEM : sweep->systems.items[call_path - 1];
        const char *ending = pool_format(&pool, ", \"callpath\": %s, \"metric\": \"%s\"}\n",
                                         members_quote(&pool, pool_format(&pool, "%s%s", branch, name)),
                                         metrics[sweep->metric].name);
        for (size_t i = 0; i < curve->point_count; i++) {
            const Point *point = curve->points[i].point;
            if (point->total.count > 0)
                put_samples(out, ending, point->n, series_of(point, call_path));
        }
    }
    pool_free(&pool);
}

static bool write_sweeps(const char *path, const Summary *summary, const Indices *sweeps, Error *error) {
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    for (size_t i = 0; i < sweeps->count; i++)
        put_sweep(file.stream, summary, curve_at(summary, sweeps->items[i]));
    return files_commit(&file, error);
}

/* The user did not name this file, so only an earlier export may be replaced. */
static bool is_free(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    char start[sizeof LINE_START] = "";
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    const bool is_export = stream && fgets(start, sizeof start, stream) && strcmp(start, LINE_START) == 0;
    if (stream)
        fclose(stream);
    return is_export;
}

static bool name_files(Pool *pool, const char *path, size_t count, Names *paths, Error *error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail_input(
            error, "--extrap: the sweeps' sizes differ, so each needs a file; name a plain one, not %s",
            path);
    const char *extension = strrchr(basename(path), '.');
    extension = extension ? extension : path + strlen(path);
    for (size_t i = 2; i <= count; i++) {
        const char *next = pool_format(pool, "%.*s.%zu%s", (int)(extension - path), path, i, extension);
        if (!is_free(next))
            return fail_input(
                error, "--extrap would write over %s, which is no such export; give another name", next);
        names_append(pool, paths, next);
    }
    return true;
}

bool extrap_write(Pool *pool, const char *path, const Summary *summary, Names *paths, Error *error) {
    Indices measured = {0};
    const char *first_sizes = NULL;
    bool do_sizes_differ = false;
    for (size_t i = 0; i < count_curves(summary); i++) {
        const char *sizes = sizes_of(pool, curve_at(summary, i), 0);
        if (!*sizes)
            continue;
        first_sizes = first_sizes ? first_sizes : sizes;
        do_sizes_differ |= strcmp(sizes, first_sizes) != 0;
        *POOL_APPEND(pool, measured.items, measured.count) = i;
    }
    *paths = (Names){0};
    names_add(pool, paths, path);
    if (!do_sizes_differ)
        return write_sweeps(path, summary, &measured, error);
    bool is_written = name_files(pool, path, measured.count, paths, error);
    for (size_t i = 0; is_written && i < measured.count; i++)
        is_written = write_sweeps(paths->items[i], summary, &(Indices){&measured.items[i], 1}, error);
    return is_written;
}
