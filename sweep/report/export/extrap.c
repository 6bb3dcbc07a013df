#include "report/export/extrap.h"

#include "base/files.h"
#include "base/units.h"
#include "report/export/members.h"
#include "report/phrases/phrases.h"
#include "report/selection.h"

#include <string.h>
#include <sys/stat.h>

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

/* What each of the curve's lines starts with. A study's n counts its workers, which have their own name. */
static const char *line_start(Pool *pool, const SweepSummary *curve) {
    const char *name = sweep_is_study(curve->sweep) ? phrase_scale(curve->sweep) : "n";
    return pool_format(pool, "{\"params\": {%s: ", members_quote(pool, name));
}

/* The parameter and the sizes at which the call path has samples, as text that can be compared. */
static const char *sizes_of(Pool *pool, const SweepSummary *curve, size_t call_path) {
    const char *start = line_start(pool, curve);
    Text sizes = {0};
    for (size_t i = 0; i < curve->point_count; i++) {
        const Point *point = curve->points[i].point;
        if (point->total.count > 0 && series_of(point, call_path)->count > 0) {
            text_append(pool, &sizes, start);
            text_append(pool, &sizes, units_exact(point->n).text);
        }
    }
    return text_string(&sizes);
}

static void put_sweep(FILE *out, const Summary *summary, const SweepSummary *curve) {
    Pool pool = {0};
    const Sweep *sweep = curve->sweep;
    /* Extra-P would pool the sweeps' samples unless each had its own branch of the call tree. */
    const char *branch = count_curves(summary) > 1 ? pool_format(&pool, "%s->", sweep->name) : "";
    const char *sizes = sizes_of(&pool, curve, 0);
    const char *start = line_start(&pool, curve);
    for (size_t call_path = 0; call_path <= sweep->systems.count; call_path++) {
        if (strcmp(sizes_of(&pool, curve, call_path), sizes) != 0)
            continue;
        const char *name = call_path == 0 ? TOTAL_SYSTEM : sweep->systems.items[call_path - 1];
        const char *ending = pool_format(&pool, ", \"callpath\": %s, \"metric\": \"%s\"}\n",
                                         members_quote(&pool, pool_format(&pool, "%s%s", branch, name)),
                                         metrics[sweep->metric].name);
        for (size_t i = 0; i < curve->point_count; i++) {
            const Point *point = curve->points[i].point;
            const Series *series = series_of(point, call_path);
            /* There may be millions of lines, so all but the value is formatted once. */
            const Label scale = units_exact(point->n);
            for (size_t j = 0; j < series->count && point->total.count > 0; j++)
                fprintf(out, "%s%s}, \"value\": %.12g%s", start, scale.text, series->values[j], ending);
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
static bool is_free(Pool *pool, const char *path, const char *start) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    char *found = pool_alloc(pool, strlen(start) + 1, 1);
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    const bool is_export = stream && fread(found, strlen(start), 1, stream) == 1 && strcmp(found, start) == 0;
    if (stream)
        fclose(stream);
    return is_export;
}

static bool name_files(Pool *pool, const char *path, const Summary *summary, const Indices *curves,
                       Names *paths, Error *error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail_input(
            error, "--extrap: the sweeps' sizes differ, so each needs a file; name a plain one, not %s",
            path);
    const char *extension = strrchr(basename(path), '.');
    extension = extension ? extension : path + strlen(path);
    for (size_t i = 1; i < curves->count; i++) {
        const char *next = pool_format(pool, "%.*s.%zu%s", (int)(extension - path), path, i + 1, extension);
        if (!is_free(pool, next, line_start(pool, curve_at(summary, curves->items[i]))))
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
    bool is_written = name_files(pool, path, summary, &measured, paths, error);
    for (size_t i = 0; is_written && i < measured.count; i++)
        is_written = write_sweeps(paths->items[i], summary, &(Indices){&measured.items[i], 1}, error);
    return is_written;
}
