#include "analyse/compare/bisection.h"

bool bisection_has_ends(const Bisection *bisection) {
    return bisection->suspects[0].verdict == VERDICT_UNDER &&
           bisection->suspects[bisection->count - 1].verdict == VERDICT_OVER;
}

static size_t bad_from(const Bisection *bisection, size_t index) {
    while (index + 1 < bisection->count && bisection->suspects[index].verdict != VERDICT_OVER)
        index++;
    return index;
}

static size_t good_before(const Bisection *bisection, size_t index) {
    while (index > 0 && bisection->suspects[--index].verdict != VERDICT_UNDER)
        continue;
    return index;
}

Bracket bisection_bracket(const Bisection *bisection) {
    const size_t bad = bad_from(bisection, 1);
    const size_t good = good_before(bisection, bad);
    if (!bisection->is_contradicted)
        return (Bracket){good, bad};
    return (Bracket){good_before(bisection, good),
                     bad + 1 < bisection->count ? bad_from(bisection, bad + 1) : bad};
}

size_t bisection_next(const Bisection *bisection) {
    const Bracket bracket = bisection_bracket(bisection);
    size_t next = NOT_FOUND;
    for (size_t i = bracket.good + 1, length = 0, longest = 0; i < bracket.bad; i++) {
        length = bisection->suspects[i].verdict == VERDICT_NONE ? length + 1 : 0;
        if (length > longest) {
            longest = length;
            next = i - length / 2;
        }
    }
    return next;
}

const Suspect *bisection_first_bad(const Bisection *bisection) {
    const Bracket bracket = bisection_bracket(bisection);
    const bool is_found =
        bisection_has_ends(bisection) && !bisection->is_contradicted && bracket.good + 1 == bracket.bad;
    return is_found ? &bisection->suspects[bracket.bad] : NULL;
}

ExitStatus bisection_status(const Bisection *bisection) {
    if (bisection->suspects[0].verdict == VERDICT_FAILED ||
        bisection->suspects[bisection->count - 1].verdict == VERDICT_FAILED)
        return STATUS_BROKEN;
    return bisection_has_ends(bisection) ? STATUS_OK : STATUS_BAD_INPUT;
}
