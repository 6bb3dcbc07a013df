/* Runs gnuplot, and writes what it draws: gnuplot does not notice a full disk. */
#include "report/chart/plots.h"

#include "base/own_files.h"
#include "host/capture.h"
#include "report/chart/gnuplot.h"
#include "report/text/prose.h"
#include "report/text/writer.h"

#include <stdlib.h>
#include <string.h>

/* Ends each picture in gnuplot's output. No label holds a control character. */
#define SEPARATOR "\001simsweep: the end of a picture\001"

static const char *const extensions[PICTURE_FORMAT_COUNT] = {"svg", "png", "pdf"};

typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} PlotScript;

static bool script_open(PlotScript *script, Error *error) {
    script->stream = open_memstream(&script->text, &script->length);
    return script->stream || fail_broken(error, "cannot draw the plots: out of memory");
}

/* As a script file, unlike on plain standard input, gnuplot stops at its first error. */
static bool script_run(Pool *pool, PlotScript *script, Capture *capture, Error *error) {
    fclose(script->stream);
    const CaptureRequest request = {(const char *[]){"gnuplot", "-d", "/dev/stdin", NULL},
                                    (const char *[]){"LC_ALL=C.UTF-8", "GNUTERM", NULL}, script->text,
                                    script->length};
    const bool has_run = capture_run(pool, &request, capture, error);
    free(script->text);
    if (capture->is_missing)
        error_set(
            error, STATUS_BROKEN,
            "no plots, since gnuplot is not installed. Install it (on Debian: apt install gnuplot-nox), "
            "and draw a stored run with: simsweep report DIR --out DIR");
    return has_run;
}

/* Mends what gnuplot writes: "]]>" is not XML, a viewer without the face would fall back on a serif, and
 * the titles, which a viewer shows as tooltips, are gnuplot's own and not the chart's. */
static void put_svg(FILE *out, const char *at, const char *end, const char *title) {
    static const char face[] = "font-family=\"" PICTURE_FACE;
    while (at < end) {
        const char *rest;
        if ((rest = text_after(at, "]]>"))) {
            fputs("]]&gt;", out);
        } else if ((rest = text_after(at, face))) {
            fprintf(out, "%s, Arial, sans-serif", face);
        } else if (text_after(at, "<title>") && (rest = strstr(at, "</title>"))) {
            fputs("<title>", out);
            prose_put_xml(out, title);
        } else {
            putc(*at, out);
            rest = at + 1;
        }
        at = rest;
    }
}

static bool write_picture(Pool *pool, const char **path, const Chart *chart, PictureFormat format,
                          const char *bytes, const char *end, Error *error) {
    OutputFile file;
    if (!end || end == bytes)
        return fail_broken(error, "gnuplot drew nothing for %s", *path);
    if (!own_file_create(pool, &file, *path, error))
        return false;
    *path = file.path;
    if (format == PICTURE_SVG)
        put_svg(file.stream, bytes, end, chart->title);
    else
        fwrite(bytes, 1, (size_t)(end - bytes), file.stream);
    return own_file_commit(&file, error);
}

/* One process draws them all, since starting one costs more than most pictures do. */
static bool draw_formats(Pool *pool, Charts charts, size_t formats, const PlotOptions *options,
                         PlotResult *result, Error *error) {
    PlotScript script;
    Capture capture;
    *result = (PlotResult){0};
    if (charts.count == 0)
        return true;
    if (!script_open(&script, error))
        return false;
    for (size_t i = 0; i < charts.count; i++) {
        const Layout layout = layout_chart(pool, &charts.items[i], options->for_slides);
        for (size_t format = 0; format < formats; format++) {
            gnuplot_put_picture(script.stream, &charts.items[i], &layout, (PictureFormat)format);
            fputs("set terminal unknown\nset print '-'\nprint '" SEPARATOR "'\n", script.stream);
        }
    }
    if (!script_run(pool, &script, &capture, error)) {
        result->gnuplot_is_missing = capture.is_missing;
        return capture.is_missing;
    }
    if (!files_make_folders(options->folder, error))
        return false;
    const char *bytes = capture.output;
    for (size_t i = 0; i < charts.count * formats; i++) {
        const Chart *chart = &charts.items[i / formats];
        const char *path = files_join(pool, options->folder,
                                      pool_format(pool, "%s.%s", chart->name, extensions[i % formats]));
        const char *end = memmem(bytes, capture.output_length - (size_t)(bytes - capture.output),
                                 SEPARATOR "\n", sizeof SEPARATOR);
        if (!write_picture(pool, &path, chart, (PictureFormat)(i % formats), bytes, end, error))
            return false;
        names_add(pool, &result->paths, path);
        bytes = end + sizeof SEPARATOR;
    }
    return true;
}

bool plots_draw_charts(Pool *pool, Charts charts, const PlotOptions *options, PlotResult *result,
                       Error *error) {
    if (draw_formats(pool, charts, options->for_slides ? PICTURE_FORMAT_COUNT : PICTURE_PDF, options, result,
                     error))
        return true;
    if (!strstr(error->message, "unknown or ambiguous terminal type"))
        return false;
    *error = (Error){0};
    const bool ok = draw_formats(pool, charts, PICTURE_SVG + 1, options, result, error);
    result->has_only_svg = true;
    return ok;
}

bool plots_draw(Pool *pool, const Summary *summary, const PlotOptions *options, PlotResult *result,
                Error *error) {
    return plots_draw_charts(pool, charts_of_run(pool, summary, options->heading), options, result, error);
}

static void put_sketch(Pool *pool, FILE *out, const Chart *chart, char *drawing) {
    Writer writer = writer_for_terminal(pool, out);
    writer.has_begun = true;
    writer_paragraph(
        &writer, TONE_PLAIN,
        pool_format(pool, "The %s against %s, both on logarithmic axes", chart->y.title, chart->x.title));
    for (const char *line; (line = strsep(&drawing, "\n"));) {
        line += strspn(line, "\f");
        int length = (int)strlen(line);
        while (length > 0 && line[length - 1] == ' ')
            length--;
        if (length > 0)
            fprintf(out, "%.*s\n", length, line);
    }
    Facts legend = {0};
    for (size_t i = 0; i < chart->trace_count; i++)
        if (gnuplot_sketch_symbol(chart, i))
            facts_add(pool, &legend, pool_format(pool, "%c", gnuplot_sketch_symbol(chart, i)),
                      chart->traces[i].label);
    if (chart_can_show(chart->budget))
        facts_add(pool, &legend, "-",
                  pool_format(pool, "the budget, %s", chart->y.label(chart->budget).text));
    writer_facts(&writer, &legend);
    writer_paragraphs(&writer, chart->captions);
}

static bool sketch(Pool *pool, FILE *out, Charts charts, Error *error) {
    PlotScript script;
    Capture capture;
    if (charts.count == 0 || !text_equal(charts.items->name, "overview"))
        return true;
    if (!script_open(&script, error))
        return false;
    gnuplot_put_sketch(script.stream, charts.items);
    if (!script_run(pool, &script, &capture, error))
        return false;
    put_sketch(pool, out, charts.items, capture.output);
    return true;
}

bool plots_draw_in_terminal(FILE *out, Charts charts, Error *error) {
    Pool pool = {0};
    const bool has_drawn = sketch(&pool, out, charts, error);
    pool_free(&pool);
    return has_drawn;
}
