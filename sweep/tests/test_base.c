#include "tests/unit.h"

#include "base/random.h"
#include "base/text.h"
#include "base/units.h"

#include <stdlib.h>

static double seconds_of(const char *text) {
    double seconds;
    return units_parse_time(text, &seconds, &(Error){0}) ? seconds : NAN;
}

TEST(a_time_needs_a_unit) {
    assert_true(seconds_of("33.3ms") == 0.0333);
    assert_true(seconds_of("2 s") == 2);
    assert_true(seconds_of("30Hz") == 1.0 / 30);
    assert_true(seconds_of("30 hz") == 1.0 / 30);
    assert_true(seconds_of("5µs") == 5e-6);
    assert_true(seconds_of("1.5min") == 90 && seconds_of("1m30s") == 90);
    assert_true(seconds_of("2hr") == 7200 && seconds_of("2 Hours") == 7200 && seconds_of("2H") == 7200);
    const char *const refused[] = {"33",   "",       "ms", "0ms",  "0Hz",   "-1s",  "1,5s",   "nans",
                                   "infs", "1e999s", "3M", "1m30", "30s1m", "1:30", "5 (ms)", "5 ms/day"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_true(isnan(seconds_of(refused[i])));
}

TEST(suffixes_are_exact_powers_of_a_thousand) {
    double number;
    Error error;
    assert_true(units_parse_whole("8.2M", 1, LARGEST_SCALE, &number, &error) && number == 8200000);
    assert_true(units_parse_whole("0xCAFE", 1, LARGEST_SCALE, &number, &error) && number == 0xCAFE);
    assert_true(units_parse_bytes("1.5GiB", &number, &error) && number == 1610612736);
    const char *const refused[] = {"0", "-1", "3x", "1.5", "1e30", "1m", "1kk", ""};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(units_parse_whole(refused[i], 1, LARGEST_SCALE, &number, &error));
}

TEST(labels_round_before_they_choose_a_unit) {
    assert_string_equal(units_time(0.9996).text, "1 s");
    assert_string_equal(units_time(0.041).text, "41 ms");
    assert_string_equal(units_time(0).text, "0 s");
    assert_string_equal(units_time(NAN).text, "-");
    assert_string_equal(units_count(4000).text, "4,000");
    assert_string_equal(units_count(21544).text, "21.5k");
    assert_string_equal(units_count(999999).text, "1M");
    assert_string_equal(units_bytes(3.1e6).text, "3.1 MB");
}

TEST(exact_text_reads_back_as_the_same_number) {
    assert_string_equal(units_exact(1e15).text, "1000000000000000");
    assert_string_equal(units_exact(0.1).text, "0.1");
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const double number = exp(random_between(&random, -40, 60));
        assert_true(strtod(units_exact(number).text, NULL) == number);
    }
}

TEST(a_typo_finds_the_nearest_name_and_nonsense_finds_none) {
    const Names names = text_split(pool, "repetitions, time, timeout, at", ',');
    assert_string_equal(names_nearest(&names, "repititions"), "repetitions");
    assert_string_equal(names_nearest(&names, "tiem"), "time");
    assert_string_equal(names_nearest(&names, "AT"), "at");
    assert_null(names_nearest(&names, "colour"));
    assert_null(names_nearest(&names, ""));
}

TEST(printable_text_is_valid_utf8_without_control_characters) {
    const char bytes[] = "a\0b\033[0m\xFF \xC3\xA9\t\n\xED\xA0\x80\xC3";
    assert_string_equal(text_printable(pool, bytes, sizeof bytes - 1), "a?b?[0m? \xC3\xA9\t\n????");
}

TEST(a_growing_array_keeps_its_items) {
    size_t *first = NULL;
    size_t *second = NULL;
    size_t counts[2] = {0};
    for (size_t i = 0; i < 1000; i++) {
        *POOL_APPEND(pool, first, counts[0]) = i;
        assert_int_equal(*POOL_APPEND(pool, second, counts[1]), 0);
    }
    for (size_t i = 0; i < 1000; i++)
        assert_int_equal(first[i], i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_needs_a_unit),
        cmocka_unit_test(suffixes_are_exact_powers_of_a_thousand),
        cmocka_unit_test(labels_round_before_they_choose_a_unit),
        cmocka_unit_test(exact_text_reads_back_as_the_same_number),
        cmocka_unit_test(a_typo_finds_the_nearest_name_and_nonsense_finds_none),
        cmocka_unit_test(printable_text_is_valid_utf8_without_control_characters),
        cmocka_unit_test(a_growing_array_keeps_its_items),
    };
    return cmocka_run_group_tests_name("base", tests, NULL, NULL);
}
