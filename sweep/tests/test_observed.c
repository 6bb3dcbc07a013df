#include "tests/unit.h"

#include "analyse/axis/observed.h"
#include "tests/support/curves.h"

static double law_at(const ObservedLaw *law, double n) {
    return law->offset + law->factor * pow(n, law->exponent);
}

/* A log from n = 1k to 100k, in which one row in twenty is wild or empty. */
static ObservedLaw learn(Random *random, const ObservedLaw *truth) {
    Pool pool = {0};
    double *n = pool_alloc(&pool, truth->rows, sizeof *n);
    double *values = pool_alloc(&pool, truth->rows, sizeof *values);
    for (size_t i = 0; i < truth->rows; i++) {
        const double wild[] = {0, NAN, 0.05, 30};
        const size_t fate = random_below(random, 80);
        n[i] = round(pow(10, random_between(random, 3, 5)));
        values[i] =
            law_at(truth, n[i]) * (1 + truth->scatter * curve_normal(random)) * (fate < 4 ? wild[fate] : 1);
    }
    ObservedLaw law = {.name = "kept"};
    Error error;
    assert_true(observed_learn(n, values, truth->rows, &law, &error));
    assert_string_equal(law.name, "kept");
    pool_free(&pool);
    return law;
}

TEST(a_power_law_shows_through_noise_and_outliers) {
    const ObservedLaw law =
        learn(&(Random){1}, &(ObservedLaw){.factor = 0.4, .exponent = 1, .scatter = 0.1, .rows = 1000000});
    assert_near(law.exponent, 1, 0.005);
    assert_near(law.offset, 0, 0);
    assert_near(law.scatter, 0.1, 0.01);
    assert_true(law.r_squared > 0.99 && law.tolerance < 0.1);
    assert_near(law.high_n, 1e5, 10);
}

TEST(a_noisy_constant_has_exponent_zero) {
    const ObservedLaw law = learn(&(Random){2}, &(ObservedLaw){.factor = -50, .scatter = 0.05, .rows = 200});
    assert_near(law.exponent, 0, 0);
    assert_near(law_at(&law, 1), -50, 1);
    assert_true(isnan(law.r_squared));
}

TEST(an_offset_is_found_where_there_is_one) {
    const ObservedLaw law =
        learn(&(Random){3},
              &(ObservedLaw){.offset = 2000, .factor = 0.1, .exponent = 1, .scatter = 0.05, .rows = 300});
    assert_near(law.offset, 2000, 100);
    assert_near(law.exponent, 1, 0.05);
}

TEST(the_tolerance_holds_the_true_path_and_is_not_lax) {
    Random random = {4};
    int misses = 0;
    int false_offsets = 0;
    int too_lax = 0;
    for (int trial = 0; trial < 300; trial++) {
        ObservedLaw truth = {.factor = 3,
                             .exponent = trial % 5 == 0 ? 0 : random_between(&random, 0.3, 2),
                             .scatter = random_between(&random, 0, 0.15),
                             .rows = 30 + random_below(&random, 300)};
        truth.offset = trial % 3 == 0 ? law_at(&truth, 1000) * random_between(&random, 0, 5) : 0;
        const ObservedLaw law = learn(&random, &truth);
        double worst = 0;
        for (int i = 0; i <= 4; i++)
            worst = fmax(worst, fabs(log(law_at(&law, 1e3 * pow(10, i / 2.0)) /
                                         law_at(&truth, 1e3 * pow(10, i / 2.0)))));
        misses += worst > log1p(law.tolerance);
        false_offsets += truth.offset == 0 && law.offset != 0;
        too_lax += law.tolerance > 0.5;
    }
    assert_in_range(misses, 0, 3);
    assert_in_range(false_offsets, 0, 2);
    assert_in_range(too_lax, 0, 3);
}

TEST(a_short_exact_log_is_enough) {
    const double n[] = {100, 10, 1000};
    ObservedLaw law = {0};
    Error error;
    assert_true(observed_learn(n, (double[]){40, 4, 400}, 3, &law, &error));
    assert_near(law_at(&law, 1e4), 4000, 1e-3);
    assert_true(observed_learn(n, (double[]){50, 50, 50}, 3, &law, &error));
    assert_near(law_at(&law, 1e4), 50, 0);
    assert_true(observed_learn(n, (double[]){0, 0, 0}, 3, &law, &error));
    assert_near(law_at(&law, 1e4), 0, 0);
}

TEST(a_log_that_cannot_show_growth_says_why) {
    const struct {
        double n[5], values[5];
        const char *reason;
    } cases[] = {{{1, 10, 100, 0, -1}, {1, NAN, 3, 4, 5}, "only 2 rows"},
                 {{100, 101, 102, 103, 104}, {1, 2, 3, 4, 5}, "from 100 to 104"},
                 {{1, 2, 3, 4, 5}, {1, -1, 2, -2, 3}, "above and below zero"},
                 {{10, 12, 14, 16, 18}, {1, 30, 2, 9, 4}, "scatter too widely"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(observed_learn(cases[i].n, cases[i].values, 5, &(ObservedLaw){0}, &error));
        assert_contains(error.message, cases[i].reason);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_law_shows_through_noise_and_outliers),
        cmocka_unit_test(a_noisy_constant_has_exponent_zero),
        cmocka_unit_test(an_offset_is_found_where_there_is_one),
        cmocka_unit_test(the_tolerance_holds_the_true_path_and_is_not_lax),
        cmocka_unit_test(a_short_exact_log_is_enough),
        cmocka_unit_test(a_log_that_cannot_show_growth_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
