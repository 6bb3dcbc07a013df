/* A grid's heat map, with the budget's contour and the paths of production and the sweeps. */
#include "report/chart/chart.h"

#include "report/selection.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TILES_ACROSS = 40, MOST_TICKS = 16, MOST_PATHS = 12, UNMEASURED_GREY = 0xEDEDED };

/* A path may stretch the map by this factor, and is cut off beyond that. */
#define FURTHEST_PATH 4

typedef struct {
    const GridSummary *grid;
    Indices shown[2];
} Map;

static double coordinate(const Map *map, size_t axis, size_t index) {
    return map->grid->axes[axis][map->shown[axis].items[index]];
}

static const PointSummary *cell_at(const Map *map, size_t x, size_t y) {
    return &map->grid->cells[map->shown[1].items[y] * map->grid->axis_counts[0] + map->shown[0].items[x]];
}

static double cell_s(const PointSummary *cell) {
    return fmax(cell->min, phrase_lower_bound_s(cell));
}

/* A tile reaches half-way to its neighbours, and as far again where it has none. */
static void tile_edges(const Map *map, size_t axis, size_t index, double edges[2]) {
    const double centre = coordinate(map, axis, index);
    const double below = index > 0 ? sqrt(centre / coordinate(map, axis, index - 1)) : NAN;
    const double above =
        index + 1 < map->shown[axis].count ? sqrt(coordinate(map, axis, index + 1) / centre) : NAN;
    const double either = isfinite(below) ? below : isfinite(above) ? above : 2;
    edges[0] = centre / either;
    edges[1] = centre * (isfinite(above) ? above : either);
}

static void add_tile(Pool *pool, Chart *chart, const Map *map, size_t x, size_t y) {
    const PointSummary *cell = cell_at(map, x, y);
    Tile tile = {.colour =
                     chart_can_show(cell_s(cell)) ? chart_heat_colour(chart, cell_s(cell)) : UNMEASURED_GREY};
    tile_edges(map, 0, x, tile.x);
    tile_edges(map, 1, y, tile.y);
    if (!cell->point || !chart_can_show(tile.x[0]) || !chart_can_show(tile.y[0]))
        return;
    const char *minimum = phrase_minimum(pool, cell);
    tile.text = minimum;
    tile.tip = pool_format(pool, "%s\n%s", phrase_place(pool, map->grid->sweep, cell->point),
                           minimum ? minimum : "no time");
    for (size_t end = 0; end < 2; end++) {
        axis_include(&chart->x, tile.x[end]);
        axis_include(&chart->y, tile.y[end]);
    }
    *POOL_APPEND(pool, chart->tiles, chart->tile_count) = tile;
}

/* One step of marching squares, in logarithms: where the budget cuts the sides of four cells' square. */
static void add_contour_piece(Pool *pool, Trace *contour, const Map *map, size_t x, size_t y,
                              double budget_s) {
    const size_t xs[] = {x, x + 1, x + 1, x, x};
    const size_t ys[] = {y, y, y + 1, y + 1, y};
    Trace cuts = {0};
    for (size_t side = 0; side < 4; side++) {
        const double from = log(cell_s(cell_at(map, xs[side], ys[side])) / budget_s);
        const double to = log(cell_s(cell_at(map, xs[side + 1], ys[side + 1])) / budget_s);
        if (!isfinite(from + to) || (from > 0) == (to > 0))
            continue;
        const double part = from / (from - to);
        trace_add_dot(pool, &cuts,
                      (Dot){.x = pow(coordinate(map, 0, xs[side]), 1 - part) *
                                 pow(coordinate(map, 0, xs[side + 1]), part),
                            .y = pow(coordinate(map, 1, ys[side]), 1 - part) *
                                 pow(coordinate(map, 1, ys[side + 1]), part)});
    }
    for (size_t i = 0; i + 1 < cuts.dot_count; i += 2) {
        trace_add_dot(pool, contour, cuts.dots[i]);
        trace_add_dot(pool, contour, cuts.dots[i + 1]);
        *POOL_APPEND(pool, contour->dots, contour->dot_count) = (Dot){NAN, NAN, NAN, NULL};
    }
}

/* A white edge keeps a line clear of the dark tiles. */
static void add_edge(Pool *pool, Chart *chart, Trace trace) {
    trace.label = NULL;
    trace.pen = (Pen){PAPER, STROKE_SOLID, MARKER_NONE, trace.pen.weight + 2};
    if (trace.dot_count > 1)
        chart_add_trace(pool, chart, trace);
}

static void add_contour(Pool *pool, Chart *chart, const Map *map, double budget_s) {
    Trace contour = {.label = pool_format(pool, "the budget, %s", units_time(budget_s).text),
                     .pen = {BUDGET_RED, STROKE_SOLID, MARKER_NONE, 3.5}};
    for (size_t y = 0; y + 1 < map->shown[1].count; y++)
        for (size_t x = 0; x + 1 < map->shown[0].count; x++)
            add_contour_piece(pool, &contour, map, x, y, budget_s);
    add_edge(pool, chart, contour);
    if (contour.dot_count > 0)
        chart_add_trace(pool, chart, contour);
}

static void add_step(Pool *pool, Trace *path, const Map *map, const Point *point, const Values *values) {
    const char *const *axes = map->grid->sweep->grid_axes;
    trace_add_dot(pool, path,
                  (Dot){values_number(values, axes[0]), values_number(values, axes[1]), NAN,
                        pool_format(pool, "%s\nn = %s", path->label, units_count(point->n).text)});
}

static int by_scale(const void *left, const void *right) {
    const double a = ((const Point *)left)->n;
    const double b = ((const Point *)right)->n;
    return (a > b) - (a < b);
}

/* Every point knows production's parameters at its n, and the reference's points are on that path. */
static Trace production_path(Pool *pool, const Map *map, const Run *run) {
    Point *points = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->results.sweep_count; i++) {
        const Sweep *sweep = &run->results.sweeps[i];
        const Indices shown = select_evenly(pool, sweep->point_count, MOST_DOTS);
        for (size_t j = 0; j < shown.count; j++) {
            Point point = sweep->points[shown.items[j]];
            point.production = sweep->kind == SWEEP_REFERENCE ? point.parameters : point.production;
            if (chart_can_show(point.n))
                *POOL_APPEND(pool, points, count) = point;
        }
    }
    Trace path = {.label = "production", .pen = {INK, STROKE_SOLID, MARKER_NONE, 2.4}};
    if (points)
        qsort(points, count, sizeof *points, by_scale);
    for (size_t i = 0; i < count; i++)
        add_step(pool, &path, map, &points[i], &points[i].production);
    return path;
}

static bool is_near(const ChartAxis *axis, double value) {
    return value >= axis->low / FURTHEST_PATH && value <= axis->high * FURTHEST_PATH;
}

/* `tiled` has the range of the tiles alone. */
static void add_path(Pool *pool, Chart *chart, const Chart *tiled, Trace path) {
    if (path.dot_count == 0)
        return;
    bool is_in_view = false;
    for (size_t i = 0; i < path.dot_count; i++) {
        if (is_near(&tiled->x, path.dots[i].x) && is_near(&tiled->y, path.dots[i].y)) {
            is_in_view = true;
            for (int side = -1; side <= 1; side += 2) {
                axis_include(&chart->x, path.dots[i].x * pow(1.1, side));
                axis_include(&chart->y, path.dots[i].y * pow(1.1, side));
            }
        }
    }
    add_edge(pool, chart, path);
    path.label = is_in_view ? path.label : pool_format(pool, "%s: off the map", path.label);
    chart_add_trace(pool, chart, path);
}

static void add_paths(Pool *pool, Chart *chart, const Map *map, const Summary *summary) {
    const Chart tiled = *chart;
    for (size_t i = 0; i < summary->sweep_count && i < MOST_PATHS; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        Trace path = {.label = chart_sweep_name(pool, summary->run, sweep), .pen = chart_sweep_pen(sweep, i)};
        if (path.pen.stroke == STROKE_SOLID) /* broad enough to show under production's */
            path.pen.weight = 8;
        const Indices shown = select_points(pool, sweep, MOST_DOTS);
        for (size_t j = 0; j < shown.count; j++) {
            const Point *point = sweep->points[shown.items[j]].point;
            add_step(pool, &path, map, point, &point->parameters);
        }
        add_path(pool, chart, &tiled, path);
        if (path.dot_count > 0)
            phrases_add(pool, &chart->captions, TONE_WARNING,
                        phrase_axis_caption(pool, sweep->sweep->name, sweep));
    }
    add_path(pool, chart, &tiled, production_path(pool, map, summary->run));
}

/* The ticks are values that were measured, thinned until their labels cannot meet. */
static void tick_values(Pool *pool, ChartAxis *axis, const GridSummary *grid, size_t index) {
    axis_finish(pool, axis, 0);
    axis->ticks = NULL;
    axis->tick_count = 0;
    double taken = -1;
    FOR_EACH (const double, value, grid->axes[index], grid->axis_counts[index]) {
        if (!chart_can_show(*value) || !(axis_fraction(axis, *value) >= taken + 1.0 / MOST_TICKS))
            continue;
        taken = axis_fraction(axis, *value);
        *POOL_APPEND(pool, axis->ticks, axis->tick_count) = *value;
    }
}

static const char *subtitle_of(Pool *pool, const Run *run, const GridSummary *grid) {
    Names exponents = {0};
    for (size_t axis = 0; axis < COUNT_OF(grid->exponents); axis++)
        if (grid->exponents_at[axis])
            names_append(pool, &exponents,
                         phrase_power(pool, grid->sweep->grid_axes[axis], grid->exponents[axis].value));
    return pool_format(pool, "Minimum %s%s%s", phrase_quantity(run),
                       exponents.count > 0 ? "; at the top it grows as " : "",
                       names_join(pool, &exponents, " and "));
}

void charts_add_grid(Pool *pool, Charts *charts, const Summary *summary, const GridSummary *grid,
                     const char *heading) {
    const Run *run = summary->run;
    Chart chart = chart_blank(pool_format(pool, "%s: %s", heading, grid->sweep->name));
    chart.subtitle = subtitle_of(pool, run, grid);
    chart.y = chart.x;
    chart.x.title = grid->sweep->grid_axes[0];
    chart.y.title = grid->sweep->grid_axes[1];
    for (size_t i = 0; i < grid->axis_counts[0] * grid->axis_counts[1]; i++)
        axis_include(&chart.heat, cell_s(&grid->cells[i]));
    if (isnan(chart.heat.low))
        return;
    axis_finish(pool, &chart.heat, 0);

    const Map map = {grid,
                     {select_evenly(pool, grid->axis_counts[0], MOST_TILES_ACROSS),
                      select_evenly(pool, grid->axis_counts[1], MOST_TILES_ACROSS)}};
    for (size_t y = 0; y < map.shown[1].count; y++)
        for (size_t x = 0; x < map.shown[0].count; x++)
            add_tile(pool, &chart, &map, x, y);
    add_contour(pool, &chart, &map, run_budget_s(run));
    add_paths(pool, &chart, &map, summary);
    tick_values(pool, &chart.x, grid, 0);
    tick_values(pool, &chart.y, grid, 1);
    charts_add(pool, charts, chart, "grid", grid->sweep->name);
}
