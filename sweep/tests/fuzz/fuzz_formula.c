/* A formula that is accepted keeps its meaning inside a larger one, and its value reads back as itself. */
#include "base/units.h"
#include "config/formula.h"
#include "property.h"

#include <math.h>
#include <string.h>

/* A variable's value comes from its name, and so is the same in every formula. */
static double evaluate(Pool *pool, const Formula *formula) {
    double *values = pool_alloc(pool, formula->variables.count, sizeof *values);
    for (size_t i = 0; i < formula->variables.count; i++)
        values[i] = formula->variables.items[i][0] - 'j';
    return formula_evaluate(formula, values);
}

static void require_value(Pool *pool, const char *text, double expected) {
    Formula formula;
    Error error;
    if (!formula_parse(pool, text, &formula, &error)) {
        /* Only the limits of depth and length may refuse the larger formula. */
        REQUIRE(strstr(error.message, "split it into parameters"));
        return;
    }
    const double value = evaluate(pool, &formula);
    REQUIRE(value == expected || (isnan(value) && isnan(expected)));
}

static void check_accepted(Pool *pool, const char *text, const Formula *formula) {
    REQUIRE(formula->step_count > 0 && formula->step_count <= FORMULA_MAX_STEPS);
    for (size_t i = 0; i < formula->variables.count; i++) {
        const char *name = formula->variables.items[i];
        REQUIRE(text_is_identifier(name) && strstr(text, name) && names_find(&formula->variables, name) == i);
    }
    const double value = evaluate(pool, formula);
    require_value(pool, pool_format(pool, " ( %s ) ", text), value);
    require_value(pool, pool_format(pool, "-(%s)", text), -value);
    require_value(pool, pool_format(pool, "0 * z + %s", text), value);
    require_value(pool, pool_format(pool, "max(%s, -1 / 0)", text), value);
    require_value(pool, pool_format(pool, "abs(%s)", text), fabs(value));
    if (isfinite(value))
        require_value(pool, units_exact(value).text, value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Pool pool = {0};
    Error error = {0};
    Formula formula;
    const char *text = pool_copy_n(&pool, (const char *)data, size);
    if (accepted(formula_parse(&pool, text, &formula, &error), &error))
        check_accepted(&pool, text, &formula);
    pool_free(&pool);
    return 0;
}
