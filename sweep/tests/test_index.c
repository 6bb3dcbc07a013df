#include "tests/unit.h"

#include "base/index.h"
#include "base/random.h"

TEST(it_agrees_with_a_plain_table_for_keys_of_any_bytes) {
    enum { VALUES = 700, LENGTHS = 3 };
    static size_t expected[VALUES][LENGTHS];
    Index index = {0};
    Random random = {1};
    for (size_t step = 1; step < 8000; step++) {
        /* Keys that differ only in how many NULs end them. */
        const uint16_t key[LENGTHS] = {(uint16_t)random_below(&random, VALUES)};
        const size_t extra = random_below(&random, LENGTHS), length = (1 + extra) * sizeof *key;
        size_t *position = &expected[*key][extra];
        assert_int_equal(index_find(&index, key, length), *position > 0 ? *position : NOT_FOUND);
        index_add(&index, key, length, *position = step);
    }
    assert_int_equal(index_find(&index, "", 0), NOT_FOUND);
    index_add(&index, "", 0, 0);
    assert_int_equal(index_find(&index, "", 0), 0);
    index_free(&index);
    assert_int_equal(index_find(&index, "", 0), NOT_FOUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_a_plain_table_for_keys_of_any_bytes),
    };
    return cmocka_run_group_tests_name("index", tests, NULL, NULL);
}
