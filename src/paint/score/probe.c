/* Makes probes from pieces of faces. */
#include "paint/score/probe.h"

ink_probe ink_probe_for(const ink_piece *piece) {
    ink_probe probe = {.slot = piece->body->slot,
                       .owners = INK_ALL_QUARTERS(INK_NOBODY),
                       .quarter_area = piece->quarter_area,
                       .slope = piece->slope};
    for (int axis = 2; axis >= 0; axis--) {
        probe.voxel = probe.voxel * INK_CELL_SIDE +
                      (int)ink_clamp(piece->center.at[axis], 0, INK_CELL_SIDE - 1);
    }
    /* On a slope, probes lie at every depth within their voxels, and the errors cancel. */
    const int depth = probe.voxel / INK_SLICE;
    const double eighths = ink_clamp((piece->center.at[2] - depth) * INK_LEANS, 0, INK_LEANS - 1);
    probe.lean = piece->level ? (int)ink_round(eighths) : INK_LEANS / 2;
    return probe;
}
