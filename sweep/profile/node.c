/* Samples JavaScript with V8's own profiler, 4,000 times a second. */
#include "profile/hooks.h"

#include <string.h>

static Wrapper wrap(Pool *pool, const Recording *recording) {
    Text quoted = {0};
    for (const char *at = hooks_folder(pool); *at; at++)
        text_append(pool, &quoted, strchr("\"\\", *at) ? (char[]){'\\', *at, '\0'} : (char[]){*at, '\0'});
    Wrapper wrapper = hooks_wrap(pool, recording);
    names_add(pool, &wrapper.prefixes,
              pool_format(pool, "NODE_OPTIONS=--require \"%s/node.cjs\" ", text_string(&quoted)));
    return wrapper;
}

static bool read_stacks(const Recording *recording, Tally *tally, Error *error) {
    return hooks_read(recording, "NODE_OPTIONS", tally, error);
}

const Profiler node_profiler = {"node",
                                METRIC_PROFILE_COUNT,
                                .cost = 2,
                                hooks_check,
                                wrap,
                                read_stacks,
                                .runtime = {"Node", "node?(js)", .has_jit = true}};
