#include "tests/unit.h"

#include "base/random.h"
#include "config/formula.h"
#include "config/scales.h"

static double at(Pool *pool, const char *text, double n) {
    Formula formula;
    Error error;
    assert_true(formula_parse(pool, text, &formula, &error));
    return formula_evaluate(&formula, &n);
}

static const char *refusal(Pool *pool, const char *text) {
    Formula formula;
    Error error;
    assert_false(formula_parse(pool, text, &formula, &error));
    return pool_copy(pool, error.message);
}

static const char *repeated(Pool *pool, const char *before, size_t count, const char *middle,
                            const char *after) {
    Text text = {0};
    for (size_t i = 0; i < 2 * count + 1; i++)
        text_append(pool, &text, i < count ? before : (i == count ? middle : after));
    return text_string(&text);
}

TEST(operators_bind_as_in_mathematics) {
    assert_true(at(pool, "1 + 2 * 3", 0) == 7);
    assert_true(at(pool, "-2^2", 0) == -4);
    assert_true(at(pool, "2^3^2", 0) == 512);
    assert_true(at(pool, "2 ** -1", 0) == 0.5);
    assert_true(at(pool, "10 - 4 - 3", 0) == 3);
    assert_true(at(pool, "1 / 2", 0) == 0.5);
    assert_true(at(pool, "max(n % 7, 2) * 10k", 10) == 30000);
    assert_true(at(pool, "4 * round(cbrt(n / 4))^3", 4000) == 4000);
}

TEST(binary_error_does_not_show) {
    assert_true(at(pool, "0.1 * n", 3) == 0.3);
    assert_true(at(pool, "floor(0.29 * n)", 100) == 29);
    assert_true(at(pool, "ceil(0.07 * n)", 100) == 7);
}

TEST(min_and_max_do_not_hide_a_bad_value) {
    assert_true(isnan(at(pool, "max(1, sqrt(-n))", 4)));
}

TEST(a_mistake_is_pointed_at) {
    assert_contains(refusal(pool, "0,4 * n"), "column 2");
    assert_contains(refusal(pool, "0.4 n"), "expected an operator");
    assert_contains(refusal(pool, "(n + 1"), "ends too soon");
    assert_contains(refusal(pool, "sqr(n)"), "did you mean 'sqrt'");
    assert_contains(refusal(pool, "min(n)"), "second argument");
    assert_contains(refusal(pool, ""), "ends too soon");
}

TEST(the_deepest_formula_works_and_a_deeper_one_is_refused) {
    assert_true(at(pool, repeated(pool, "max(0, 1 + 1 * ", FORMULA_MAX_DEPTH - 1, "n", ")"), 1) ==
                FORMULA_MAX_DEPTH);
    assert_true(at(pool, repeated(pool, "1^", FORMULA_MAX_DEPTH - 1, "n", ""), 1) == 1);
    assert_contains(refusal(pool, repeated(pool, "(", 100000, "n", ")")), "nested");
    assert_contains(refusal(pool, repeated(pool, "-", 100000, "n", "")), "nested");
    assert_contains(refusal(pool, repeated(pool, "n + ", 100000, "n", "")), "terms");
}

static Scales scales_of(Pool *pool, const char *text, size_t points) {
    Scales scales;
    if (!scales_parse(pool, text, points, true, &scales, &(Error){0}))
        scales.count = 0;
    return scales;
}

TEST(a_range_is_log_spaced) {
    const Scales scales = scales_of(pool, "1024 .. 65536", 7);
    assert_int_equal(scales.count, 7);
    for (size_t i = 0; i < scales.count; i++)
        assert_true(scales.items[i] == 1024 << i);
    assert_int_equal(scales_of(pool, "2147483646..2147483647", 7).count, 2);
    assert_int_equal(scales_of(pool, "1..10", 20).count, 10);
    assert_int_equal(scales_of(pool, "5..5", 7).count, 1);
}

TEST(any_range_rises_from_its_start_to_its_end_in_whole_numbers) {
    Random random = {7};
    for (int i = 0; i < 500; i++) {
        const double low = round(exp(random_between(&random, 0, 20)));
        const double high = round(low * exp(random_between(&random, 0, 14)));
        const size_t points = 2 + random_below(&random, 40);
        const Scales scales = scales_of(pool, pool_format(pool, "%.0f..%.0f", low, high), points);
        assert_in_range(scales.count, 1, points);
        assert_true(scales.items[0] == low && scales.items[scales.count - 1] == high);
        for (size_t j = 1; j < scales.count; j++)
            assert_true(scales.items[j] > scales.items[j - 1] && scales.items[j] == floor(scales.items[j]));
    }
}

TEST(a_list_is_sorted_and_an_ambiguous_one_is_refused) {
    const Scales scales = scales_of(pool, "1M, 10k,10k , 100k,", 7);
    assert_int_equal(scales.count, 3);
    assert_true(scales.items[0] == 1e4 && scales.items[2] == 1e6);
    assert_int_equal(scales_of(pool, "100,200,300", 7).count, 3);
    assert_true(scales_is_open("1k.. ") && !scales_is_open("1k..2k") &&
                scales_of(pool, "1k..", 7).items[1] == 4e3);
    const char *const refused[] = {"1..1e30", "10..1", "0..10", "1,000", "1,500, 2,500",
                                   "..1k",    "",      "1.5",   "1k 2k"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(scales_of(pool, refused[i], 7).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_mathematics),
        cmocka_unit_test(binary_error_does_not_show),
        cmocka_unit_test(min_and_max_do_not_hide_a_bad_value),
        cmocka_unit_test(a_mistake_is_pointed_at),
        cmocka_unit_test(the_deepest_formula_works_and_a_deeper_one_is_refused),
        cmocka_unit_test(a_range_is_log_spaced),
        cmocka_unit_test(any_range_rises_from_its_start_to_its_end_in_whole_numbers),
        cmocka_unit_test(a_list_is_sorted_and_an_ambiguous_one_is_refused),
    };
    return cmocka_run_group_tests_name("formula", tests, NULL, NULL);
}
