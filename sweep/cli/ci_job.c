#include "cli/ci_job.h"

#include "config/command_line.h"
#include "config/config.h"
#include "host/git.h"
#include "plan/plan.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* It passes through YAML, the service's own substitutions and a shell. */
static bool check_is_plain(const char *what, const char *text, Error *error) {
    bool is_plain = *text && *text != '-';
    for (const char *at = text; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr(" ._-/:@~+%=,", *at);
    return is_plain ||
           fail_input(error, "found '%.200s', expected %s of letters, digits, spaces and ._-/:@~+%%=,", text,
                      what);
}

static void fill(Pool *pool, CiJob *job, const char *mark, const char *text) {
    names_append(pool, &job->fillings, mark);
    names_append(pool, &job->fillings, text);
}

static bool fill_source(Pool *pool, const char *source, CiJob *job, Error *error) {
    if (!source)
        return fail_input(error,
                          "--ci needs --source URL, the git repository from which the job installs simsweep");
    char *ref = pool_copy(pool, source);
    const char *url = strsep(&ref, "#");
    fill(pool, job, "@URL@", url);
    fill(pool, job, "@REF@", ref ? ref : "HEAD");
    return check_is_plain("a URL", url, error) &&
           (!ref || check_is_plain("a tag, branch or commit", ref, error));
}

static bool fill_configs(Pool *pool, Names files, CiJob *job, Error *error) {
    if (files.count == 0)
        names_append(pool, &files, "sweep.ini");
    Names words = {0};
    bool has_limit = false;
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        Config config;
        if (!check_is_plain("a name", file, error) || !config_read(pool, file, &config, error))
            return false;
        if (*file == '/' || text_after(file, "../"))
            return fail_at(error, file, 0,
                           "the job has only the repository's files; name it from the top folder");
        if (!config.budget.max_slowdown.text && !plan_has_own_claims(&config))
            return fail_at(error, file, 0, "it has no claim to gate; add one to [budget]");
        has_limit |= config.budget.max_slowdown.text != NULL;
        names_append(pool, &words, command_line_quote(pool, file));
    }
    names_append(pool, &words, has_limit ? "--against \"$base\"" : NULL);
    fill(pool, job, "@GATE@", names_join(pool, &words, " "));
    if (!has_limit)
        fputs(
            "simsweep: note: no config has max_slowdown, so the job does not compare with the base. Once one "
            "does, add --against \"$base\" to its gate.\n",
            stderr);
    return true;
}

static bool choose_files(Pool *pool, const Options *options, CiJob *job, Error *error) {
    const char *service = options->values[OPTION_CI];
    const bool comments = options->values[OPTION_COMMENT] != NULL;
    if (text_equal(service, "github")) {
        *job = (CiJob){".github/workflows/simsweep.yml", "github.yml",
                       .ending = comments ? "github-comment.yml" : NULL};
        fill(pool, job, "@PERMISSIONS@",
             comments ? "contents: read, pull-requests: write" : "contents: read");
        return true;
    }
    if (!text_equal(service, "gitlab"))
        return fail_input(error, "--ci: found '%.80s', expected github or gitlab", service);
    *job = (CiJob){".gitlab-ci.yml", .starter = "gitlab.yml"};
    if (access(job->path, F_OK) == 0) {
        job->path = ".gitlab/simsweep.yml";
        job->advice = "Add it to .gitlab-ci.yml:\n\n  include:\n    - local: .gitlab/simsweep.yml\n";
    }
    return !comments ||
           fail_input(error, "--comment is for github; GitLab shows the claims as a test report");
}

bool ci_job_plan(Pool *pool, const Options *options, CiJob *job, Error *error) {
    Repository repository;
    return choose_files(pool, options, job, error) &&
           fill_source(pool, options->values[OPTION_SOURCE], job, error) &&
           git_open(pool, ".", &repository, error) &&
           (!*repository.prefix ||
            fail_input(error, "a job starts in the repository's top folder; run this in %s",
                       repository.root)) &&
           fill_configs(pool, options->operands, job, error);
}
