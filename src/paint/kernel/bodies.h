/* The kernels' bodies. The file that includes this one first defines:
 * - KERNEL, which marks a function for its instruction set, and KERNEL_SIMD;
 * - `floats` and `words`, of LANES each, and `bytes` and `halves` (16 bits), of BYTE_LANES;
 * - the operations on them that scalar.c shows most plainly. */

/* A loop that is compiled apart has the registers to itself. */
#ifndef KERNEL_PASS
#define KERNEL_PASS KERNEL
#endif

#define EIGHT_OF(value) value, value, value, value, value, value, value, value

#include "paint/kernel/blend.h"
#include "paint/kernel/judge.h"
#include "paint/kernel/lattice.h"
#include "paint/kernel/list.h"
#include "paint/kernel/look.h"
#include "paint/kernel/sample.h"
#include "paint/kernel/tiling.h"
#include "paint/kernel/weigh.h"

static const ink_kernels KERNELS = {KERNEL_SIMD, list,       weigh,       cover,     blend_brick,
                                    peak_of,     judge,      sample,      look,      draw,
                                    pass,        draw_tiles, find_relief, relief_row};
