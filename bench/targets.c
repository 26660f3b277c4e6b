/* The targets, for the table and the chart. */
#include "targets.h"

#include <stddef.h>

const bench_target TARGETS[] = {
    {"wrong_owner", 1.2, 0.5},
    {"leak", 0.4, 0.05},
    {"missing", 0.5, 0.1},
    {"leak_apartment", 1.5, 0.3},
    {"missing_apartment", 2.5, 1},
    {"apply_vs_openvdb", 3, 6},
    {"apply_over_memset", 4, 1.5},
    {"apply_vs_scalar", 4, 10},
    {"fit_over_apply", 8, 1},
    {"query_vs_openvdb", 6, 20},
    {"query_over_cell_strip", 2.5, 1},
    {"register_over_embree", 15, 2},
    {"scatter_vs_three", 3, 10},
    {"threads_gain", 1.6, 1.9},
    {"tiles_vs_scalar", 4, 10},
    {"update_spike", 2, 1.2},
    {"movables_growth", 2, 1.1},
    {"large_hit_growth", 1.5, 0.3},
    {"shots_growth", 1.2, 1},
    {"area_growth", 1.5, 1.1},
    {"bytes_per_m2", 4000, 1000},
    {"wire_bytes_per_splat", 12, 5},
    {"save_bytes_per_m2", 1200, 200},
    {"filled_bytes_per_m2", 100, 1},
    {"web_vs_decal", 10, 100},
    {"gpu_place_ms", 2, 0.5},
    {"gpu_shade_over_cell_strip", 1, 0.3},
    {NULL, 0, 0},
};

bench_standing target_standing(const bench_target *goal, double value) {
    const double sign = target_wants_less(goal) ? -1 : 1;
    if (sign * value >= sign * goal->aim) {
        return STANDING_AIM;
    }
    return sign * value >= sign * goal->must ? STANDING_MUST : STANDING_MISSED;
}
