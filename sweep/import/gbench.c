#include "import/gbench.h"

#include "table/headings.h"

#include <math.h>
#include <string.h>

const char *gbench_time_name(const Grouper *grouper) {
    return text_equal(grouper->options->time, "cpu_time") ? "cpu_time" : "real_time";
}

bool gbench_is_counter(const char *name) {
    return *name &&
           !headings_among(
               name, "name family_index per_family_instance_index run_name run_type repetitions "
                     "repetition_index threads iterations real_time cpu_time time_unit aggregate_name "
                     "aggregate_unit bytes_per_second items_per_second label error_occurred error_message "
                     "skipped skip_message cpu_coefficient real_coefficient big_o rms allocs_per_iter "
                     "max_bytes_used total_allocated_bytes net_heap_growth");
}

/* "8" or "name:8", cut in two. The number is NULL if the piece is neither. */
static const char *split_argument(char *piece, const char **name) {
    char *colon = strrchr(piece, ':');
    const char *number = colon ? colon + 1 : piece;
    if (isnan(number_of_text(number)) || (colon && (colon == piece || colon[-1] == ':')))
        return NULL;
    *name = colon ? piece : NULL;
    if (colon)
        *colon = '\0';
    return number;
}

/* The pieces that only say how long or how often the library ran the benchmark. */
static bool is_option(const char *piece) {
    static const char *const prefixes[] = {"min_time:", "min_warmup_time:", "iterations:", "repeats:"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_after(piece, prefixes[i]))
            return true;
    return headings_among(piece, "real_time process_time");
}

/* A name is family/8/name:8/min_time:0.1/real_time/threads:2, and the family may hold slashes too. Arguments
 * without names are arg1, arg2 and so on, but one that stands alone is n. */
static bool parse_name(Grouper *grouper, Case *item, const char *run_name, size_t length, Error *error) {
    Pool *pool = &grouper->scratch;
    char *rest = pool_copy_n(pool, run_name, length);
    char *family = pool_alloc(pool, length + 1, 1);
    char *family_end = stpcpy(family, strsep(&rest, "/"));
    size_t position = 0;
    size_t unnamed = NOT_FOUND;
    for (char *piece; (piece = strsep(&rest, "/"));) {
        if (is_option(piece))
            continue;
        const bool is_manual = strcmp(piece, "manual_time") == 0;
        const char *name = "timing";
        const char *text = is_manual ? "manual" : split_argument(piece, &name);
        if (!text) {
            family_end = stpcpy(stpcpy(family_end, "/"), piece);
            continue;
        }
        const bool is_setting = is_manual || text_equal(name, "threads");
        position += !is_setting;
        unnamed = name ? unnamed : item->argument_count;
        if (!cases_add_argument(grouper, item, name ? name : pool_format(pool, "arg%zu", position), text,
                                is_setting, error))
            return false;
    }
    if (position == 1 && unnamed < item->argument_count)
        item->arguments[unnamed].name = "n";
    item->family = family;
    return true;
}

static Case *find_case(Gbench *gbench, const char *name, size_t length, Error *error) {
    const size_t position = index_find(&gbench->names, name, length);
    if (position != NOT_FOUND)
        return &gbench->cases->items[position];
    index_add(&gbench->names, name, length, gbench->cases->count);
    Case *item = cases_add(gbench->grouper, gbench->cases, error);
    return item && parse_name(gbench->grouper, item, name, length, error) ? item : NULL;
}

/* CSV and old JSON mark an aggregate only by a suffix: one of the library's, or a statistic of the user's
 * after the name of a run that has been seen. */
static const char *find_aggregate(const Gbench *gbench, const char *name, size_t *length) {
    const char *suffix = strrchr(name, '_');
    const char *slash = strrchr(name, '/');
    if (!suffix || (slash && slash > suffix))
        return "";
    const size_t before = (size_t)(suffix - name);
    if (!headings_among(suffix + 1, "mean median stddev cv min max BigO RMS") &&
        !(slash && index_find(&gbench->names, name, before) != NOT_FOUND))
        return "";
    *length = before;
    return suffix + 1;
}

static bool keep_counters(Grouper *grouper, Case *item, const GbenchRow *row, Error *error) {
    for (size_t i = 0; i < row->counter_count; i++) {
        Trait *trait = grouper_trait(grouper, &item->counters, row->counters[i].kind, i, error);
        if (!trait)
            return false;
        grouper_observe(trait, NULL, row->counters[i].number);
    }
    return true;
}

bool gbench_add_row(Gbench *gbench, const GbenchRow *row, Error *error) {
    size_t length = strlen(row->name);
    if (length == 0)
        return fail_input(error, "found a benchmark without a 'name'");
    const char *aggregate = row->aggregate ? row->aggregate : find_aggregate(gbench, row->name, &length);
    const bool is_mean = strcmp(aggregate, "mean") == 0;
    if (*aggregate && !is_mean && strcmp(aggregate, "min") != 0)
        return true;
    Case *item = find_case(gbench, row->name, length, error);
    if (!item)
        return false;
    if (row->failure || isnan(row->time.value)) {
        if (!*aggregate)
            cases_add_failure(gbench->grouper, item,
                              row->failure && *row->failure ? row->failure : "it has no time");
        return grouper_count_sample(gbench->grouper, error);
    }
    TimeUnit unit;
    if (!headings_unit(row->unit, &unit))
        return fail_input(error, "found the time_unit '%.40s', expected " UNIT_CHOICES,
                          grouper_text(gbench->grouper, row->unit));
    const double seconds = number_shifted(&row->time, unit.power) * unit.multiple;
    if (!*aggregate || seconds < 0)
        return cases_add_time(gbench->grouper, item, seconds, error) &&
               keep_counters(gbench->grouper, item, row, error);
    *(is_mean ? &item->mean_s : &item->min_s) = seconds;
    return item->count > 0 || keep_counters(gbench->grouper, item, row, error);
}

bool gbench_harvest(Grouper *grouper, Cases *cases, Error *error) {
    const char *time = grouper->options->time;
    if (time && strcmp(time, gbench_time_name(grouper)) != 0)
        return fail_input(error, "--time: found '%.80s', expected real_time or cpu_time", time);
    return tools_refuse_flags(grouper, "Google Benchmark", true, error) &&
           cases_harvest(grouper, cases, "give a benchmark sizes with Arg or Range", error);
}
