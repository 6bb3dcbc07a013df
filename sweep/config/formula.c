#include "config/formula.h"

#include "base/units.h"

#include <math.h>
#include <string.h>

typedef enum { STEP_NUMBER, STEP_VARIABLE, STEP_UNARY, STEP_BINARY } StepKind;

/* Steps are in postfix order. */
struct FormulaStep {
    StepKind kind;
    double number;
    size_t variable;
    double (*unary)(double);
    double (*binary)(double, double);
};

static double add(double a, double b) {
    return a + b;
}

static double subtract(double a, double b) {
    return a - b;
}

static double multiply(double a, double b) {
    return a * b;
}

static double divide(double a, double b) {
    return a / b;
}

static double negate(double a) {
    return -a;
}

/* Binary error must not make floor(0.29 * 100) come to 28. */
static double floor_tidy(double a) {
    return floor(units_tidy(a));
}

static double ceil_tidy(double a) {
    return ceil(units_tidy(a));
}

static const struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
} functions[] = {
    {"sqrt", sqrt, NULL},        {"cbrt", cbrt, NULL},      {"exp", exp, NULL},     {"ln", log, NULL},
    {"log", log, NULL},          {"log2", log2, NULL},      {"log10", log10, NULL}, {"round", round, NULL},
    {"floor", floor_tidy, NULL}, {"ceil", ceil_tidy, NULL}, {"abs", fabs, NULL},    {"min", NULL, fmin},
    {"max", NULL, fmax},         {"pow", NULL, pow},
};

typedef struct {
    Pool *pool;
    const char *text;
    const char *at;
    unsigned depth;
    Formula *formula;
    Error *error;
} FormulaParser;

static bool accept(FormulaParser *parser, const char *token) {
    parser->at += strspn(parser->at, " \t");
    const char *after = text_after(parser->at, token);
    if (after)
        parser->at = after;
    return after != NULL;
}

static bool expected(const FormulaParser *parser, const char *what) {
    const long column = parser->at - parser->text + 1;
    if (!*parser->at)
        return fail_input(parser->error, "'%.200s' ends too soon: expected %s", parser->text, what);
    return fail_input(parser->error, "found '%.20s' at column %ld of '%.200s', expected %s%s", parser->at,
                      column, parser->text, what,
                      *parser->at == ',' ? " (write decimals with a point, 4,000 as 4k)" : "");
}

static bool emit(FormulaParser *parser, FormulaStep step) {
    Formula *formula = parser->formula;
    if (formula->step_count == FORMULA_MAX_STEPS)
        return fail_input(parser->error, "the formula has more than %d terms; split it into parameters",
                          FORMULA_MAX_STEPS);
    *POOL_APPEND(parser->pool, formula->steps, formula->step_count) = step;
    return true;
}

static bool emit_binary(FormulaParser *parser, double (*binary)(double, double)) {
    return emit(parser, (FormulaStep){.kind = STEP_BINARY, .binary = binary});
}

/* NOLINTBEGIN(misc-no-recursion): parse_signed bounds the depth. */
static bool parse_sum(FormulaParser *parser);

static bool parse_bracketed(FormulaParser *parser) {
    return parse_sum(parser) && (accept(parser, ")") || expected(parser, "an operator or ')'"));
}

static bool parse_call(FormulaParser *parser, const char *name) {
    Names known = {0};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        names_add(parser->pool, &known, functions[i].name);
        if (strcmp(name, functions[i].name) != 0)
            continue;
        if (functions[i].unary)
            return parse_bracketed(parser) &&
                   emit(parser, (FormulaStep){.kind = STEP_UNARY, .unary = functions[i].unary});
        return parse_sum(parser) && (accept(parser, ",") || expected(parser, "',' and a second argument")) &&
               parse_bracketed(parser) && emit_binary(parser, functions[i].binary);
    }
    return fail_input(parser->error, "unknown function '%.80s'; %s", name,
                      names_suggest(parser->pool, &known, name));
}

static bool parse_atom(FormulaParser *parser) {
    if (accept(parser, "("))
        return parse_bracketed(parser);
    double number;
    const char *end = units_scan_number(parser->at, &number);
    if (end) {
        parser->at = end;
        return emit(parser, (FormulaStep){.kind = STEP_NUMBER, .number = number});
    }
    const size_t length = text_identifier_length(parser->at);
    if (length == 0)
        return expected(parser, "a number, a name or '('");
    const char *name = pool_copy_n(parser->pool, parser->at, length);
    parser->at += length;
    if (accept(parser, "("))
        return parse_call(parser, name);
    const size_t variable = names_add(parser->pool, &parser->formula->variables, name);
    return emit(parser, (FormulaStep){.kind = STEP_VARIABLE, .variable = variable});
}

/* As in mathematics, -2^2 is -4 and 2^3^2 is 512. */
static bool parse_signed(FormulaParser *parser) {
    if (++parser->depth > FORMULA_MAX_DEPTH)
        return fail_input(parser->error, "the formula is nested more than %d deep; split it into parameters",
                          FORMULA_MAX_DEPTH);
    bool parsed;
    if (accept(parser, "-")) {
        parsed = parse_signed(parser) && emit(parser, (FormulaStep){.kind = STEP_UNARY, .unary = negate});
    } else {
        parsed = parse_atom(parser);
        if (parsed && (accept(parser, "^") || accept(parser, "**")))
            parsed = parse_signed(parser) && emit_binary(parser, pow);
    }
    parser->depth--;
    return parsed;
}

static bool parse_product(FormulaParser *parser) {
    bool parsed = parse_signed(parser);
    while (parsed && (accept(parser, "*") || accept(parser, "/") || accept(parser, "%"))) {
        const char symbol = parser->at[-1];
        parsed = parse_signed(parser) &&
                 emit_binary(parser, symbol == '*' ? multiply : (symbol == '/' ? divide : fmod));
    }
    return parsed;
}

static bool parse_sum(FormulaParser *parser) {
    bool parsed = parse_product(parser);
    while (parsed && (accept(parser, "+") || accept(parser, "-"))) {
        const char symbol = parser->at[-1];
        parsed = parse_product(parser) && emit_binary(parser, symbol == '+' ? add : subtract);
    }
    return parsed;
}
/* NOLINTEND(misc-no-recursion) */

bool formula_parse(Pool *pool, const char *text, Formula *formula, Error *error) {
    *formula = (Formula){0};
    FormulaParser parser = {.pool = pool, .text = text, .at = text, .formula = formula, .error = error};
    return parse_sum(&parser) && (!*parser.at || expected(&parser, "an operator such as *"));
}

double formula_evaluate(const Formula *formula, const double *values) {
    /* Each level of nesting holds at most a first argument, a sum and a product, or a base. */
    double stack[3 * FORMULA_MAX_DEPTH + 2] = {0};
    double *top = stack;
    for (size_t i = 0; i < formula->step_count; i++) {
        const FormulaStep *step = &formula->steps[i];
        if (step->kind == STEP_UNARY) {
            *top = step->unary(*top);
        } else if (step->kind == STEP_BINARY) {
            top--;
            /* fmin and fmax would hide a NaN. */
            *top = isnan(top[0]) || isnan(top[1]) ? NAN : step->binary(top[0], top[1]);
        } else {
            *++top = step->kind == STEP_NUMBER ? step->number : values[step->variable];
        }
    }
    return units_tidy(*top);
}
