/* The replicated state, and the edits that change it. Each edit first secures all the memory that
 * it needs and only then writes, so one that fails has changed nothing. */
#ifndef INK_STATE_STATE_H
#define INK_STATE_STATE_H

#include "instance/harvests.h"
#include "paint/layers.h"
#include "paint/plan.h"
#include "paint/score/score.h"
#include "scatter/cells.h"
#include "scatter/recent.h"
#include "surface/reshape.h"
#include "tile/tiles.h"

/* One splat's part of the plan. */
typedef struct ink_portion {
    const ink_splat *splat;
    size_t end; /* of its targets */
    uint32_t seed;
} ink_portion;

typedef struct ink_state {
    ink_memory canvas_memory; /* paint, its index and its score */
    ink_memory *memory;
    ink_surfaces *surfaces;
    const ink_layers *layers;
    const ink_stamps *stamps;
    const ink_kernels *kernels;
    ink_canvas canvas;
    ink_cells cells;
    ink_recent recent;
    ink_table harvests;
    ink_outlines bans;
    ink_tiles *tiles; /* to be told what has changed under them */
    ink_bins bins;
    ink_changes changes;
    ink_score score;
    ink_plan plan;
    INK_ARRAY(ink_portion) portions;
    uint64_t splats;
} ink_state;

void ink_state_init(ink_state *state, ink_memory *memory, ink_surfaces *surfaces, ink_tiles *tiles,
                    const ink_layers *layers, const ink_styles *styles, const ink_stamps *stamps);
void ink_state_free(ink_state *state);

/* Gives back what tables no longer need. */
void ink_state_tidy(ink_state *state);

uint64_t ink_state_hash(const ink_state *state);

/* Applies all the splats of one hit, or none if memory runs out. There is at least one, and at most
 * one for each canvas. `turnover` may be NULL, which is quicker. */
bool ink_state_splat(ink_state *state, const ink_splat *splats, size_t count,
                     ink_turnover *turnover);

ink_status ink_state_fill(ink_state *state, const ink_selection *selection, int layer, int style,
                          ink_error *error);
ink_status ink_state_fade(ink_state *state, const ink_selection *selection, int layer,
                          uint8_t amount, ink_error *error);
ink_status ink_state_convert(ink_state *state, const ink_selection *selection, int from_layer,
                             int to_layer, ink_error *error);

/* Surfaces come and go. */
ink_status ink_state_add_surface(ink_state *state, const ink_surface_desc *desc,
                                 ink_surface *surface, ink_error *error);
ink_status ink_state_unload_surface(ink_state *state, ink_body *body, ink_error *error);
ink_status ink_state_destroy_surface(ink_state *state, ink_body *body, ink_error *error);
bool ink_state_reshape(ink_state *state, ink_body *body, const ink_terrain_edit *edit);

/* Call the second after a filter or the layers have changed, and the first before. */
bool ink_state_reserve_refilter(ink_state *state);
void ink_state_refilter(ink_state *state);

/* Moves cells and their splats to the styles that are about to take the place of the state's. */
bool ink_state_restyle(ink_state *state, const ink_styles *fresh);

/* Queues every cell to be grown again. */
bool ink_state_regrow(ink_state *state);

/* Takes the ban over, in place of any with the key; or only removes that, if it is NULL. */
bool ink_state_ban(ink_state *state, uint64_t key, const ink_outline_entry *ban);

/* Has all that is under a ban worked out again, or only the tiles. */
bool ink_state_touch_banned(ink_state *state);
void ink_state_touch_banned_tiles(ink_state *state);

/* Harvesting needs room in the table and, but for a tile, the instance's surface. */
void ink_state_harvest(ink_state *state, const ink_instance *instance, uint64_t value);
bool ink_state_restore(ink_state *state, const ink_instance_id *ids, size_t count);

/* The bounds are in the host's space. */
bool ink_state_restore_within(ink_state *state, const ink_bounds *bounds);

#endif
