#include "plan/path.h"

#include "base/units.h"

#include <math.h>
#include <simsweep/plugin.h>

enum { N_INDEX = 0 };

Definition *path_find(const Path *path, const char *name) {
    for (size_t i = 0; i < path->count; i++)
        if (text_equal(path->items[i].value.name, name))
            return &path->items[i];
    return NULL;
}

void path_define(Pool *pool, Path *path, Definition definition) {
    Definition *existing = path_find(path, definition.value.name);
    *(existing ? existing : POOL_APPEND(pool, path->items, path->count)) = definition;
}

Path path_start(Pool *pool, const Section *section) {
    Path path = {.section = section};
    path_define(pool, &path, (Definition){.value = {.name = "n", .follows_n = true}, .is_hidden = true});
    path_define(pool, &path, (Definition){.value = {.name = "pi", .number = M_PI}, .is_hidden = true});
    return path;
}

static bool bind_inputs(Pool *pool, const Path *path, const Names *known, Definition *definition,
                        Error *error) {
    const Names *variables = &definition->formula->variables;
    definition->inputs = pool_alloc(pool, variables->count, sizeof *definition->inputs);
    for (size_t i = 0; i < variables->count; i++) {
        definition->inputs[i] = names_find(known, names_spelling(known, variables->items[i]));
        if (definition->inputs[i] == NOT_FOUND)
            return fail_at(error, definition->file, definition->line,
                           "%s: unknown name '%.80s' in [%s]; %s (a word with such characters needs quotes)",
                           definition->value.name, variables->items[i], path->section->kind,
                           names_suggest(pool, known, variables->items[i]));
    }
    return true;
}

static size_t input_count(const Definition *definition) {
    return definition->formula ? definition->formula->variables.count : 0;
}

/* NOT_FOUND once all of its inputs are placed. */
static size_t unplaced_input(const Definition *definition, const bool *is_placed) {
    for (size_t i = 0; i < input_count(definition); i++)
        if (!is_placed[definition->inputs[i]])
            return definition->inputs[i];
    return NOT_FOUND;
}

static bool inherit_from_inputs(const Path *path, Definition *definition, Error *error) {
    for (size_t i = 0; i < input_count(definition); i++) {
        const Value *input = &path->items[definition->inputs[i]].value;
        definition->value.follows_n |= input->follows_n;
        if (input->word)
            return fail_at(error, definition->file, definition->line,
                           "%s: '%s' is the word '%.80s', expected a number", definition->value.name,
                           input->name, input->word);
    }
    return true;
}

static bool refuse_circle(const Path *path, const bool *is_placed, Error *error) {
    size_t index = 0;
    while (is_placed[index])
        index++;
    for (size_t step = 0; step < path->count; step++)
        index = unplaced_input(&path->items[index], is_placed);
    const Definition *definition = &path->items[index];
    return fail_at(error, definition->file, definition->line,
                   "'%s' depends on itself; define it from n and other parameters", definition->value.name);
}

bool path_link(Pool *pool, Path *path, Error *error) {
    Names known = {0};
    for (size_t i = 0; i < path->count; i++)
        names_append(pool, &known, path->items[i].value.name);
    for (size_t i = 0; i < path->count; i++)
        if (path->items[i].formula && !bind_inputs(pool, path, &known, &path->items[i], error))
            return false;

    bool is_placed[PATH_MAX_DEFINITIONS] = {false};
    path->order = pool_alloc(pool, path->count, sizeof *path->order);
    for (size_t placed = 0; placed < path->count;) {
        const size_t before = placed;
        for (size_t i = 0; i < path->count; i++) {
            if (is_placed[i] || unplaced_input(&path->items[i], is_placed) != NOT_FOUND)
                continue;
            if (!inherit_from_inputs(path, &path->items[i], error))
                return false;
            is_placed[i] = true;
            path->order[placed++] = i;
        }
        if (placed == before)
            return refuse_circle(path, is_placed, error);
    }
    return true;
}

static void compute(const Path *path, double n, double *numbers) {
    for (size_t step = 0; step < path->count; step++) {
        const size_t index = path->order[step];
        const Definition *definition = &path->items[index];
        double number = index == N_INDEX ? n : definition->value.number;
        if (definition->formula) {
            double inputs[PATH_MAX_DEFINITIONS];
            for (size_t i = 0; i < input_count(definition); i++)
                inputs[i] = numbers[definition->inputs[i]];
            number = formula_evaluate(definition->formula, inputs);
        } else if (definition->law) {
            number = units_tidy(definition->law->offset +
                                definition->law->factor * pow(n, definition->law->exponent));
        }
        numbers[index] = definition->is_whole ? round(number) : number;
    }
}

double path_number(const Path *path, const char *name, double n) {
    const Definition *definition = path_find(path, name);
    if (!definition)
        return NAN;
    double numbers[PATH_MAX_DEFINITIONS] = {0};
    compute(path, n, numbers);
    return numbers[definition - path->items];
}

double path_actual_n(const Path *path, double n) {
    return path_find(path, ACTUAL_N) ? path_number(path, ACTUAL_N, n) : n;
}

double path_first_reaching(const Path *path, const char *name, double value) {
    double short_of = 0;
    double reaching = LARGEST_SCALE;
    while (reaching - short_of > 1) {
        const double middle = floor((short_of + reaching) / 2);
        *(path_number(path, name, middle) >= value ? &reaching : &short_of) = middle;
    }
    return reaching;
}

double path_solve(const Path *path, const char *name, double value, double hint) {
    double best = hint;
    double best_miss = fabs(path_number(path, name, hint) - value);
    if (best_miss == 0)
        return hint;
    const double reaching = path_first_reaching(path, name, value);
    const double candidates[] = {value, reaching, fmax(1, reaching - 1)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        const double miss = fabs(path_number(path, name, candidates[i]) - value);
        if (miss < best_miss || isnan(best_miss)) {
            best = candidates[i];
            best_miss = miss;
        }
    }
    return best;
}

static bool check_number(const Path *path, const Definition *definition, double number, double n,
                         bool check_bounds, Error *error) {
    const char *name = definition->value.name;
    const char *file = definition->file ? definition->file : path->section->file;
    const size_t line = definition->file ? definition->line : path->section->line;
    if (!isfinite(number))
        return fail_at(error, file, line, "%s comes to %s at n = %s, expected a finite number", name,
                       isnan(number) ? "no number" : "infinity", units_exact(n).text);
    if (text_equal(name, ACTUAL_N) && (number < 1 || number > LARGEST_SCALE))
        return fail_at(error, file, line, "%s comes to %s at n = %s, expected a scale from 1 to %s", name,
                       units_exact(number).text, units_exact(n).text, units_count(LARGEST_SCALE).text);
    const ParameterSchema *schema = definition->schema;
    if (check_bounds && schema && schema->kind != SIMSWEEP_WORD &&
        (number < schema->minimum || number > schema->maximum))
        return fail_at(error, file, line, "%s comes to %s at n = %s, but the plug-in takes %s to %s", name,
                       units_exact(number).text, units_exact(n).text, units_exact(schema->minimum).text,
                       units_exact(schema->maximum).text);
    return true;
}

bool path_evaluate(Pool *pool, const Path *path, double n, bool check_bounds, Values *values, Error *error) {
    double numbers[PATH_MAX_DEFINITIONS] = {0};
    compute(path, n, numbers);
    for (size_t step = 0; step < path->count; step++) {
        const size_t index = path->order[step];
        if (!check_number(path, &path->items[index], numbers[index], n, check_bounds, error))
            return false;
    }
    *values = (Values){.items = pool_alloc(pool, path->count, sizeof *values->items)};
    for (size_t i = 0; i < path->count; i++) {
        if (path->items[i].is_hidden)
            continue;
        Value *value = &values->items[values->count++];
        *value = path->items[i].value;
        value->number = value->word ? NAN : numbers[i];
    }
    return true;
}
