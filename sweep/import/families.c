/* Finds each family's scale, and makes its sweeps. */
#include "import/cases.h"

#include "table/limits.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    const Case **members;
    size_t count;
    Names arguments;
    Names numbers; /* the arguments and counters that could be the scale */
} Family;

typedef struct {
    Family *items;
    size_t count;
    Names numbers;
} Families;

/* An argument's number, or else a counter's if it held still; otherwise NaN. */
static double number_in(const Grouper *grouper, const Case *item, const char *name) {
    const Argument *argument = cases_argument(item, name);
    for (size_t i = 0; !argument && i < item->counters.count; i++) {
        const Trait *counter = &item->counters.items[i];
        if (!counter->varies && strcmp(grouper->kinds[counter->kind].name, name) == 0)
            return counter->number;
    }
    return argument ? argument->number : NAN;
}

static bool join_family(Grouper *grouper, Families *families, Family *family, const Case *item,
                        Error *error) {
    Pool *pool = &grouper->scratch;
    family->members = pool_grow(pool, family->members, family->count, sizeof(const Case *));
    family->members[family->count++] = item;
    for (size_t i = 0; i < item->argument_count; i++) {
        const Argument *argument = &item->arguments[i];
        size_t kind;
        if (!grouper_kind(grouper, (TraitKind){argument->name, .is_setting = argument->is_setting}, &kind,
                          error))
            return false;
        names_add(pool, &family->arguments, argument->name);
        if (!isnan(argument->number))
            names_add(pool, &family->numbers, argument->name);
    }
    for (size_t i = 0; family->count == 1 && i < item->counters.count; i++)
        names_add(pool, &family->numbers, grouper->kinds[item->counters.items[i].kind].name);
    for (size_t i = 0; family->count == 1 && i < family->numbers.count; i++)
        names_add(pool, &families->numbers, family->numbers.items[i]);
    return true;
}

static bool group_families(Grouper *grouper, const Cases *cases, Families *families, Error *error) {
    Index index = {0};
    bool is_done = true;
    for (size_t i = 0; is_done && i < cases->count; i++) {
        const char *name = cases->items[i].family;
        size_t position = index_find(&index, name, strlen(name));
        if (position >= families->count) {
            position = families->count;
            index_add(&index, name, strlen(name), position);
            POOL_APPEND(&grouper->scratch, families->items, families->count)->name = name;
        }
        is_done = join_family(grouper, families, &families->items[position], &cases->items[i], error);
    }
    index_free(&index);
    return is_done;
}

static const char *text_in(const Case *item, const char *name) {
    const Argument *argument = cases_argument(item, name);
    return argument ? argument->text : NULL;
}

/* How good a scale an argument makes: one that varies beats one that does not, and then a setting loses. */
static int rank_as_scale(const Family *family, const char *name) {
    const Argument *first = NULL;
    bool varies = false;
    for (size_t i = 0; i < family->count; i++) {
        const Argument *argument = cases_argument(family->members[i], name);
        if (argument && !isnan(argument->number)) {
            first = first ? first : argument;
            varies |= argument->number != first->number;
        }
    }
    return !first ? 0 : 2 * varies + !first->is_setting;
}

/* The arguments that are equally likely to be the scale. */
static Names likely_scales(Grouper *grouper, const Family *family) {
    Pool *pool = &grouper->scratch;
    Names best = {0};
    const char *asked = grouper->options->scale;
    if (asked && names_have(&family->numbers, asked)) {
        names_add(pool, &best, asked);
        return best;
    }
    int best_rank = 1;
    for (size_t i = 0; i < family->arguments.count; i++) {
        const char *name = family->arguments.items[i];
        const int plain_rank = rank_as_scale(family, name);
        const int rank = 2 * plain_rank + (plain_rank > 0 && strcasecmp(name, "n") == 0);
        if (rank > best_rank)
            best.count = 0;
        if (rank >= best_rank) {
            best_rank = rank;
            names_add(pool, &best, name);
        }
    }
    return best;
}

/* An argument that moves in step with the scale is a parameter of one sweep. A word, or one that takes
 * several values at the same scale, makes a sweep for each value. */
static Names find_dividers(Grouper *grouper, const Family *family, const char *scale) {
    Names dividers = {0};
    Index firsts = {0};
    for (size_t member = 0; member < family->count; member++) {
        const Case *item = family->members[member];
        const double n = number_in(grouper, item, scale);
        const size_t first = index_find(&firsts, &n, sizeof n);
        if (first == NOT_FOUND)
            index_add(&firsts, &n, sizeof n, member);
        for (size_t i = 0; n > 0 && i < family->arguments.count; i++) {
            const char *name = family->arguments.items[i];
            const bool is_word = !names_have(&family->numbers, name);
            const size_t other = is_word ? 0 : first;
            if (other != NOT_FOUND && strcmp(name, scale) != 0 &&
                !text_equal(text_in(item, name), text_in(family->members[other], name)))
                names_add(&grouper->scratch, &dividers, name);
        }
    }
    index_free(&firsts);
    return dividers;
}

static const char *sweep_name(Pool *pool, const Case *item, const Names *dividers) {
    const char *name = item->family;
    Names qualifiers = {0};
    for (size_t i = 0; i < dividers->count; i++) {
        const char *text = text_in(item, dividers->items[i]);
        const char *placeholder = pool_format(pool, "{%s}", dividers->items[i]);
        if (text && !strstr(name, placeholder))
            names_add(pool, &qualifiers, pool_format(pool, "%s=%s", dividers->items[i], text));
        for (const char *at = name; text && strlen(name) < LONGEST_NAME && (at = strstr(at, placeholder));) {
            const int before = (int)(at - name);
            name = pool_format(pool, "%.*s%s%s", before, name, text, at + strlen(placeholder));
            at = name + before + strlen(text);
        }
    }
    return qualifiers.count > 0 ? pool_format(pool, "%s [%s]", name, names_join(pool, &qualifiers, ", "))
                                : name;
}

static bool copy_traits(Grouper *grouper, const Case *item, Traits *traits, Error *error) {
    for (size_t i = 0; i < item->argument_count + item->counters.count; i++) {
        Trait from;
        if (i < item->argument_count) {
            from = (Trait){.text = item->arguments[i].text, .number = item->arguments[i].number};
            if (!grouper_kind(grouper, (TraitKind){.name = item->arguments[i].name}, &from.kind, error))
                return false;
        } else {
            from = item->counters.items[i - item->argument_count];
        }
        Trait *trait = grouper_trait(grouper, traits, from.kind, i, error);
        if (!trait)
            return false;
        grouper_observe(trait, from.text, from.number);
        trait->varies |= from.varies;
    }
    return true;
}

static void copy_times(Grouper *grouper, const Case *item, Spot spot) {
    Sample sample = sample_blank(SAMPLE_OK);
    for (size_t i = 0; i < item->count; i++) {
        sample.seconds = item->seconds[i];
        point_add_sample(grouper->pool, spot.sweep, spot.point, &sample);
    }
    if (item->count + item->failed_count == 0)
        grouper_summary(grouper, spot, item->min_s, item->mean_s);
    sample = sample_blank(SAMPLE_FAILED);
    sample.detail = item->failure;
    for (size_t i = 0; i < item->failed_count; i++)
        point_add_sample(grouper->pool, spot.sweep, spot.point, &sample);
}

static bool grouper_family(Grouper *grouper, const Family *family, const char *scale, Error *error) {
    const Names dividers = find_dividers(grouper, family, scale);
    for (size_t i = 0; i < family->count; i++) {
        const Case *item = family->members[i];
        const double n = number_in(grouper, item, scale);
        if (!(n > 0)) {
            grouper->runs_at_no_scale++;
            continue;
        }
        Pool scratch = {0};
        size_t sweep;
        Spot spot;
        const bool is_placed =
            grouper_sweep(grouper, sweep_name(&scratch, item, &dividers), "", &sweep, error) &&
            grouper_spot(grouper, sweep, n, scale, &spot, error) &&
            copy_traits(grouper, item, spot.traits, error);
        pool_free(&scratch);
        if (!is_placed)
            return false;
        copy_times(grouper, item, spot);
    }
    return true;
}

bool cases_harvest(Grouper *grouper, const Cases *cases, const char *advice, Error *error) {
    Pool *pool = &grouper->scratch;
    Families families = {0};
    if (!group_families(grouper, cases, &families, error))
        return false;
    const char *asked = grouper->options->scale;
    if (asked && !names_have(&families.numbers, asked))
        return fail_input(error, "--scale: found no parameter '%.80s' with numbers; %s", asked,
                          names_suggest(pool, &families.numbers, asked));
    Names left_out = {0};
    for (size_t i = 0; i < families.count; i++) {
        const Family *family = &families.items[i];
        const Names scales = likely_scales(grouper, family);
        if (scales.count > 1 && !asked)
            return fail_input(
                error, "'%.200s' has several parameters (%.500s); name the scale, as in --scale %.80s",
                grouper_text(grouper, family->name), grouper_text(grouper, names_join(pool, &scales, ", ")),
                grouper_text(grouper, scales.items[0]));
        if (scales.count != 1)
            *POOL_APPEND(pool, left_out.items, left_out.count) = family->name;
        else if (!grouper_family(grouper, family, scales.items[0], error))
            return false;
    }
    if (left_out.count == families.count)
        return fail_input(error, "found no result with a number for its scale; %s", advice);
    const Names shown = {left_out.items, left_out.count < 5 ? left_out.count : 5};
    if (left_out.count > 0)
        grouper_note(grouper, "Left out for want of a scale: %.1000s%s.", names_join(pool, &shown, ", "),
                     shown.count < left_out.count
                         ? pool_format(pool, " and %zu more", left_out.count - shown.count)
                         : "");
    return true;
}
