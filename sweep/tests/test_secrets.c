#include "tests/unit.h"

#include "base/random.h"
#include "base/secrets.h"

#include <stdlib.h>

static const char *shown(Pool *pool, const char *text) {
    return text_printable(pool, text, strlen(text));
}

TEST(names_are_told_by_their_words) {
    const char *const secret[] = {"API_TOKEN", "LICENSE_KEY", "db_password", "AWS_SECRET_ACCESS_KEY",
                                  "APIKEY",    "MYSQL_PWD",   "GH_PAT",      "PGPASSWORD",
                                  "TOKEN_2"};
    const char *const ordinary[] = {"PATH",
                                    "PWD",
                                    "OLDPWD",
                                    "KEYBOARD",
                                    "TOKENIZERS_PARALLELISM",
                                    "PASSES",
                                    "GIT_AUTHOR_NAME",
                                    "OMP_NUM_THREADS",
                                    "MAX_TOKENS"};
    for (size_t i = 0; i < COUNT_OF(secret); i++) {
        assert_string_equal(secrets_part_of(pool, &(const char *){secret[i]}, "value"), "value");
        assert_null(secrets_part_of(pool, &(const char *){ordinary[i]}, "value"));
    }
}

TEST(the_password_in_an_address_is_a_secret) {
    secrets_add_assignment("DATABASE_URL=postgres://sim:h@rd-one@db:5432/runs");
    secrets_add_assignment("CACHE_URL=redis://:pw@cache");
    secrets_add_assignment("JDBC=jdbc:mysql://db/runs?Password=another-one&ssl=true");
    secrets_add_assignment("HOME_PAGE=https://example.org:8080/people/@someone");
    assert_string_equal(shown(pool, "postgres://sim:h@rd-one@db"),
                        "postgres://sim:<secret:DATABASE_URL_PASSWORD>@db");
    assert_string_equal(shown(pool, "pw redis://:pw@cache"), "pw redis://:<secret:CACHE_URL_PASSWORD>@cache");
    assert_string_equal(shown(pool, "another-one&ssl"), "<secret:JDBC_PASSWORD>&ssl");
    assert_string_equal(shown(pool, "org:8080/people/@someone"), "org:8080/people/@someone");
}

TEST(a_value_that_is_published_is_masked_only_where_it_is_assigned) {
    secrets_add("SORT_KEY", "particles");
    assert_string_equal(secrets_mask(pool, "[sweep particles] SORT_KEY = particles", "n particles"),
                        "[sweep particles] SORT_KEY = <secret:SORT_KEY>");
    assert_string_equal(secrets_mask(pool, "./sim particles", "n"), "./sim <secret:SORT_KEY>");
}

TEST(short_values_and_paths_leave_other_text_alone) {
    secrets_add("USE_KEY", "1");
    secrets_add("EMPTY_KEY", "");
    secrets_add("SSH_KEY", "/dev/null");
    assert_string_equal(shown(pool, "n = 1, USE_KEY=10 >/dev/null"), "n = 1, USE_KEY=10 >/dev/null");
    assert_string_equal(shown(pool, "USE_KEY = 1"), "USE_KEY = <secret:USE_KEY>");
}

TEST(a_cut_value_is_masked_to_show_but_not_to_store) {
    secrets_add("CUT_TOKEN", "production-0123456789");
    assert_string_equal(shown(pool, "x production-012"), "x <secret:CUT_TOKEN>");
    assert_string_equal(shown(pool, "production's own"), "production's own");
    assert_string_equal(shown(pool, "found 'x produ', expected"), "found 'x <secret:CUT_TOKEN>', expected");
    assert_string_equal(secrets_mask(pool, "production-012", ""), "production-012");
    assert_string_equal(text_printable(pool, "\0production-0123456789", 22), "?<secret:CUT_TOKEN>");
}

TEST(masking_hides_every_value_and_can_be_undone) {
    const char *const values[] = {"secret", "abcabc", "abcabcabc", "two\nlines!"};
    const char *const others[] = {"a", "bc", "<", ">", " ", ":", "\n"};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        secrets_add(pool_format(pool, "KEY_%zu", i), values[i]);
    Random random = {7};
    for (size_t trial = 0; trial < 500; trial++) {
        Text text = {0};
        for (size_t i = 0; i < trial % 12; i++) {
            const size_t choice = random_below(&random, COUNT_OF(values) + COUNT_OF(others));
            text_append(pool, &text,
                        choice < COUNT_OF(values) ? values[choice] : others[choice - COUNT_OF(values)]);
        }
        const char *masked = secrets_mask(pool, text_string(&text), "");
        for (size_t i = 1; i < COUNT_OF(values); i++) /* the first is a part of every mask */
            assert_null(strstr(masked, values[i]));
        assert_string_equal(secrets_mask(pool, masked, ""), masked);
        assert_string_equal(secrets_unmask(pool, masked), text_string(&text));
    }
}

TEST(a_mask_that_is_left_names_its_variable) {
    Error error;
    assert_false(secrets_check_unmasked(secrets_unmask(pool, "a <secret:LATE_KEY> b"), &error));
    assert_contains(error.message, "set LATE_KEY in the environment");
    setenv("LATE_KEY", "at-last", 1);
    assert_string_equal(secrets_unmask(pool, "a <secret:LATE_KEY> b"), "a at-last b");
    assert_true(secrets_check_unmasked("a <secret: b", &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_told_by_their_words),
        cmocka_unit_test(the_password_in_an_address_is_a_secret),
        cmocka_unit_test(a_value_that_is_published_is_masked_only_where_it_is_assigned),
        cmocka_unit_test(short_values_and_paths_leave_other_text_alone),
        cmocka_unit_test(a_cut_value_is_masked_to_show_but_not_to_store),
        cmocka_unit_test(masking_hides_every_value_and_can_be_undone),
        cmocka_unit_test(a_mask_that_is_left_names_its_variable),
    };
    return cmocka_run_group_tests_name("secrets", tests, NULL, NULL);
}
