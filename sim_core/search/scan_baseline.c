#define LANES 4
#define WIDE_TARGET
#define SCAN_STRIP scan_strip_baseline
#include "search/scan_kernel.h"
