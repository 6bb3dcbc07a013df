#include "import/families.h"

#include "import/templates.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool has_a_curve(Grouper *grouper) {
    const Families families = cases_by_name(&grouper->scratch, &grouper->cases);
    for (size_t i = 0; i < families.count; i++)
        if (cases_differ(&families.items[i]))
            return true;
    return !cases_differ(&grouper->cases);
}

/* A table's names are taken as written, unless none of them is found at two scales. */
static bool recover_names(Grouper *grouper, Error *error) {
    Pool *pool = &grouper->scratch;
    const bool is_named_by_header = grouper->naming_columns.count > 0;
    if ((grouper->names_hold_arguments || (is_named_by_header && !has_a_curve(grouper))) &&
        !templates_find(pool, &grouper->cases, error)) {
        if (is_named_by_header)
            error_prefix(error, "--group is needed: ");
        return false;
    }
    return !is_named_by_header || has_a_curve(grouper) ||
           fail_input(error,
                      "no value of '%.200s' is found at two scales; name the columns that tell sweeps apart "
                      "with --group, or make one sweep with --group none",
                      names_join(pool, &grouper->naming_columns, ","));
}

/* Without rows for the whole, nothing says that the systems are parts of one, so each is a program. One that
 * is still without a name takes the file's. */
static void complete_names(Grouper *grouper) {
    const char *title = grouper->run->plan.title;
    const char *extension = strrchr(title, '.');
    if (extension && extension > title)
        title = pool_copy_n(&grouper->scratch, title, (size_t)(extension - title));
    bool has_whole = false;
    for (size_t i = 0; i < grouper->cases.count; i++)
        has_whole |= !grouper->cases.items[i]->system;
    for (size_t i = 0; i < grouper->cases.count; i++) {
        Case *item = grouper->cases.items[i];
        if (!has_whole) {
            item->name =
                pool_format(&grouper->scratch, "%s%s%s", item->name, *item->name ? " " : "", item->system);
            item->system = NULL;
        }
        item->name = *item->name ? item->name : title;
    }
}

/* An argument's number, or else a counter's if it held still; otherwise NaN. */
static double number_in(const Case *item, const char *name) {
    const Field *field = fields_find(&item->arguments, name, 0);
    field = field ? field : fields_find(&item->others, name, 0);
    return field && !field->varies ? field->number : NAN;
}

/* It stops at the limit on columns, so that time stays in proportion to the file. */
static void add_names(Pool *pool, Names *names, const Fields *fields, bool only_numbers) {
    for (size_t i = 0; i < fields->count && names->count < MOST_COLUMNS; i++)
        if (!only_numbers || !isnan(fields->items[i].number))
            names_add(pool, names, fields->items[i].name);
}

/* How good a scale an argument makes: one that varies beats one that does not; then a setting loses, and n
 * wins. Words get 0. */
static int rank_as_scale(const Cases *family, const char *name) {
    const Field *first = NULL;
    bool varies = false;
    for (size_t i = 0; i < family->count; i++) {
        const Field *argument = fields_find(&family->items[i]->arguments, name, 0);
        if (argument && !isnan(argument->number)) {
            first = first ? first : argument;
            varies |= argument->number != first->number;
        }
    }
    return first ? 4 * varies + 2 * (first->kind != FIELD_SETTING) + (strcasecmp(name, "n") == 0) : 0;
}

/* The arguments that are equally likely to be the scale. */
static Names likely_scales(Grouper *grouper, const Cases *family, const Names *arguments) {
    for (size_t i = 0; grouper->scale && i < family->count; i++)
        if (!isnan(number_in(family->items[i], grouper->scale)))
            return (Names){&grouper->scale, 1};
    Names best = {0};
    int best_rank = 1;
    for (size_t i = 0; i < arguments->count; i++) {
        const int rank = rank_as_scale(family, arguments->items[i]);
        if (rank > best_rank)
            best.count = 0;
        if (rank >= best_rank) {
            best_rank = rank;
            names_add(&grouper->scratch, &best, arguments->items[i]);
        }
    }
    return best;
}

/* An argument that moves in step with the scale is a parameter of one sweep. A word, or one that takes
 * several values at the same scale, makes a sweep for each value. */
static bool divides(const Cases *family, const char *name) {
    Index firsts = {0};
    bool differs = false;
    for (size_t i = 0; i < family->count && !differs; i++) {
        const Case *item = family->items[i];
        const Field *argument = fields_find(&item->arguments, name, 0);
        const size_t first = index_find_or_add(&firsts, &item->point.n, sizeof(double), i);
        const bool is_word = argument && isnan(argument->number);
        const Case *other = family->items[is_word ? 0 : first];
        differs = !fields_equal(argument, fields_find(&other->arguments, name, 0));
    }
    index_free(&firsts);
    return differs;
}

static const char *sweep_name(Pool *pool, const Case *item, const Names *dividers) {
    const char *name = item->name;
    Names qualifiers = {0};
    for (size_t i = 0; i < dividers->count; i++) {
        const Field *argument = fields_find(&item->arguments, dividers->items[i], 0);
        if (!argument)
            continue;
        const char *placeholder = pool_format(pool, "{%s}", argument->name);
        if (!strstr(name, placeholder))
            names_add(pool, &qualifiers, pool_format(pool, "%s=%s", argument->name, argument->text));
        for (const char *at = name; strlen(name) < LONGEST_NAME && (at = strstr(at, placeholder));) {
            const int before = (int)(at - name);
            name = pool_format(pool, "%.*s%s%s", before, name, argument->text, at + strlen(placeholder));
            at = name + before + strlen(argument->text);
        }
    }
    return qualifiers.count > 0 ? pool_format(pool, "%s [%s]", name, names_join(pool, &qualifiers, ", "))
                                : name;
}

/* Gives the number of results left out, at 0 or at no scale, where no curve on log axes has a place. */
static size_t place_family(Grouper *grouper, const Cases *family, const Names *arguments, const char *scale,
                           Cases *placed) {
    Pool *pool = &grouper->scratch;
    Cases kept = {0};
    size_t left_out = 0;
    bool has_several_models = false;
    for (size_t i = 0; i < family->count; i++) {
        Case *item = family->items[i];
        item->scale = scale;
        item->point.n = item->point.nominal_n = number_in(item, scale);
        if (item->point.n > 0)
            cases_add(pool, &kept, item);
        else if (!item->system)
            left_out += point_attempts(&item->point) > 0 ? point_attempts(&item->point) : 1;
        has_several_models |= item->cpu_model != family->items[0]->cpu_model;
    }
    Names dividers = {0};
    for (size_t i = 0; i < arguments->count; i++)
        if (strcmp(arguments->items[i], scale) != 0 && divides(&kept, arguments->items[i]))
            names_add(pool, &dividers, arguments->items[i]);
    for (size_t i = 0; i < kept.count; i++) {
        Case *item = kept.items[i];
        Pool scratch = {0};
        const char *name = sweep_name(&scratch, item, &dividers);
        item->name = has_several_models && item->cpu_model
                         ? pool_format(pool, "%s [%s]", name, item->cpu_model)
                         : pool_copy(pool, name);
        pool_free(&scratch);
        cases_add(pool, placed, item);
    }
    if (has_several_models)
        grouper_note(grouper, "Samples from different CPU models are shown as separate curves.");
    return left_out;
}

static bool check_scale_exists(Grouper *grouper, Error *error) {
    Pool *pool = &grouper->scratch;
    Names numbers = {0};
    for (size_t i = 0; i < grouper->cases.count; i++) {
        add_names(pool, &numbers, &grouper->cases.items[i]->arguments, true);
        add_names(pool, &numbers, &grouper->cases.items[i]->others, true);
    }
    return names_have(&numbers, grouper->scale) ||
           fail_input(error, "--scale: found no parameter '%.80s' with numbers; %s", grouper->scale,
                      grouper_text(grouper, names_suggest(pool, &numbers, grouper->scale)));
}

bool families_place(Grouper *grouper, const char *advice, Cases *placed, Error *error) {
    Pool *pool = &grouper->scratch;
    if ((grouper->scale && !check_scale_exists(grouper, error)) || !recover_names(grouper, error))
        return false;
    complete_names(grouper);
    const Families families = cases_by_name(pool, &grouper->cases);
    Names unscaled = {0};
    size_t left_out = 0;
    for (size_t index = 0; index < families.count; index++) {
        const Cases *family = &families.items[index];
        Names arguments = {0};
        for (size_t i = 0; i < family->count; i++)
            add_names(pool, &arguments, &family->items[i]->arguments, false);
        const Names scales = likely_scales(grouper, family, &arguments);
        if (scales.count > 1 && !grouper->scale)
            return fail_input(error, "'%.200s' has several parameters (%.500s); name the scale with --scale",
                              grouper_text(grouper, family->items[0]->name),
                              grouper_text(grouper, names_join(pool, &scales, ", ")));
        if (scales.count == 1)
            left_out += place_family(grouper, family, &arguments, scales.items[0], placed);
        else
            *POOL_APPEND(pool, unscaled.items, unscaled.count) = family->items[0]->name;
    }
    const Names shown = {unscaled.items, unscaled.count < 5 ? unscaled.count : 5};
    if (unscaled.count > 0)
        grouper_note(grouper, "Left out for want of a scale: %.1000s%s.", names_join(pool, &shown, ", "),
                     shown.count < unscaled.count
                         ? pool_format(pool, " and %zu more", unscaled.count - shown.count)
                         : "");
    if (left_out > 0)
        grouper_note(grouper, "Results with no scale above zero were left out: %zu.", left_out);
    return placed->count > 0 || fail_input(error, "found no result with a scale above zero; %s", advice);
}
