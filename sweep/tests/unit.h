/* cmocka, with what it needs before it and what the unit tests share. */
#ifndef SIMSWEEP_TESTS_UNIT_H
#define SIMSWEEP_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/pool.h"

#include <math.h>
#include <string.h>

/* Declares a test with a pool, `pool`, that is freed after it. */
#define TEST(name)                                                                                           \
    static void name##_body(Pool *pool);                                                                     \
    static void name(void **state) {                                                                         \
        (void)state;                                                                                         \
        Pool pool = {0};                                                                                     \
        name##_body(&pool);                                                                                  \
        pool_free(&pool);                                                                                    \
    }                                                                                                        \
    static void name##_body(__attribute__((unused)) Pool *pool)

static inline void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

#endif
