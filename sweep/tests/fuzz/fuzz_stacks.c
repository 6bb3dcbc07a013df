#include "profile_property.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_profile_reader(folded_read, data, size);
    check_profile_reader(perf_script_read, data, size);
    return 0;
}
