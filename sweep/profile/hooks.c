#include "profile/hooks.h"

#include "base/files.h"
#include "host/installed.h"

#include <string.h>

bool hooks_check(Pool *pool, Error *error) {
    return installed_private_file(pool, "hooks", error) != NULL;
}

const char *hooks_folder(Pool *pool) {
    return installed_private_file(pool, "hooks", &(Error){0});
}

Wrapper hooks_wrap(Pool *pool, const Recording *recording) {
    Wrapper wrapper = {0};
    names_add(pool, &wrapper.environment, pool_format(pool, "SIMSWEEP_STACKS=%s", recording->folder));
    return wrapper;
}

bool hooks_read(const Recording *recording, const char *variable, Tally *tally, Error *error) {
    const Names paths = files_starting_with(tally->pool, recording->folder, "stacks.");
    if (files_starting_with(tally->pool, recording->folder, "started.").count > 0)
        return fail_input(error, "one of the job's processes was killed before it could write its counts");
    for (size_t i = 0; i < paths.count; i++) {
        char *text;
        size_t length;
        if (!files_read(tally->pool, paths.items[i], LARGEST_PROFILE_BYTES, &text, &length, error) ||
            !folded_read(basename(paths.items[i]), text, tally, error))
            return false;
    }
    return paths.count > 0 ||
           fail_input(error,
                      "no process loaded the profiler from $%s. A script that sets that variable must keep "
                      "what it held, and the job must not be told to ignore it",
                      variable);
}
