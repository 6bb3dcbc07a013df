/* A gate's result, for CI. */
#include "report/report.h"

#include "report/phrases/phrases.h"
#include "report/text/prose.h"

#include <string.h>

typedef struct {
    const char *name;
    Outcome outcome;
    Verdict verdict;
    const char *message;
    const char *detail;
} Assertion;

typedef struct {
    Assertion *items;
    size_t count;
} Assertions;

void report_gate_line(FILE *out, const Summary *summary) {
    Pool pool = {0};
    fprintf(out, "%s\n", prose_line(&pool, phrase_gate(&pool, summary->gate)));
    pool_free(&pool);
}

/* One for each claim. Flipping negates the gate as a whole, so then there is only one. */
static Assertions assertions_of(Pool *pool, const Gate *gate, GateRules rules) {
    Assertions assertions = {0};
    if (rules.is_flipped) {
        *POOL_APPEND(pool, assertions.items, assertions.count) = (Assertion){
            "flipped", outcome_of(gate->verdict, rules), gate->verdict,
            pool_format(pool, "flipped, so the gate is expected to fail: %s", phrase_gate(pool, gate)), NULL};
        return assertions;
    }
    for (size_t i = 0; i < gate->claim_count; i++) {
        Gate alone = *gate;
        alone.claims = &gate->claims[i];
        alone.claim_count = 1;
        alone.verdict = alone.claims->verdict;
        *POOL_APPEND(pool, assertions.items, assertions.count) =
            (Assertion){alone.claims->name, outcome_of(alone.verdict, rules), alone.verdict,
                        phrase_gate(pool, &alone), alone.claims->failure};
    }
    return assertions;
}

static void put_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    prose_put_xml(out, value);
    putc('"', out);
}

static void put_test_case(FILE *out, const char *suite, const Assertion *assertion) {
    static const char *const tags[OUTCOME_COUNT] = {"system-out", "skipped", "failure", "error"};
    fputs("    <testcase", out);
    put_attribute(out, "classname", suite);
    put_attribute(out, "name", assertion->name);
    fprintf(out, ">\n      <%s", tags[assertion->outcome]);
    if (assertion->outcome != OUTCOME_HELD)
        put_attribute(out, "message", assertion->message);
    if (assertion->outcome >= OUTCOME_FAILURE && verdict_names[assertion->verdict])
        put_attribute(out, "type", verdict_names[assertion->verdict]);
    putc('>', out);
    prose_put_xml(out, assertion->detail ? assertion->detail : assertion->message);
    fprintf(out, "</%s>\n    </testcase>\n", tags[assertion->outcome]);
}

void report_junit(FILE *out, const Summary *summary, GateRules rules) {
    Pool pool = {0};
    const Assertions assertions = assertions_of(&pool, summary->gate, rules);
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < assertions.count; i++)
        counts[assertions.items[i].outcome]++;
    const char *totals = pool_format(&pool, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                                     assertions.count, counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR]);
    const char *suite = phrase_title(summary->run);
    fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"simsweep\"%s>\n  <testsuite",
            totals);
    put_attribute(out, "name", suite);
    fprintf(out, "%s skipped=\"%zu\">\n", totals, counts[OUTCOME_UNDECIDED]);
    for (size_t i = 0; i < assertions.count; i++)
        put_test_case(out, suite, &assertions.items[i]);
    fputs("  </testsuite>\n</testsuites>\n", out);
    pool_free(&pool);
}

static void put_percent_encoded(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(out, "%%%02X", (unsigned)*text);
        else
            putc(*text, out);
    }
}

static void put_annotation(Pool *pool, FILE *out, const char *level, const char *title, const char *message) {
    fprintf(out, "::%s title=simsweep ", level);
    put_percent_encoded(out, prose_line(pool, title), "%:,");
    fputs("::", out);
    put_percent_encoded(out, text_legible(pool, message, strlen(message)), "%\n");
    putc('\n', out);
}

void report_github_annotations(FILE *out, const Summary *summary, GateRules rules) {
    static const char *const levels[OUTCOME_COUNT] = {"notice", "warning", "error", "error"};
    Pool pool = {0};
    const Assertions assertions = assertions_of(&pool, summary->gate, rules);
    for (size_t i = 0; i < assertions.count; i++) {
        const Assertion *assertion = &assertions.items[i];
        put_annotation(&pool, out, levels[assertion->outcome], assertion->name, assertion->message);
    }
    for (size_t i = 0; i < summary->sweep_count + summary->study_count; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        const char *warning = phrase_named_axis_warning(&pool, sweep->sweep->name, sweep);
        if (warning)
            put_annotation(&pool, out, "warning", "axis", warning);
    }
    pool_free(&pool);
}
