/* A probe stands for one surface's area in one voxel, and remembers who owns each quarter of it.
 * Owners are read from that voxel's own brick, so a cell's score depends on no other cell. */
#ifndef INK_PAINT_SCORE_PROBE_H
#define INK_PAINT_SCORE_PROBE_H

#include "paint/kernel/kernels.h"
#include "paint/score/pieces.h"

enum {
    INK_MOST_QUARTER_AREA = (1 << 20) - 1,
    INK_HEADING = 255 /* in place of a slope: the probes that follow are on the surface in `slot` */
};

/* As a site keeps it. */
typedef struct ink_stored_probe {
    uint32_t voxel : 9;
    uint32_t lean : 3;
    uint32_t quarter_area : 20;
    uint32_t slope : 8;
    uint32_t owners_or_slot : 24;
} ink_stored_probe;

typedef struct ink_probe {
    uint32_t slot;   /* of its surface */
    uint32_t owners; /* of each quarter */
    int64_t quarter_area;
    int voxel; /* by depth, v and u */
    int lean;  /* how deep in the voxel it lies, in eighths */
    int slope;
} ink_probe;

#define INK_ALL_QUARTERS(owner) ((uint32_t)(owner)*0x41041U)

static inline int ink_quarter_owner(uint32_t owners, int quarter) {
    return (int)(owners >> INK_OWNER_BITS * quarter & ((1U << INK_OWNER_BITS) - 1));
}

/* Owned by nobody so far. */
ink_probe ink_probe_for(const ink_piece *piece);

/* Reads owners from one cell's paint, a slice at a time. */
typedef struct ink_judge {
    const ink_kernels *kernels;
    const ink_brick *brick;
    uint32_t layer_mask;
    int8_t leans[INK_CELL_SIDE]; /* at which each depth was judged, or INK_NONE */
    uint32_t owners[INK_CELL_SIDE * INK_SLICE];
} ink_judge;

static inline void ink_judge_begin(ink_judge *judge, const ink_kernels *kernels,
                                   const ink_brick *brick) {
    judge->kernels = kernels;
    judge->brick = brick;
    judge->layer_mask = 0;
    memset(judge->leans, INK_NONE, sizeof judge->leans);
}

static inline void ink_judge_set_mask(ink_judge *judge, uint32_t layer_mask) {
    if (layer_mask != judge->layer_mask) {
        judge->layer_mask = layer_mask;
        memset(judge->leans, INK_NONE, sizeof judge->leans);
    }
}

static inline uint32_t ink_judge_voxel(ink_judge *judge, uint32_t voxel, int lean) {
    const uint32_t depth = voxel / INK_SLICE;
    if (!judge->brick) {
        return INK_ALL_QUARTERS(INK_NOBODY);
    }
    if (judge->leans[depth] != lean) {
        judge->leans[depth] = (int8_t)lean;
        judge->kernels->judge(judge->brick, (int)depth, lean - INK_LEANS / 2, judge->layer_mask,
                              judge->owners + depth * INK_SLICE);
    }
    return judge->owners[voxel];
}

static inline uint32_t ink_judge_probe(ink_judge *judge, const ink_probe *probe,
                                       uint32_t layer_mask) {
    ink_judge_set_mask(judge, layer_mask);
    return ink_judge_voxel(judge, (uint32_t)probe->voxel, probe->lean);
}

#endif
