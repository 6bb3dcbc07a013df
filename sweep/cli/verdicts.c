#include "cli/verdicts.h"

#include "base/files.h"
#include "cli/github.h"
#include "report/report.h"

#include <stdlib.h>

static bool write_junit(const char *path, const Summary *summary, GateRules rules, Error *error) {
    if (!path)
        return true;
    OutputFile file;
    if (!files_create(&file, path, error))
        return false;
    report_junit(file.stream, summary, rules);
    return files_commit(&file, error);
}

static bool tell_github(const Options *options, const Summary *summary, GateRules rules, Error *error) {
    if (!github_is_running())
        return true;
    FILE *log = github_unguarded(options->values[OPTION_JSON] ? stderr : stdout);
    report_github_annotations(log, summary, rules);
    fflush(log);
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return true;
    OutputFile file;
    if (!files_append(&file, path, error))
        return false;
    report_markdown(file.stream, summary);
    return files_commit(&file, error);
}

ExitStatus verdicts_publish(const Options *options, const Summary *summary, Error *error) {
    const GateRules rules = {options->values[OPTION_STRICT] != NULL, options->values[OPTION_FLIP] != NULL};
    if (!write_junit(options->values[OPTION_JUNIT], summary, rules, error) ||
        !tell_github(options, summary, rules, error))
        return error->status;
    return outcome_status(summary->gate->verdict, rules);
}
