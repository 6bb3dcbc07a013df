#include "tests/unit.h"

#include "analyse/compare/bisection.h"
#include "base/random.h"

enum { COMMITS = 65 };

static Bisection searched(Pool *pool, size_t culprit, const bool *is_broken) {
    Bisection bisection = {
        .suspects = pool_alloc(pool, COMMITS, sizeof(Suspect)), .count = COMMITS, .build_count = 2};
    bisection.suspects[0].verdict = VERDICT_UNDER;
    bisection.suspects[COMMITS - 1].verdict = VERDICT_OVER;
    for (size_t next; (next = bisection_next(&bisection)) != NOT_FOUND; bisection.build_count++) {
        assert_int_equal(bisection.suspects[next].verdict, VERDICT_NONE);
        bisection.suspects[next].verdict = is_broken[next]  ? VERDICT_FAILED
                                           : next < culprit ? VERDICT_UNDER
                                                            : VERDICT_OVER;
    }
    return bisection;
}

TEST(any_of_64_commits_is_found_in_8_builds) {
    for (size_t culprit = 1; culprit < COMMITS; culprit++) {
        const Bisection bisection = searched(pool, culprit, (bool[COMMITS]){0});
        assert_ptr_equal(bisection_first_bad(&bisection), &bisection.suspects[culprit]);
        assert_int_equal(bisection.build_count, 8);
    }
}

TEST(the_bracket_is_as_narrow_as_the_broken_commits_allow) {
    Random random = {3};
    for (int trial = 0; trial < 300; trial++) {
        bool is_broken[COMMITS] = {0};
        for (size_t i = 1; i + 1 < COMMITS; i++)
            is_broken[i] = random_below(&random, 3) == 0;
        const size_t culprit = 1 + random_below(&random, COMMITS - 1);
        Bracket wanted = {culprit - 1, culprit};
        while (is_broken[wanted.good])
            wanted.good--;
        while (is_broken[wanted.bad])
            wanted.bad++;
        const Bisection bisection = searched(pool, culprit, is_broken);
        assert_int_equal(bisection_bracket(&bisection).good, wanted.good);
        assert_int_equal(bisection_bracket(&bisection).bad, wanted.bad);
        assert_int_equal(bisection_first_bad(&bisection) != NULL, wanted.good + 1 == wanted.bad);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_of_64_commits_is_found_in_8_builds),
        cmocka_unit_test(the_bracket_is_as_narrow_as_the_broken_commits_allow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
