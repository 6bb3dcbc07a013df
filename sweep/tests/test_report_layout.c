#include "tests/unit.h"

#include "base/random.h"
#include "report/chart/layout.h"
#include "tests/support/exhibits.h"

static void assert_tidy(const Layout *layout) {
    assert_true(layout->plot.right - layout->plot.left > 400 && layout->plot.bottom - layout->plot.top > 300);
    for (size_t i = 0; i < layout->word_count; i++) {
        const Box box = words_box(&layout->words[i]);
        if (!(box.left >= 0 && box.top >= 0 && box.right <= layout->width && box.bottom <= layout->height))
            fail_msg("'%s' is clipped", layout->words[i].text);
        for (size_t j = 0; j < i; j++)
            if (boxes_overlap(box, words_box(&layout->words[j])))
                fail_msg("'%s' overlaps '%s'", layout->words[i].text, layout->words[j].text);
    }
}

static void assert_all_tidy(Pool *pool, const Run *run) {
    const Charts charts = charts_of_run(pool, summarise(pool, run), NULL);
    assert_true(charts.count > 0);
    for (size_t i = 0; i < charts.count; i++) {
        const Layout picture = layout_chart(pool, &charts.items[i], false);
        const Layout slide = layout_chart(pool, &charts.items[i], true);
        assert_tidy(&picture);
        assert_tidy(&slide);
        assert_near(slide.width / slide.height, 16.0 / 9, 0.005);
    }
}

static const char *random_name(Pool *pool, Random *random) {
    static const char *const pieces[] = {"W", "il ", "BM_Update<", "日本語", " ", "0"};
    const char *name = "x";
    for (size_t i = random_below(random, 2) ? 2 : random_below(random, 80); i > 0; i--)
        name = pool_format(pool, "%s%s", name, pieces[random_below(random, COUNT_OF(pieces))]);
    return name;
}

TEST(words_never_overlap_or_leave_the_picture_whatever_the_ranges_and_names) {
    Random random = {11};
    for (int trial = 0; trial < 60; trial++) {
        Run *run = exhibit_blank(pool, RUN_IMPORTED);
        run->plan.title = random_name(pool, &random);
        run->plan.budget.limits[METRIC_TIME] = trial % 4 == 0 ? NAN : pow(10, random_between(&random, -6, 2));
        run->plan.budget.at = trial % 3 == 0 ? NAN : pow(10, random_between(&random, 0, 9));
        const double step = pow(10, random_between(&random, 0.001, 2));
        for (size_t sweeps = trial % 2 ? 1 : 1 + random_below(&random, 12); sweeps > 0; sweeps--) {
            Sweep *sweep = run_add_sweep(pool, run, random_name(pool, &random), SWEEP_CURVE);
            sweep->axis.name = random_name(pool, &random);
            const double first_s = trial % 10 == 1 ? 0 : pow(10, random_between(&random, -9, 0));
            for (size_t i = 1 + random_below(&random, 5); i > 0; i--)
                exhibit_add_point(pool, sweep, 100 * pow(step, (double)i), SAMPLE_OK,
                                  first_s * pow(step, (double)i));
        }
        assert_all_tidy(pool, run);
    }
}

TEST(twelve_wrong_axes_and_a_grid_still_fit) {
    Run *run = exhibit_blank(pool, RUN_SWEEP);
    for (int i = 1; i <= 12; i++)
        exhibit_add_foraging(pool, run, pool_format(pool, "%0*d", 8 * i, i), SWEEP_CURVE, 4000 * i);
    exhibit_add_foraging(pool, run, "production", SWEEP_REFERENCE, NAN);
    exhibit_add_grid(pool, run, "map");
    assert_all_tidy(pool, run);
}

static const Trace *find_trace(const Chart *chart, const char *label) {
    for (size_t i = 0; i < chart->trace_count; i++)
        if (chart->traces[i].label && text_after(chart->traces[i].label, label))
            return &chart->traces[i];
    fail_msg("there is no trace '%s'", label);
    return chart->traces;
}

static bool has_words(const Layout *layout, const char *text) {
    for (size_t i = 0; i < layout->word_count; i++)
        if (text_equal(layout->words[i].text, text))
            return true;
    return false;
}

TEST(a_heat_map_shows_its_values_at_the_sizes_measured_and_dearer_is_darker) {
    Run *run = exhibit_foraging(pool);
    exhibit_add_grid(pool, run, "map");
    const Summary *summary = summarise(pool, run);
    const GridSummary *grid = summary->grids;
    const Chart *chart = &charts_of_run(pool, summary, NULL).items[1];
    const Layout layout = layout_chart(pool, chart, false);
    for (size_t axis = 0; axis < 2; axis++) {
        const ChartAxis *shown = axis == 0 ? &chart->x : &chart->y;
        assert_int_equal(shown->tick_count, grid->axis_counts[axis]);
        assert_memory_equal(shown->ticks, grid->axes[axis], shown->tick_count * sizeof(double));
    }
    assert_int_equal(chart->tile_count, grid->axis_counts[0] * grid->axis_counts[1]);
    for (size_t i = 0; i < chart->tile_count; i++) {
        assert_true(has_words(&layout, units_time(grid->cells[i].min).text));
        for (size_t j = 0; j < chart->tile_count; j++)
            if (grid->cells[i].min > 1.5 * grid->cells[j].min)
                assert_true((chart->tiles[i].colour & 0xFF00) < (chart->tiles[j].colour & 0xFF00));
    }
}

TEST(the_contour_lies_where_the_grid_costs_the_budget) {
    Run *run = exhibit_foraging(pool);
    exhibit_add_grid(pool, run, "map");
    const Chart *chart = &charts_of_run(pool, summarise(pool, run), NULL).items[1];
    const Trace *contour = find_trace(chart, "the budget");
    assert_true(contour->dot_count >= 9);
    for (size_t i = 0; i < contour->dot_count; i++) {
        const Dot *dot = &contour->dots[i];
        if (!isnan(dot->x))
            assert_near(0.99 * dot->x / 4e5 * dot->y / 6e5 + 1e-8 * (dot->x + dot->y), 1.0 / 30, 0.004);
    }
    const Trace *production = find_trace(chart, "production");
    assert_near(production->dots[production->dot_count - 1].x, 4e5, 0);
    assert_near(find_trace(chart, "targets-only (wrong axis)")->dots[4].x, 4000, 0);
}

TEST(a_lower_bound_is_marked_and_kept_off_the_curve) {
    Run *run = exhibit_foraging(pool);
    exhibit_add_point(pool, &run->results.sweeps[0], 3e6, SAMPLE_TIMEOUT, 5);
    const Chart *chart = charts_of_run(pool, summarise(pool, run), NULL).items;
    assert_int_equal(find_trace(chart, "both")->dot_count, 5);
    assert_int_equal(find_trace(chart, "stopped unfinished")->pen.marker, MARKER_BOUND);
    assert_true(chart->y.high > 5);
}

TEST(file_names_are_safe_and_distinct) {
    static const char *const names[][2] = {{"../up", "systems-up"},  {"a/b", "systems-a-b"},
                                           {"A b", "systems-A-b-2"}, {"a-b-2", "systems-a-b-2-2"},
                                           {"日本", "systems"},      {"", "systems-2"}};
    Charts charts = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        charts_add(pool, &charts, chart_blank(""), "systems", names[i][0]);
        assert_string_equal(charts.items[i].name, names[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_never_overlap_or_leave_the_picture_whatever_the_ranges_and_names),
        cmocka_unit_test(twelve_wrong_axes_and_a_grid_still_fit),
        cmocka_unit_test(a_heat_map_shows_its_values_at_the_sizes_measured_and_dearer_is_darker),
        cmocka_unit_test(the_contour_lies_where_the_grid_costs_the_budget),
        cmocka_unit_test(a_lower_bound_is_marked_and_kept_off_the_curve),
        cmocka_unit_test(file_names_are_safe_and_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
