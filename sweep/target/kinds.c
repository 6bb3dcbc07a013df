#include "target/kinds.h"

#include "target/command/command.h"
#include "target/plugin/plugin.h"

static const TargetKind *const kinds[] = {&plugin_kind, &command_kind};

static Setting choice_of(const TargetKind *kind, const Config *config) {
    return *(const Setting *)((const char *)config + kind->key_offset);
}

const TargetKind *target_kind(const Config *config) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (choice_of(kinds[i], config).text)
            return kinds[i];
    return NULL;
}

bool target_check(const Config *config, Error *error) {
    const TargetKind *kind = target_kind(config);
    if (!kind)
        return fail_at(
            error, config->file, 0,
            "found nothing to run; add a [target] with 'command = ./sim {n}' or 'plugin = ecosystem'");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i] == kind)
            continue;
        if (choice_of(kinds[i], config).text)
            return fail_setting(error, config, choice_of(kinds[i], config),
                                "found both %s and %s in [target]; keep one", kind->key, kinds[i]->key);
        const NamedSetting foreign = kinds[i]->first_own_key(config);
        if (foreign.setting.text)
            return fail_setting(error, config, foreign.setting, "%s applies to %s, not to %s; remove it",
                                foreign.name, kinds[i]->noun, kind->noun);
    }
    return true;
}
