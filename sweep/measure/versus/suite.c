#include "measure/versus/suite.h"

#include "host/interrupt.h"
#include "measure/versus/gate_build.h"
#include "target/build.h"

typedef struct {
    Model *model;
    const Config *config;
    Build working;
} Member;

/* Models with one build. */
typedef struct {
    Member *members;
    size_t count;
    const Config *compared; /* the first that is set against the commit, or NULL */
} Group;

static bool is_pending(const Model *model) {
    return !model->summary && model->error.status == STATUS_OK && !interrupt_signal();
}

static void judge(Pool *pool, Member *member, Build *baseline, const char *against) {
    Model *model = member->model;
    GateResult result;
    if (!gate_build(pool, &member->working, baseline, against, model->folder, &result, &model->error))
        return;
    model->summary = result.summary;
    model->folder = result.folder;
}

static bool judge_alone(Pool *pool, const Group *group, Error *error) {
    if (!target_build(pool, group->members->config, NULL, error))
        return false;
    FOR_EACH (Member, member, group->members, group->count) {
        member->working.config = *member->config;
        if (is_pending(member->model))
            judge(pool, member, NULL, NULL);
    }
    return true;
}

static void judge_against(Pool *pool, Builds *builds, Member *member, Revision revision,
                          const char *against) {
    Error *error = &member->model->error;
    Build baseline;
    if (!member->config->budget.max_slowdown.text)
        judge(pool, member, NULL, NULL);
    else if (builds_share(pool, builds, member->config, error) &&
             builds_make(pool, builds, revision, &baseline, error) &&
             (!baseline.failure ||
              fail_broken(error, "at %s (%.7s), %s", against, revision.commit, baseline.failure)))
        judge(pool, member, &baseline, against);
}

/* What every model runs is known, and so guarded, before the commit is built. */
static bool judge_all_against(Pool *pool, const Group *group, const char *against, Error *error) {
    Builds builds = {0};
    Revision revision;
    const bool ok = builds_open(pool, group->compared, &builds, error) &&
                    git_resolve(pool, &builds.repository, against, &revision, error);
    Member *const end = group->members + group->count;
    for (Member *member = group->members; ok && member < end; member++)
        if (is_pending(member->model) && builds_share(pool, &builds, member->config, &member->model->error))
            builds_make_working(pool, &builds, &member->working, &member->model->error);
    for (Member *member = group->members; ok && member < end; member++)
        if (is_pending(member->model))
            judge_against(pool, &builds, member, revision, against);
    builds_close(&builds);
    return ok;
}

static Group group_of(Pool *pool, Suite *suite, const Config *configs, size_t first) {
    Group group = {0};
    for (size_t i = first; i < suite->count; i++) {
        if (i > first &&
            !(is_pending(&suite->models[i]) && target_builds_alike(pool, &configs[first], &configs[i])))
            continue;
        *POOL_APPEND(pool, group.members, group.count) = (Member){&suite->models[i], .config = &configs[i]};
        if (!group.compared && configs[i].budget.max_slowdown.text)
            group.compared = &configs[i];
    }
    return group;
}

void suite_measure(Pool *pool, Suite *suite, const Config *configs, const char *against) {
    for (size_t first = 0; first < suite->count; first++) {
        if (!is_pending(&suite->models[first]))
            continue;
        const Group group = group_of(pool, suite, configs, first);
        Error error = {0};
        const bool ok = against && group.compared ? judge_all_against(pool, &group, against, &error)
                                                  : judge_alone(pool, &group, &error);
        for (size_t i = 0; !ok && i < group.count; i++)
            group.members[i].model->error = error;
    }
    FOR_EACH (Model, model, suite->models, suite->count)
        if (!model->summary && model->error.status == STATUS_OK)
            error_set(&model->error, STATUS_BROKEN, "interrupted");
    suite_judge(suite);
}
