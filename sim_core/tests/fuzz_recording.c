/* A libFuzzer harness for the recording reader. The fuzzer would never guess a checksum, so each
 * input is also tried with a true one added; whatever is accepted must be accepted once written. */
#include "harness/recording.h"

#include <stdlib.h>
#include <string.h>

static void write_and_read_again(const Recording *recording) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    Recording again;
    EcoError error;
    if (!stream || recording_write(recording, stream, &error) != ECO_OK || fclose(stream) != 0 ||
        recording_parse(bytes, size, &again, &error) != ECO_OK ||
        again.script.count != recording->script.count)
        abort();
    recording_release(&again);
    free(bytes);
}

static void try_reading(const char *bytes, size_t size) {
    Recording recording;
    EcoError error;
    if (recording_parse(bytes, size, &recording, &error) == ECO_OK)
        write_and_read_again(&recording);
    recording_release(&recording);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_reading((const char *)data, size);
    char *sealed = malloc(size + CHECKSUM_LINE_BYTES + 1);
    if (!sealed)
        return 0;
    memcpy(sealed, data, size);
    recording_checksum_line(sealed, size, sealed + size);
    try_reading(sealed, size + CHECKSUM_LINE_BYTES);
    free(sealed);
    return 0;
}
