#include "store/import.h"

bool import_file(Pool *pool, const char *path, const ImportOptions *options, Run *run, Error *error) {
    (void)pool, (void)options, (void)run;
    return fail_at(error, path, 0, "this build cannot yet read other tools' results");
}
