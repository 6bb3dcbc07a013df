#include "plan/production.h"

#include "base/files.h"

static const char *home_of(const Config *config) {
    return config->home ? config->home : config->folder;
}

static bool read_lender(Pool *pool, const Config *config, Config *lender, Error *error) {
    const Setting from = config->production.from;
    if (config->production.section.entry_count > 0 || config->production.observed.text)
        return fail_setting(error, config, from,
                            "from: takes the whole of [production]; remove its other keys");
    return config_read(pool, files_join(pool, home_of(config), from.text), lender, error) &&
           ((lender->has_production && !lender->production.from.text) ||
            fail_at(error, lender->file, 0, "found no [production] of its own to compare with"));
}

DeclaredProduction *production_read(Pool *pool, const Config *config, Error *error) {
    Config source = *config;
    if (config->production.from.text && !read_lender(pool, config, &source, error))
        return NULL;
    const char *settings = config->target.settings.text;
    DeclaredProduction *production = pool_alloc(pool, 1, sizeof *production);
    *production = (DeclaredProduction){source.production, home_of(&source),
                                       settings ? settings : source.target.settings.text};
    return production;
}
