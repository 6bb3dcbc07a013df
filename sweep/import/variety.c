#include "import/variety.h"

void variety_add(Variety *variety, uint64_t hash, double n) {
    if (variety->count > MOST_LABELS)
        return;
    for (size_t i = 0; i < variety->count; i++) {
        if (variety->hashes[i] == hash) {
            variety->recurs |= variety->first_n[i] != n;
            return;
        }
    }
    if (variety->count < MOST_LABELS) {
        variety->hashes[variety->count] = hash;
        variety->first_n[variety->count] = n;
    }
    variety->count++;
}

bool variety_is_label(const Variety *variety) {
    return variety->recurs && variety->count <= MOST_LABELS;
}
