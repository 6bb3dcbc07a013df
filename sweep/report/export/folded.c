#include "report/export/folded.h"

#include "base/files.h"
#include "report/text/prose.h"

#include <math.h>
#include <string.h>

static const char *frame_text(Pool *pool, const char *name) {
    char *text = prose_line(pool, name);
    for (char *at = text; (at = strchr(at, ';'));)
        *at = ',';
    return text;
}

static void add_stacks(Pool *pool, Text *text, const Flame *flame, const char *root, bool is_predicted) {
    const char **stacks = pool_alloc(pool, flame->count + 1, sizeof *stacks); /* the latest at each depth */
    stacks[0] = root;
    for (size_t i = 1; i < flame->count; i++) {
        const FlameNode *node = &flame->nodes[i];
        const char *above = stacks[node->depth - 1];
        const char *name = frame_text(pool, node->name);
        stacks[node->depth] = above ? pool_format(pool, "%s;%s", above, name) : name;
        const double count = round(is_predicted ? node->own.then : node->own.now);
        if (count > 0)
            text_append(pool, text, pool_format(pool, "%s %.0f\n", stacks[node->depth], count));
    }
}

static bool export_one(Pool *pool, const Summary *summary, const char *folder, const char *name,
                       bool is_predicted, Error *error) {
    Text text = {0};
    FOR_EACH (const SweepSummary, sweep, summary->sweeps, summary->sweep_count)
        add_stacks(pool, &text, &sweep->functions.flame,
                   summary->sweep_count > 1 ? frame_text(pool, sweep->sweep->name) : NULL, is_predicted);
    return text.length == 0 || (files_make_folders(folder, error) &&
                                files_write(files_join(pool, folder, name), text.bytes, text.length, error));
}

bool folded_export(Pool *pool, const Summary *summary, const char *folder, Error *error) {
    folder = files_join(pool, folder, "profiles");
    return export_one(pool, summary, folder, "measured.folded", false, error) &&
           export_one(pool, summary, folder, "predicted.folded", true, error);
}
