#include "profile_property.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_profile_reader(callgrind_read, data, size);
    return 0;
}
