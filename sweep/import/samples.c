/* A run's samples.csv that has come without its folder. */
#include "import/formats.h"
#include "import/headings.h"
#include "store/reader.h"

#include <math.h>

typedef struct {
    Grouper *grouper;
    const Sheet *sheet;
    Fields others; /* the parameters and probes */
    size_t columns[MOST_COLUMNS];
} Samples;

static bool take_row(void *context, const SampleRow *stored, Error *error) {
    Samples *samples = context;
    for (size_t i = 0; !stored->system && i < samples->others.count; i++) {
        Field *field = &samples->others.items[i];
        if (!sheet_value(samples->sheet, samples->columns[i], &field->text, &field->number, error))
            return false;
        field->text = field->text ? columns_unguard(field->text) : NULL;
    }
    const Row row = {.program = stored->sweep ? stored->sweep : "",
                     .system = stored->system,
                     .serial = stored->point,
                     .arguments = {&(Field){.name = "n", .text = "", .number = stored->n}, 1},
                     .others = stored->system ? (Fields){0} : samples->others,
                     .sample = stored->sample,
                     .times = &stored->sample.seconds,
                     .time_count = 1,
                     .min_s = NAN,
                     .mean_s = NAN};
    return grouper_add(samples->grouper, &row, error) || sheet_locate(samples->sheet, error);
}

/* A grid's cells share one n, and the samples alone do not say what it crosses. */
static void leave_out_grids(Grouper *grouper) {
    const Families sweeps = cases_by_name(&grouper->scratch, &grouper->cases);
    const size_t count = grouper->cases.count;
    for (size_t i = 0; i < sweeps.count; i++) {
        const Cases *cases = &sweeps.items[i];
        bool has_several_points = false;
        for (size_t k = 1; k < cases->count; k++)
            has_several_points |= islessgreater(cases->items[k]->serial, cases->items[0]->serial);
        if (!has_several_points || cases_differ(cases))
            continue;
        grouper_note(grouper, "The grid '%.80s' was left out; to see it, give the run's folder.",
                     cases->items[0]->name);
        for (size_t k = 0; k < cases->count; k++)
            cases->items[k]->name = NULL;
    }
    grouper->cases.count = 0;
    for (size_t i = 0; i < count; i++)
        if (grouper->cases.items[i]->name)
            grouper->cases.items[grouper->cases.count++] = grouper->cases.items[i];
}

static bool read_csv(Grouper *grouper, Sheet *sheet, Error *error) {
    Samples samples = {.grouper = grouper, .sheet = sheet};
    for (size_t i = 0; i < sheet->header.count; i++) {
        const char *name = sheet->header.items[i];
        if (!*name || columns_is_own(name) || words_have(samples_format.csv_columns, name))
            continue;
        samples.columns[samples.others.count] = i;
        const bool is_probe = heading_read(name).role == ROLE_PROBE;
        *POOL_APPEND(&grouper->scratch, samples.others.items, samples.others.count) = (Field){
            is_probe ? FIELD_PROBE : FIELD_COUNTER, is_probe ? name : heading_bare(name), .number = NAN};
    }
    if (!reader_read_rows(sheet, take_row, &samples, error))
        return false;
    leave_out_grids(grouper);
    return true;
}

const Format samples_format = {.name = "simsweep",
                               .flags = "--scale",
                               .advice = "give the run's folder",
                               .csv_columns = "sweep n system repetition seconds status point lost_s cpu_s "
                                              "worst_tick_s max_rss_bytes working_set_bytes hash node "
                                              "cpu_model detail sample",
                               .read_csv = read_csv};
