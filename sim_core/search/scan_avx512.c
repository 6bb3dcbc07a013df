#define LANES 16
#define WIDE_TARGET TARGET_AVX512
#define SCAN_STRIP scan_strip_avx512
#include "search/scan_kernel.h"
