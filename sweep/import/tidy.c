/* Reads the rows of any table of scale and time. */
#include "import/roles.h"
#include "import/tools.h"
#include "import/variety.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

typedef struct {
    Grouper *grouper;
    Sheet *sheet;
    Roles roles;
    const char *file_name;
    char name[LONGEST_RECORD + 4 * MOST_GROUP_COLUMNS + MOST_GROUP_COLUMNS * LONGEST_NAME];
    char cpu_model[LONGEST_NAME + 1]; /* the last that any row gave */
    double last_serial;
    const char *outcome; /* the cell that gave the row's status */
    Variety *varieties;  /* indexed like Roles.traits */
} Tidy;

/* Copies a name with {n} in the last place where the scale stands as a whole number. */
static char *copy_without_scale(char *end, const char *name, const char *scale) {
    const size_t length = strlen(scale);
    const char *place = NULL;
    for (const char *at = strstr(name, scale); at; at = strstr(at + 1, scale))
        if ((at == name || !isdigit((unsigned char)at[-1])) && !isdigit((unsigned char)at[length]))
            place = at;
    if (!place)
        return stpcpy(end, name);
    return stpcpy(stpcpy(mempcpy(end, name, (size_t)(place - name)), "{n}"), place + length);
}

static const char *sweep_name(Tidy *tidy) {
    const Sheet *sheet = tidy->sheet;
    char *end = tidy->name;
    for (size_t i = 0; i < tidy->roles.group_count; i++) {
        const char *heading = sheet->header.items[tidy->roles.groups[i]];
        const char *cell = columns_unguard(sheet->cells[tidy->roles.groups[i]]);
        if (*cell && end > tidy->name)
            end = stpcpy(end, " ");
        if (!isnan(number_of_text(cell)) && strcasecmp(heading, "sweep") != 0)
            end = stpcpy(mempcpy(end, heading, strnlen(heading, LONGEST_NAME)), "=");
        end = tidy->grouper->naming == NAMING_WITHOUT_SCALE && headings_among(heading, NAME_HEADINGS)
                  ? copy_without_scale(end, cell, sheet->cells[tidy->roles.scale])
                  : stpcpy(end, cell);
    }
    return end > tidy->name ? tidy->name : tidy->file_name;
}

static SampleStatus read_status(Tidy *tidy) {
    SampleStatus status = SAMPLE_OK;
    for (size_t i = 0; i < tidy->roles.outcome_count && status == SAMPLE_OK; i++) {
        tidy->outcome = tidy->sheet->cells[tidy->roles.outcomes[i].column];
        status = outcome_read(tidy->roles.outcomes[i].kind, tidy->outcome);
    }
    return status;
}

/* The unit is the one in the cell, or else in the row, or else the column's. */
static bool read_time(const Tidy *tidy, size_t column, TimeHeading heading, double *seconds, Error *error) {
    const Sheet *sheet = tidy->sheet;
    *seconds = NAN;
    if (number_is_missing(sheet_cell(sheet, column)))
        return true;
    Number number;
    if (!sheet_scan(sheet, column, "a time", &number, error))
        return false;
    const char *unit = *number.rest ? number.rest : sheet_cell(sheet, tidy->roles.unit);
    if (*unit && !headings_unit(unit, &heading.unit))
        return sheet_reject(sheet, *number.rest ? column : tidy->roles.unit, "a time in " UNIT_CHOICES,
                            error);
    if (!*unit && !heading.has_unit)
        return fail_at(error, sheet->source->path, sheet->line,
                       "nothing gives the unit of the column '%.80s'; name it with --unit: " UNIT_CHOICES,
                       sheet->header.items[column]);
    *seconds = number_shifted(&number, heading.unit.power) * heading.unit.multiple;
    return *seconds >= 0 || sheet_reject(sheet, column, "a time of zero or more", error);
}

static bool observe_cell(Tidy *tidy, size_t index, double n, Trait *trait, Error *error) {
    const size_t column = tidy->roles.traits[index].column;
    const char *cell = columns_unguard(tidy->sheet->cells[column]);
    if ((trait->is_set && strcmp(cell, trait->text) == 0) || number_is_missing(cell))
        return true;
    const uint64_t hash = XXH3_64bits(cell, strlen(cell));
    variety_add(&tidy->varieties[index], hash, n);
    trait->least_hash = !trait->is_set || hash < trait->least_hash ? hash : trait->least_hash;
    if (trait->varies)
        return true;
    Number number;
    const double value = number_scan(cell, tidy->sheet->decimal, &number) ? number_with_suffix(&number) : NAN;
    if (!isnan(value) && !sheet_scan(tidy->sheet, column, "a number", &number, error))
        return false;
    grouper_observe(trait, trait->is_set ? cell : pool_copy(&tidy->grouper->scratch, cell), value);
    return true;
}

static bool observe_traits(Tidy *tidy, Spot spot, Error *error) {
    for (size_t i = 0; i < tidy->roles.trait_count; i++) {
        Trait *trait = grouper_trait(tidy->grouper, spot.traits, tidy->roles.traits[i].kind, i, error);
        if (!trait)
            return sheet_locate(tidy->sheet, error);
        if (!observe_cell(tidy, i, spot.point->n, trait, error))
            return false;
    }
    return true;
}

static bool add_system_time(Tidy *tidy, Spot spot, const char *system, double seconds, Error *error) {
    Grouper *grouper = tidy->grouper;
    if (!names_have(&spot.sweep->systems, system)) {
        if (strcmp(grouper_text(grouper, system), system) != 0)
            return fail_input(error, "the name of this system is not UTF-8 text; save the file as UTF-8");
        if (spot.sweep->systems.count == MOST_SYSTEMS)
            return fail_input(error, "more systems than the limit of %d", MOST_SYSTEMS);
    }
    const size_t before = spot.point->system_count;
    point_add_system_time(grouper->pool, spot.sweep, spot.point, system, seconds);
    return grouper_count_values(grouper, spot.point->system_count - before, error);
}

/* A measurement is parsed only if the point will keep it. */
static bool read_own_columns(const Tidy *tidy, const Point *point, Sample *sample, Error *error) {
    const Sheet *sheet = tidy->sheet;
    const size_t *own = tidy->roles.own;
    const bool is_fastest = point->total.count == 0 || sample->seconds < point->total.estimate;
    return sheet_number(sheet, own[COLUMN_LOST], &sample->lost_s, error) &&
           sheet_number(sheet, own[COLUMN_MAX_RSS], &sample->max_rss_bytes, error) &&
           (!is_fastest || (sheet_number(sheet, own[COLUMN_CPU], &sample->cpu_s, error) &&
                            sheet_number(sheet, own[COLUMN_WORST_TICK], &sample->worst_tick_s, error) &&
                            sheet_number(sheet, own[COLUMN_WORKING_SET], &sample->working_set_bytes, error)));
}

static const char *explain_failure(const Tidy *tidy, SampleStatus status) {
    const Sheet *sheet = tidy->sheet;
    const char *detail =
        tidy->roles.is_own ? columns_unguard(sheet->cells[tidy->roles.own[COLUMN_DETAIL]]) : "";
    if (!*detail && status == SAMPLE_OK)
        detail = pool_format(&tidy->grouper->scratch, "line %zu has no time", sheet->line);
    else if (!*detail)
        detail = pool_format(&tidy->grouper->scratch, "line %zu has the status '%.80s'", sheet->line,
                             tidy->outcome);
    return grouper_text(tidy->grouper, detail);
}

static void observe_plan(const Tidy *tidy, Spot spot) {
    Crop *crop = &tidy->grouper->crops[spot.sweep - tidy->grouper->run->results.sweeps];
    if (spot.sweep->point_count > 1 || crop->has_several_planned)
        return;
    const double planned = number_of_text(tidy->sheet->cells[tidy->roles.own[COLUMN_POINT]]);
    if (point_attempts(spot.point) == 0)
        crop->planned_point = planned;
    crop->has_several_planned = islessgreater(planned, crop->planned_point);
}

static bool add_total(Tidy *tidy, Spot spot, Sample *sample, Error *error) {
    const Roles *roles = &tidy->roles;
    const SampleStatus stated = sample->status;
    if (isnan(sample->seconds) && stated != SAMPLE_OUT_OF_MEMORY)
        sample->status = SAMPLE_FAILED;
    const bool is_bound = sample->status == SAMPLE_TIMEOUT || sample->status == SAMPLE_CUT;
    if (sample->status != SAMPLE_OK && (is_bound ? spot.point->cut_count : spot.point->failed_count) == 0)
        sample->detail = explain_failure(tidy, stated);
    if (roles->is_own)
        observe_plan(tidy, spot);
    if (roles->is_own && !read_own_columns(tidy, spot.point, sample, error))
        return false;
    double mean_s;
    if (!read_time(tidy, sample->status == SAMPLE_OK ? roles->mean : NOT_FOUND, roles->mean_heading, &mean_s,
                   error))
        return false;
    if (sample->status == SAMPLE_OK && roles->time_heading.kind == TIME_MEAN)
        grouper_summary(tidy->grouper, spot, NAN, sample->seconds);
    else if (!isnan(mean_s))
        grouper_summary(tidy->grouper, spot, sample->seconds, mean_s);
    else
        point_add_sample(tidy->grouper->pool, spot.sweep, spot.point, sample);
    return true;
}

static bool find_spot(Tidy *tidy, double n, Spot *spot, Error *error) {
    const char *cpu_model = sheet_cell(tidy->sheet, tidy->roles.cpu_model);
    if (*cpu_model)
        *(char *)mempcpy(tidy->cpu_model, cpu_model, strnlen(cpu_model, LONGEST_NAME)) = '\0';
    size_t sweep;
    return (grouper_count_sample(tidy->grouper, error) &&
            grouper_sweep(tidy->grouper, sweep_name(tidy), tidy->cpu_model, &sweep, error) &&
            grouper_spot(tidy->grouper, sweep, n, tidy->roles.scale_name, spot, error)) ||
           sheet_locate(tidy->sheet, error);
}

/* Our own file numbers its samples in the last column, which shows a row that a crash tore. */
static bool is_torn(Tidy *tidy, bool is_total) {
    if (!tidy->roles.is_own)
        return false;
    const double serial = number_of_text(tidy->sheet->cells[tidy->roles.own[COLUMN_SAMPLE]]);
    const bool is_whole = !tidy->sheet->is_unterminated || serial > tidy->last_serial;
    tidy->last_serial = is_total ? serial : tidy->last_serial;
    return !is_whole;
}

static bool read_row(Tidy *tidy, Error *error) {
    const Sheet *sheet = tidy->sheet;
    const Roles *roles = &tidy->roles;
    const char *system = columns_unguard(sheet_cell(sheet, roles->system));
    const bool is_total = !*system || strcasecmp(system, TOTAL_SYSTEM) == 0;
    if (is_torn(tidy, is_total) || sheet_is_remark(sheet))
        return true;
    double n;
    if (!sheet_number(sheet, roles->scale, &n, error))
        return false;
    if (n < 0)
        return sheet_reject(sheet, roles->scale, "a scale of zero or more", error);
    if (!(n > 0)) {
        tidy->grouper->runs_at_no_scale += is_total;
        return true;
    }
    /* What a failed run has in place of its time is of no interest, unless it is a lower bound. */
    Sample sample = sample_blank(read_status(tidy));
    Spot spot;
    if ((!read_time(tidy, roles->time, roles->time_heading, &sample.seconds, error) &&
         sample.status == SAMPLE_OK) ||
        !find_spot(tidy, n, &spot, error) || !observe_traits(tidy, spot, error))
        return false;
    sample.seconds = sample.seconds >= 0 ? sample.seconds : NAN;
    if (is_total)
        return add_total(tidy, spot, &sample, error);
    return sample.status != SAMPLE_OK || isnan(sample.seconds) ||
           add_system_time(tidy, spot, system, sample.seconds, error) || sheet_locate(sheet, error);
}

bool tidy_read(Grouper *grouper, Sheet *sheet, Error *error) {
    Tidy *tidy = pool_alloc(&grouper->scratch, 1, sizeof *tidy);
    tidy->grouper = grouper;
    tidy->sheet = sheet;
    const char *title = grouper->run->plan.title;
    const char *extension = strrchr(title, '.');
    tidy->file_name = extension && extension > title
                          ? pool_copy_n(&grouper->scratch, title, (size_t)(extension - title))
                          : title;

    bool has_row = sheet_next(sheet, error);
    while (has_row && sheet_is_remark(sheet))
        has_row = sheet_next(sheet, error);
    if (!has_row)
        return !sheet->has_failed && fail_at(error, grouper->path, sheet->header_line,
                                             "found no rows of scale and time below this line");
    if (!roles_assign(grouper, sheet, &tidy->roles, error))
        return false;
    sheet->rules.may_be_torn = tidy->roles.is_own;
    tidy->varieties = pool_alloc(&grouper->scratch, tidy->roles.trait_count, sizeof *tidy->varieties);
    do {
        if (!read_row(tidy, error))
            return false;
    } while (sheet_next(sheet, error));
    for (size_t i = 0; i < tidy->roles.trait_count; i++)
        grouper->kinds[tidy->roles.traits[i].kind].is_label = variety_is_label(&tidy->varieties[i]);
    return !sheet->has_failed;
}
