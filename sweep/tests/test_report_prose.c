#include "tests/unit.h"

#include "base/random.h"
#include "report/selection.h"
#include "report/text/prose.h"

TEST(wide_and_combining_characters_have_their_own_widths) {
    assert_near(prose_width("aé✓", prose_columns), 3, 0);
    assert_near(prose_width("日本", prose_columns), 4, 0);
    assert_near(prose_width("e\xcc\x81", prose_columns), 1, 0);
}

TEST(a_line_has_no_control_characters_or_stray_bytes) {
    assert_string_equal(prose_line(pool, "a\tb\nc\033[0m\xff"), "a b c?[0m?");
}

TEST(wrapping_keeps_a_number_with_its_unit_and_its_name) {
    const Names lines = prose_wrap(pool, "it takes 33 ms, at n = 10", 12, prose_columns);
    assert_string_equal(names_join(pool, &lines, "/"), "it takes/33 ms, at/n = 10");
}

TEST(nothing_wraps_to_one_empty_line) {
    assert_int_equal(prose_wrap(pool, "", 10, prose_columns).count, 1);
}

static const char *without_spaces(Pool *pool, const char *text) {
    const Names words = text_split(pool, text, ' ');
    return names_join(pool, &words, "");
}

TEST(wrapped_and_shortened_text_fits_and_is_never_cut_inside_a_character) {
    static const char *const pieces[] = {"a", "word", " ", " ", "é", "日本", "=", "3 ms"};
    Random random = {7};
    for (int trial = 0; trial < 300; trial++) {
        const char *text = "";
        for (size_t i = random_below(&random, 40); i > 0; i--)
            text = pool_format(pool, "%s%s", text, pieces[random_below(&random, COUNT_OF(pieces))]);
        const double width = 8 + (double)random_below(&random, 30);
        const Names lines = prose_wrap(pool, text, width, prose_columns);
        for (size_t i = 0; i < lines.count; i++) {
            assert_true(prose_width(lines.items[i], prose_columns) <= width);
            assert_string_equal(prose_line(pool, lines.items[i]), lines.items[i]);
        }
        assert_string_equal(without_spaces(pool, names_join(pool, &lines, "")), without_spaces(pool, text));
        const char *shorter = prose_shorten(pool, text, width, prose_columns);
        assert_true(prose_width(shorter, prose_columns) <= width);
        assert_string_equal(prose_line(pool, shorter), shorter);
    }
}

TEST(shortening_keeps_both_ends) {
    assert_string_equal(prose_shorten(pool, "family/threads:12", 11, prose_columns), "fami...s:12");
    assert_string_equal(prose_shorten(pool, "fits", 4, prose_columns), "fits");
}

TEST(thinning_keeps_the_limit_and_both_ends) {
    for (size_t count = 1; count < 200; count++) {
        const Indices kept = select_evenly(pool, count, 40);
        assert_int_equal(kept.count, count < 40 ? count : 40);
        assert_int_equal(kept.items[0], 0);
        assert_int_equal(kept.items[kept.count - 1], count - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_and_combining_characters_have_their_own_widths),
        cmocka_unit_test(a_line_has_no_control_characters_or_stray_bytes),
        cmocka_unit_test(wrapping_keeps_a_number_with_its_unit_and_its_name),
        cmocka_unit_test(nothing_wraps_to_one_empty_line),
        cmocka_unit_test(wrapped_and_shortened_text_fits_and_is_never_cut_inside_a_character),
        cmocka_unit_test(shortening_keeps_both_ends),
        cmocka_unit_test(thinning_keeps_the_limit_and_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
