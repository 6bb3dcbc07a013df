/* Google Benchmark's names: family/8/name:8/min_time:0.1/real_time/threads:2. */
#ifndef SIMSWEEP_IMPORT_BENCHMARK_NAME_H
#define SIMSWEEP_IMPORT_BENCHMARK_NAME_H

#include "base/error.h"
#include "import/row.h"

/* Sets the row's program and arguments. The family may hold slashes too. Arguments without names are arg1,
 * arg2 and so on, but one that stands alone is n. */
bool benchmark_name_parse(Pool *pool, const char *name, Row *row, Error *error);

/* CSV and old JSON mark an aggregate only by a suffix: one of the library's, or a statistic of the user's
 * after the name of the `previous` run. Cuts it off the name and gives it, or gives "". */
const char *benchmark_name_cut_aggregate(char *name, const char *previous);

#endif
