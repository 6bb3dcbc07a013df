#include "cli/verdicts.h"

#include "base/own_files.h"
#include "cli/github.h"
#include "report/suite.h"

#include <stdlib.h>

GateRules verdicts_rules(const Options *options) {
    return (GateRules){options->values[OPTION_STRICT] != NULL, options->values[OPTION_FLIP] != NULL};
}

static bool write_report(const char *path, void (*report)(FILE *out, const Suite *suite), const char *ending,
                         const Suite *suite, Error *error) {
    if (!path)
        return true;
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    report(file.stream, suite);
    fputs(ending, file.stream);
    return files_commit(&file, error);
}

bool verdicts_write_markdown(const Options *options, const Suite *suite, Error *error) {
    return write_report(options->values[OPTION_MARKDOWN], report_suite_markdown, OWN_FILE_MARK, suite, error);
}

static bool tell_github(const Options *options, const Suite *suite, Error *error) {
    if (!github_is_running())
        return true;
    FILE *log = github_unguarded(options->values[OPTION_JSON] ? stderr : stdout);
    report_github_annotations(log, suite, getenv("GITHUB_WORKSPACE"));
    fflush(log);
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return true;
    OutputFile file;
    if (!files_append(&file, path, error))
        return false;
    report_suite_markdown(file.stream, suite);
    return files_commit(&file, error);
}

ExitStatus verdicts_publish(const Options *options, const Suite *suite, Error *error) {
    if (!write_report(options->values[OPTION_JUNIT], report_junit, "", suite, error) ||
        !tell_github(options, suite, error))
        return error->status;
    return suite_status(suite);
}
