#define LANES 8
#define WIDE_TARGET TARGET_AVX2
#define SCAN_STRIP scan_strip_avx2
#include "search/scan_kernel.h"
