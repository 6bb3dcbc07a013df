#include "import/columns.h"

#include <string.h>

typedef struct {
    Pool *pool;
    const ImportOptions *options;
    const Sheet *sheet;
    Columns *columns;
    bool is_named[MOST_COLUMNS]; /* by a flag */
    Error *error;
} Header;

/* Columns that could fill a place, as the user would name them. */
typedef struct {
    Names names;
    size_t last;
} Choices;

#define ROLE_BIT(role) (1U << (role))
#define fail_header(header, ...)                                                                             \
    fail_at((header)->error, (header)->sheet->source->path, (header)->sheet->header_line, __VA_ARGS__)

static void add_candidate(const Header *header, Choices *candidates, size_t column) {
    const char *name = header->sheet->header.items[column];
    names_append(header->pool, &candidates->names,
                 *name ? name : pool_format(header->pool, "%zu", column + 1));
    candidates->last = column;
}

static Choices with_roles(const Header *header, unsigned roles) {
    Choices found = {.last = NOT_FOUND};
    for (size_t i = 0; i < header->sheet->header.count; i++)
        if (roles & ROLE_BIT(header->columns->roles[i]))
            add_candidate(header, &found, i);
    return found;
}

static size_t take(Header *header, size_t column) {
    if (column != NOT_FOUND)
        header->columns->roles[column] = ROLE_IGNORED;
    return column;
}

/* A flag names a column by its heading, or else by its position. */
static bool find_named(const Header *header, const char *name, size_t *column) {
    const Names *names = &header->sheet->header;
    if (!sheet_find(header->sheet, name, column, header->error))
        return false;
    for (size_t i = 0; *column == NOT_FOUND && i < names->count; i++)
        if (strcmp(heading_bare(names->items[i]), name) == 0 || number_of_text(name) == (double)(i + 1))
            *column = i;
    return true;
}

static bool take_named(Header *header, const char *flag, const char *name, size_t *column) {
    if (!find_named(header, name, column))
        return false;
    if (*column == NOT_FOUND)
        return fail_header(header, "%s: found no column '%.80s'; %s", flag, name,
                           names_suggest(header->pool, &header->sheet->header, name));
    if (header->is_named[*column])
        return fail_header(header, "%s: the column '%.80s' is named twice", flag, name);
    header->is_named[take(header, *column)] = true;
    return true;
}

static Names split_flag(const Header *header, const char *value) {
    Names names = {0};
    if (value && sheet_has(header->sheet, value))
        names_add(header->pool, &names, value);
    else if (value && strcmp(value, "none") != 0)
        names = text_split(header->pool, value, ',');
    return names;
}

static TimeColumn time_column(const Header *header, size_t column) {
    const Names *names = &header->sheet->header;
    TimeColumn time = {column, NOT_FOUND, heading_read(column == NOT_FOUND ? "" : names->items[column])};
    /* Beside "time (max)", "time (min)" is not in minutes. */
    for (size_t i = 0; time.heading.unit && time.heading.unit->multiple > 1 && i < names->count; i++)
        if (strcasestr(names->items[i], "(max)") || strcasestr(names->items[i], "[max]"))
            time.heading.unit = NULL;
    /* JMH's score is the mean of its iterations. */
    if (column != NOT_FOUND && words_have("score", names->items[column]))
        time.heading.role = ROLE_MEAN;
    if (header->options->unit)
        time.heading.unit = heading_unit(header->options->unit);
    return time;
}

static bool fail_as_rate(const Header *header, const char *name) {
    return fail_header(header,
                       "the column '%.80s' is a rate, expected a time; if it does hold times, name it with "
                       "--time and give --unit",
                       name);
}

static bool take_named_time(Header *header, const char *name) {
    const char *slash = sheet_has(header->sheet, name) ? NULL : strrchr(name, '/');
    size_t column, divisor = NOT_FOUND;
    if (slash && !find_named(header, slash + 1, &divisor))
        return false;
    slash = divisor == NOT_FOUND ? NULL : slash;
    if (!take_named(header, "--time", slash ? pool_copy_n(header->pool, name, (size_t)(slash - name)) : name,
                    &column))
        return false;
    TimeColumn *time = &header->columns->times[header->columns->time_count++];
    *time = time_column(header, column);
    if (time->heading.role == ROLE_RATE && !header->options->unit)
        return fail_as_rate(header, name);
    time->divisor = take(header, divisor);
    return true;
}

static bool take_flagged(Header *header) {
    Columns *columns = header->columns;
    const ImportOptions *options = header->options;
    if (options->scale && !take_named(header, "--scale", options->scale, &columns->scale))
        return false;
    const Names times = split_flag(header, options->time);
    for (size_t i = 0; i < times.count; i++)
        if (!take_named_time(header, times.items[i]))
            return false;
    const Names groups = split_flag(header, options->group);
    for (size_t i = 0, column; i < groups.count; i++) {
        if (!take_named(header, "--group", groups.items[i], &column))
            return false;
        columns->groups[columns->group_count++] = column;
        const Role role = heading_read(header->sheet->header.items[column]).role;
        columns->roles[column] = role >= ROLE_SWEEP && role <= ROLE_SYSTEM ? ROLE_IGNORED : ROLE_GROUP;
    }
    return true;
}

static void take_groups(Header *header, Names *naming_columns) {
    Columns *columns = header->columns;
    for (Role role = ROLE_SWEEP; role <= ROLE_NAME && columns->group_count == 0; role++) {
        for (size_t i = 0; i < header->sheet->header.count; i++) {
            if (columns->roles[i] == role) {
                columns->groups[columns->group_count++] = take(header, i);
                names_add(header->pool, naming_columns, header->sheet->header.items[i]);
            }
        }
    }
}

static bool fail_to_choose(const Header *header, const Names *choices, const char *what) {
    if (choices->count > 1)
        return fail_header(header, "several columns could be the %s (%.1000s); name one with --%s", what,
                           names_join(header->pool, choices, ", "), what);
    return fail_header(header, "found no column for the %s among: %.1000s; name it with --%s", what,
                       names_join(header->pool, &header->sheet->header, ", "), what);
}

static bool take_time(Header *header) {
    Columns *columns = header->columns;
    size_t column;
    if (!sheet_find(header->sheet, "seconds", &column, header->error))
        return false;
    const Choices minima = with_roles(header, ROLE_BIT(ROLE_MINIMUM));
    const Choices means = with_roles(header, ROLE_BIT(ROLE_MEAN));
    if (column != NOT_FOUND && !header->is_named[column]) {
        columns->times[0] = time_column(header, take(header, column));
    } else if (minima.names.count == 1 && means.names.count == 1) {
        columns->times[0] = time_column(header, take(header, minima.last));
        columns->mean = time_column(header, take(header, means.last));
    } else {
        const unsigned score = columns->unit != NOT_FOUND ? ROLE_BIT(ROLE_SCORE) : 0;
        const Choices times =
            with_roles(header, ROLE_BIT(ROLE_TIME) | ROLE_BIT(ROLE_MINIMUM) | ROLE_BIT(ROLE_MEAN) | score);
        const Choices rates = with_roles(header, ROLE_BIT(ROLE_RATE));
        if (times.names.count == 0 && rates.names.count > 0)
            return fail_as_rate(header, header->sheet->header.items[rates.last]);
        if (times.names.count != 1)
            return fail_to_choose(header, &times.names, "time");
        columns->times[0] = time_column(header, take(header, times.last));
    }
    columns->time_count = 1;
    return true;
}

/* A column that is called n, scale or size is the scale. Failing that, so is the only one that can be. */
static bool take_scale(Header *header) {
    const Sheet *sheet = header->sheet;
    const Columns *columns = header->columns;
    Choices numbers = {0}, unnamed = {0};
    for (size_t i = 0; i < sheet->header.count; i++) {
        const Role role = columns->roles[i];
        const bool has_number = number_scan(sheet->cells[i], DECIMAL_EITHER, &(Number){0});
        if (!*sheet->header.items[i] && has_number && !header->is_named[i])
            add_candidate(header, &unnamed, i);
        else if (role == ROLE_SIZE || ((has_number || number_is_missing(sheet->cells[i])) &&
                                       (role == ROLE_UNKNOWN || role == ROLE_WORKERS || role == ROLE_LOOPS)))
            add_candidate(header, &numbers, i);
    }
    const Choices sizes = with_roles(header, ROLE_BIT(ROLE_SIZE));
    /* Beside a mean, n is as often the number of runs. */
    const bool is_settled =
        sizes.names.count > 0 && !(columns->is_summary && words_have("n", sheet->header.items[sizes.last]));
    const Choices *choices = is_settled ? &sizes : numbers.names.count > 0 ? &numbers : &unnamed;
    if (choices->names.count != 1)
        return fail_to_choose(header, &choices->names, "scale");
    header->columns->scale = take(header, choices->last);
    return true;
}

static bool check_not_a_total(const Header *header) {
    const TimeColumn *time = &header->columns->times[0];
    const Choices loops = with_roles(header, ROLE_BIT(ROLE_LOOPS));
    const char *name = header->sheet->header.items[time->column];
    if (loops.names.count == 0 || time->heading.is_per_item || time->heading.role == ROLE_MEAN ||
        time->heading.role == ROLE_MINIMUM)
        return true;
    const char *count = header->sheet->header.items[loops.last];
    return fail_header(header,
                       "'%.80s' may be the time of all the '%.80s' or of one; divide it with --time "
                       "'%.80s/%.80s', or take it as it is with --time '%.80s'",
                       name, count, name, count, name);
}

bool columns_assign(Grouper *grouper, const Sheet *sheet, Columns *columns, Error *error) {
    Header header = {&grouper->scratch, grouper->options, sheet, columns, .error = error};
    for (size_t i = 0; i < sheet->header.count; i++) {
        const Role role = *sheet->header.items[i] ? heading_read(sheet->header.items[i]).role : ROLE_IGNORED;
        /* Beside `user`, as in the output of time(1), `system` is CPU time. */
        const bool is_cpu_time = words_have("user system", sheet->header.items[i]) &&
                                 sheet_has(sheet, "user") && sheet_has(sheet, "system");
        columns->roles[i] = is_cpu_time ? ROLE_MEASUREMENT : role;
        columns->is_summary |= role == ROLE_MEAN || role == ROLE_SPREAD;
    }
    columns->scale = columns->mean.column = NOT_FOUND;
    if (!take_flagged(&header))
        return false;
    if (!grouper->options->group)
        take_groups(&header, &grouper->naming_columns);
    columns->unit = take(&header, with_roles(&header, ROLE_BIT(ROLE_UNIT)).last);
    /* With no header, "12 ms" is two cells. */
    const size_t after_time = columns->times[0].column + 1;
    if (sheet->lacks_header && after_time < sheet->header.count && heading_unit(sheet->cells[after_time]))
        columns->unit = take(&header, after_time);
    const bool is_time_named = columns->time_count > 0;
    return (is_time_named || take_time(&header)) && (columns->scale != NOT_FOUND || take_scale(&header)) &&
           (is_time_named || check_not_a_total(&header));
}
