#include "import/cases.h"

#include "base/units.h"
#include "table/limits.h"
#include "table/number.h"

#include <math.h>
#include <string.h>

enum { MOST_ARGUMENTS = 32 };

Case *cases_add(Grouper *grouper, Cases *cases, Error *error) {
    if (cases->count == MOST_IMPORTED_POINTS) {
        error_set(error, STATUS_BAD_INPUT, "more points than the limit of %s",
                  units_count(MOST_IMPORTED_POINTS).text);
        return NULL;
    }
    Case *item = POOL_APPEND(&grouper->scratch, cases->items, cases->count);
    *item = (Case){.min_s = NAN, .mean_s = NAN};
    return item;
}

bool cases_add_argument(Grouper *grouper, Case *item, const char *name, const char *text, bool is_setting,
                        Error *error) {
    if (item->argument_count == MOST_ARGUMENTS)
        return fail_input(error, "more arguments than the limit of %d", MOST_ARGUMENTS);
    Pool *pool = &grouper->scratch;
    if (!cases_argument(item, name))
        *POOL_APPEND(pool, item->arguments, item->argument_count) =
            (Argument){pool_copy(pool, name), pool_copy(pool, text), number_of_text(text), is_setting};
    return true;
}

const Argument *cases_argument(const Case *item, const char *name) {
    for (size_t i = 0; i < item->argument_count; i++)
        if (strcmp(item->arguments[i].name, name) == 0)
            return &item->arguments[i];
    return NULL;
}

bool cases_add_time(Grouper *grouper, Case *item, double seconds, Error *error) {
    if (!(seconds >= 0))
        return fail_input(error, "found a time of %g, expected zero or more", seconds);
    *POOL_APPEND(&grouper->scratch, item->seconds, item->count) = seconds;
    return grouper_count_sample(grouper, error);
}

void cases_add_failure(Grouper *grouper, Case *item, const char *message) {
    if (item->failed_count++ == 0)
        item->failure = grouper_text(grouper, message);
}
