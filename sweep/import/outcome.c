#include "import/outcome.h"

#include "table/headings.h"
#include "table/number.h"

#include <math.h>
#include <strings.h>

enum { LARGEST_EXIT_CODE = 255 };

static bool is_quantity(const char *cell) {
    Number number;
    return number_scan(cell, DECIMAL_EITHER, &number) && !*number.rest &&
           (number.value != floor(number.value) || fabs(number.value) > LARGEST_EXIT_CODE);
}

OutcomeKind outcome_kind(const char *heading, const char *first_cell) {
    if (headings_among(heading, STATUS_HEADINGS))
        return OUTCOME_STATUS;
    if (headings_among(heading, "ok success succeeded"))
        return OUTCOME_SUCCESS_FLAG;
    if (headings_among(heading, "failed crashed"))
        return OUTCOME_FAILURE_FLAG;
    /* These may also be a solver's residual, or a cut-off radius. */
    if (headings_among(heading, "rc error err error_message error_msg exception failure") &&
        !is_quantity(first_cell))
        return OUTCOME_ERROR;
    return OUTCOME_NONE;
}

SampleStatus outcome_read(OutcomeKind kind, const char *cell) {
    if (!*cell)
        return SAMPLE_OK;
    if (kind == OUTCOME_SUCCESS_FLAG || kind == OUTCOME_FAILURE_FLAG)
        return headings_among(cell, kind == OUTCOME_SUCCESS_FLAG ? "true yes 1 ok" : "false no 0")
                   ? SAMPLE_OK
                   : SAMPLE_FAILED;
    if (headings_among(cell, "ok 0 success succeeded pass passed done completed finished"))
        return SAMPLE_OK;
    if (kind == OUTCOME_STATUS
            ? headings_among(cell, "true yes")
            : headings_among(cell, "false no none") || number_is_missing(cell) || is_quantity(cell))
        return SAMPLE_OK;
    for (SampleStatus status = SAMPLE_OK; status < SAMPLE_STATUS_COUNT; status++)
        if (strcasecmp(cell, sample_status_names[status]) == 0)
            return status;
    return number_of_text(cell) == 0 ? SAMPLE_OK : SAMPLE_FAILED;
}
