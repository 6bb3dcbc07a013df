#include "import/roles.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Grouper *grouper;
    const Sheet *sheet;
    Roles *roles;
    Error *error;
} Casting;

#define fail_header(casting, ...)                                                                            \
    fail_at((casting)->error, (casting)->grouper->path, (casting)->sheet->header_line, __VA_ARGS__)

static size_t take(Casting *casting, size_t column) {
    if (column != NOT_FOUND)
        casting->roles->is_taken[column] = true;
    return column;
}

static bool is_free(const Casting *casting, size_t column) {
    return !casting->roles->is_taken[column] && *casting->sheet->header.items[column];
}

/* The first free column with one of those names. */
static size_t take_among(Casting *casting, const char *names) {
    for (size_t i = 0; i < casting->sheet->header.count; i++)
        if (is_free(casting, i) && headings_among(casting->sheet->header.items[i], names))
            return take(casting, i);
    return NOT_FOUND;
}

static bool take_named(Casting *casting, const char *name, size_t *column) {
    if (!sheet_find(casting->sheet, name, column, casting->error))
        return false;
    *column = *column != NOT_FOUND && is_free(casting, *column) ? take(casting, *column) : NOT_FOUND;
    return true;
}

static bool take_asked(Casting *casting, const char *flag, const char *name, size_t *column) {
    Pool *pool = &casting->grouper->scratch;
    if (!sheet_find(casting->sheet, name, column, casting->error) ||
        (*column == NOT_FOUND &&
         !sheet_find(casting->sheet, pool_format(pool, PARAMETER_PREFIX "%s", name), column, casting->error)))
        return false;
    if (*column == NOT_FOUND)
        return fail_header(casting, "%s: found no column '%.80s'; %s", flag, name,
                           names_suggest(pool, &casting->sheet->header, name));
    if (casting->roles->is_taken[*column])
        return fail_header(casting, "%s: the column '%.80s' is named twice", flag, name);
    take(casting, *column);
    return true;
}

static bool take_asked_groups(Casting *casting, const char *asked) {
    Roles *roles = casting->roles;
    Names names = {&asked, 1};
    if (!sheet_has(casting->sheet, asked))
        names = strcmp(asked, "none") == 0 ? (Names){0} : text_split(&casting->grouper->scratch, asked, ',');
    if (names.count > MOST_GROUP_COLUMNS)
        return fail_header(casting, "--group: more columns than the limit of %d", MOST_GROUP_COLUMNS);
    for (size_t i = 0; i < names.count; i++)
        if (!take_asked(casting, "--group", names.items[i], &roles->groups[roles->group_count++]))
            return false;
    return true;
}

static bool take_all_asked(Casting *casting) {
    const ImportOptions *options = casting->grouper->options;
    Roles *roles = casting->roles;
    roles->scale = roles->time = roles->mean = NOT_FOUND;
    return (!options->scale || take_asked(casting, "--scale", options->scale, &roles->scale)) &&
           (!options->time || take_asked(casting, "--time", options->time, &roles->time)) &&
           (!options->group || take_asked_groups(casting, options->group));
}

static void add_group(Roles *roles, size_t column) {
    if (column != NOT_FOUND && roles->group_count < MOST_GROUP_COLUMNS)
        roles->groups[roles->group_count++] = column;
}

static bool says_total(const Sheet *sheet, size_t system) {
    return !*sheet->cells[system] || strcasecmp(sheet->cells[system], TOTAL_SYSTEM) == 0 ||
           strcasestr(sheet->source->at, TOTAL_SYSTEM);
}

/* Beside a mean, a number under `error` is its uncertainty. */
static bool is_error_of_mean(const Sheet *sheet, size_t column) {
    if (headings_time(sheet->header.items[column]).kind != TIME_SPREAD ||
        isnan(number_of_text(sheet->cells[column])))
        return false;
    for (size_t i = 0; i < sheet->header.count; i++)
        if (headings_time(sheet->header.items[i]).kind == TIME_MEAN)
            return true;
    return false;
}

/* In our own file, any other such column is a parameter. */
static void take_outcomes(Casting *casting) {
    Roles *roles = casting->roles;
    const Sheet *sheet = casting->sheet;
    for (OutcomeKind kind = OUTCOME_STATUS; kind < OUTCOME_NONE; kind++)
        for (size_t i = 0; i < sheet->header.count; i++)
            if (is_free(casting, i) && (!roles->is_own || i == roles->own[COLUMN_STATUS]) &&
                outcome_kind(sheet->header.items[i], sheet->cells[i]) == kind && !is_error_of_mean(sheet, i))
                roles->outcomes[roles->outcome_count++] = (OutcomeColumn){take(casting, i), kind};
}

static void take_names(Casting *casting) {
    const Sheet *sheet = casting->sheet;
    Grouper *grouper = casting->grouper;
    for (size_t i = 0; i < sheet->header.count; i++) {
        if (!is_free(casting, i) || !headings_among(sheet->header.items[i], NAME_HEADINGS) ||
            !isnan(number_of_text(sheet->cells[i])))
            continue;
        grouper->naming_column = pool_copy(grouper->pool, sheet->header.items[i]);
        if (grouper->naming != NAMING_NONE)
            add_group(casting->roles, take(casting, i));
    }
}

/* Without rows for the total, nothing says that the systems are parts of one whole, so each is a sweep. */
static void take_labels(Casting *casting) {
    Roles *roles = casting->roles;
    if (!casting->grouper->options->group) {
        add_group(roles, take_among(casting, "sweep"));
        const bool has_sweep = roles->group_count > 0;
        for (size_t column; !has_sweep && (column = take_among(casting, GROUP_HEADINGS)) != NOT_FOUND;)
            add_group(roles, column);
        if (roles->group_count == 0)
            take_names(casting);
    }
    const Names *second_axes = &casting->grouper->second_axes;
    for (size_t i = 0, column; i < second_axes->count; i++)
        if (take_asked(casting, "--group", second_axes->items[i], &column))
            add_group(roles, column);
    take_outcomes(casting);
    roles->unit = roles->is_own ? NOT_FOUND : take_among(casting, UNIT_HEADINGS);
    roles->cpu_model = take_among(casting, "cpu_model");
    roles->system = take_among(casting, "system");
    if (roles->system == NOT_FOUND || roles->is_own || says_total(casting->sheet, roles->system))
        return;
    /* Beside `user`, as in the output of time(1), it is CPU time. */
    if (isnan(number_of_text(casting->sheet->cells[roles->system])))
        add_group(roles, roles->system);
    roles->system = NOT_FOUND;
}

static bool take_own(Casting *casting) {
    Roles *roles = casting->roles;
    roles->is_own = true;
    for (size_t i = 0; i < FIXED_COLUMN_COUNT; i++)
        roles->is_own &= sheet_has(casting->sheet, fixed_column_names[i]);
    for (size_t i = 0; roles->is_own && i < FIXED_COLUMN_COUNT; i++) {
        if (!sheet_find(casting->sheet, fixed_column_names[i], &roles->own[i], casting->error))
            return false;
        if (i >= COLUMN_POINT && i != COLUMN_CPU_MODEL)
            take(casting, roles->own[i]);
    }
    return true;
}

static bool fail_to_choose(Casting *casting, const Names *choices, const char *what, const char *flag) {
    Pool *pool = &casting->grouper->scratch;
    if (choices->count > 1)
        return fail_header(casting, "several columns could be the %s (%.1000s); name one, as in %s '%.80s'",
                           what, names_join(pool, choices, ", "), flag, choices->items[0]);
    return fail_header(casting, "found no column for the %s among: %.1000s; name it with %s", what,
                       names_join(pool, &casting->sheet->header, ", "), flag);
}

static bool take_time(Casting *casting) {
    Roles *roles = casting->roles;
    const Names *header = &casting->sheet->header;
    if (roles->time == NOT_FOUND && !take_named(casting, "seconds", &roles->time))
        return false;
    if (roles->time != NOT_FOUND)
        return true;
    Names choices = {0};
    size_t counts[TIME_SPREAD + 1] = {0};
    size_t columns[TIME_SPREAD + 1] = {0};
    for (size_t i = 0; i < header->count; i++) {
        const TimeKind kind = is_free(casting, i) ? headings_time(header->items[i]).kind : TIME_NONE;
        counts[kind]++;
        columns[kind] = i;
        if (kind != TIME_NONE && kind != TIME_SPREAD)
            *POOL_APPEND(&casting->grouper->scratch, choices.items, choices.count) = header->items[i];
    }
    const bool is_summary = counts[TIME_MINIMUM] == 1 && counts[TIME_MEAN] == 1;
    if (choices.count != 1 && !is_summary)
        return fail_to_choose(casting, &choices, "time", "--time");
    roles->time = take(casting, columns[counts[TIME_MINIMUM] ? TIME_MINIMUM
                                        : counts[TIME_MEAN]  ? TIME_MEAN
                                                             : TIME_PLAIN]);
    roles->mean = is_summary ? take(casting, columns[TIME_MEAN]) : NOT_FOUND;
    return true;
}

static bool says_what_was_run(const Casting *casting, size_t column) {
    const char *name = casting->sheet->header.items[column];
    if (casting->roles->is_own)
        return is_free(casting, column) && strcasecmp(name, "repetition") != 0;
    return is_free(casting, column) && !headings_among(name, IDLE_HEADINGS) &&
           headings_time(name).kind == TIME_NONE;
}

/* n is the scale. Failing that, so is a column called scale or size, or the only one left with numbers. */
static bool take_scale(Casting *casting) {
    Roles *roles = casting->roles;
    const Sheet *sheet = casting->sheet;
    if (roles->scale == NOT_FOUND && !take_named(casting, "n", &roles->scale))
        return false;
    if (roles->scale != NOT_FOUND)
        return true;
    Names named = {0};
    Names numeric = {0};
    Names nearly_numeric = {0}; /* such as 1KB, which is then refused for what it is */
    for (size_t i = 0; i < sheet->header.count; i++) {
        Number number;
        if (!says_what_was_run(casting, i) || !number_scan(sheet->cells[i], DECIMAL_EITHER, &number))
            continue;
        Names *names = headings_among(sheet->header.items[i], SCALE_HEADINGS) ? &named
                       : isnan(number_with_suffix(&number))                   ? &nearly_numeric
                                                                              : &numeric;
        names_add(&casting->grouper->scratch, names, sheet->header.items[i]);
    }
    const Names *choices = named.count > 0 ? &named : numeric.count > 0 ? &numeric : &nearly_numeric;
    if (choices->count != 1)
        return fail_to_choose(casting, choices, "scale", "--scale");
    return take_asked(casting, "--scale", choices->items[0], &roles->scale);
}

static const char *without_prefix(const char *name, const char *prefix) {
    const char *rest = text_after(name, prefix);
    return rest && *rest ? rest : name;
}

static bool add_trait(Casting *casting, size_t column) {
    const char *name = columns_unguard(casting->sheet->header.items[column]);
    const char *probe = without_prefix(name, PROBE_PREFIX);
    const TraitKind kind = {probe != name ? probe : without_prefix(name, PARAMETER_PREFIX),
                            .is_probe = probe != name};
    TraitColumn *trait = &casting->roles->traits[casting->roles->trait_count++];
    trait->column = column;
    return grouper_kind(casting->grouper, kind, &trait->kind, casting->error) ||
           sheet_locate(casting->sheet, casting->error);
}

/* A number that tells sweeps apart, such as a count of threads, is a parameter of each of them too. */
static bool take_traits(Casting *casting) {
    const Roles *roles = casting->roles;
    const Sheet *sheet = casting->sheet;
    for (size_t i = 0; i < roles->group_count; i++)
        if (!headings_among(sheet->header.items[roles->groups[i]],
                            "sweep system " GROUP_HEADINGS " " NAME_HEADINGS) &&
            !add_trait(casting, roles->groups[i]))
            return false;
    for (size_t i = 0; i < sheet->header.count; i++)
        if (says_what_was_run(casting, i) && strcasecmp(sheet->header.items[i], "sweep") != 0 &&
            !add_trait(casting, i))
            return false;
    return true;
}

static TimeHeading heading_of(const Casting *casting, size_t column) {
    TimeHeading heading = headings_time(column == NOT_FOUND ? "" : casting->sheet->header.items[column]);
    const char *unit = casting->grouper->options->unit;
    /* Beside "time (max)", "time (min)" is not in minutes. */
    for (size_t i = 0; heading.unit.multiple > 1 && i < casting->sheet->header.count; i++) {
        const char *other = casting->sheet->header.items[i];
        heading.has_unit &= !strcasestr(other, "(max)") && !strcasestr(other, "[max]");
    }
    heading.has_unit |= unit && headings_unit(unit, &heading.unit);
    return heading;
}

bool roles_assign(Grouper *grouper, const Sheet *sheet, Roles *roles, Error *error) {
    Casting casting = {grouper, sheet, roles, error};
    if (!take_all_asked(&casting) || !take_own(&casting))
        return false;
    take_labels(&casting);
    if (!take_time(&casting) || !take_scale(&casting))
        return false;
    const char *scale_name = without_prefix(sheet->header.items[roles->scale], PARAMETER_PREFIX);
    roles->scale_name = strcasecmp(scale_name, "n") == 0 ? "n" : scale_name;
    roles->time_heading = heading_of(&casting, roles->time);
    roles->mean_heading = heading_of(&casting, roles->mean);
    return take_traits(&casting);
}
