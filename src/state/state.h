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
#include "state/parcel.h"
#include "state/regions.h"
#include "surface/reshape.h"
#include "tile/tiles.h"

/* One splat's part of the plan. */
typedef struct ink_portion {
    const ink_splat *splat;
    size_t end; /* of its targets */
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
    ink_table harvests, harvest_counts;
    ink_outlines bans;
    ink_table grids;  /* of own canvases, for while their surfaces are not there */
    ink_tiles *tiles; /* to be told what has changed under them */
    ink_bins bins;
    ink_changes changes;
    ink_score score;
    ink_plan plan;
    INK_ARRAY(ink_portion) portions;
    ink_ledger ledger;
    ink_parcel confirmed; /* the cells that predictions have changed, as they were before */
    bool following;       /* the edit in hand is another machine's */
    bool predicting;      /* or a prediction */
    uint64_t splats;
    ink_bounds repainted; /* round the shared cells of the last area edit or install */
} ink_state;

void ink_state_init(ink_state *state, ink_memory *memory, ink_surfaces *surfaces, ink_tiles *tiles,
                    const ink_layers *layers, const ink_styles *styles, const ink_stamps *stamps);
void ink_state_free(ink_state *state);

static inline void ink_state_prefetch_tiers(const ink_state *state, ink_key key, uint32_t layers) {
    for (layers &= state->cells.styles->styled; layers;) {
        ink_table_prefetch(&state->cells.table, ink_key_with(key, ink_take_bit(&layers)));
    }
}

static inline void ink_state_note_repainted(ink_state *state, ink_key key) {
    if (!ink_key_is_berthed(key)) {
        state->repainted = ink_bounds_join(state->repainted, ink_cube_bounds(key.cube));
    }
}

/* Gives back what tables no longer need. */
void ink_state_tidy(ink_state *state);

/* survey.c: these read the replicated state, as it has been confirmed. A NULL region is all, and
 * any other needs the ledger to be kept. */
bool ink_state_keep_ledger(ink_state *state);
uint64_t ink_state_hash(const ink_state *state);
uint64_t ink_state_region_hash(ink_state *state, ink_key region);
uint64_t ink_state_hash_bans(const ink_state *state, const ink_outline_entry *bans, size_t count);
void ink_state_view(const ink_state *state, ink_key key, ink_cell_view *view);
uint64_t ink_cell_view_hash(const ink_state *state, const ink_cell_view *view);
ink_key ink_harvest_cell(const ink_harvest_entry *entry);

/* With its predictions. */
void ink_state_view_present(const ink_state *state, ink_key key, ink_cell_view *view);

/* Some of the cells may be bare. A visitor returns false to stop, as these then do. */
typedef bool (*ink_key_visitor)(void *context, ink_key key);
bool ink_state_visit_cells(const ink_state *state, const ink_key *region, ink_key_visitor visitor,
                           void *context);
bool ink_state_visit_harvests(const ink_state *state, const ink_key *region,
                              ink_entry_visitor visitor, void *context);

/* These add to a list and sort it: a region's cells, and the regions that hold anything. */
typedef struct ink_key_list {
    ink_memory *memory;
    INK_ARRAY(ink_key) keys;
} ink_key_list;
bool ink_key_list_add(void *list, ink_key key);
bool ink_state_list_cells(const ink_state *state, ink_key region, ink_key_list *list);
bool ink_state_list_regions(ink_state *state, ink_key_list *list);

/* install.c. It takes the parcel's bans over. A client must have rolled its predictions back,
 * unless this is what does so. */
bool ink_state_install(ink_state *state, ink_parcel *parcel, const ink_extent *extent);

/* grids.c. A region's grid is that of its surface, or else that on which its paint was made. NULL
 * if it is not a canvas, or neither is known. */
const ink_own_grid *ink_state_grid(const ink_state *state, ink_key region);

/* Refuses paint that was made on this grid, if the canvas's surface has another. */
ink_status ink_state_check_grid(const ink_state *state, const ink_grid_entry *painted,
                                ink_error *error);

/* The grid of the paint that waits for a body which has just been added, if that is not its own. */
const ink_own_grid *ink_state_misfit(const ink_state *state, const ink_body *body);

/* Refuses such a body. */
ink_status ink_state_check_arrival(const ink_state *state, const ink_body *body, ink_error *error);

/* Before a body goes, with its paint staying or not. The first is false if memory ran out. */
bool ink_state_keep_grid(ink_state *state, const ink_body *body, bool painted);
void ink_state_forget_grid(ink_state *state, const ink_body *body);

/* There must be room for the parcel's. */
void ink_state_install_grids(ink_state *state, const ink_parcel *parcel, const ink_extent *extent);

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
bool ink_state_reshape(ink_state *state, ink_body *body, const ink_terrain_edit *edit);

/* Destroying one takes two steps, of which the second cannot fail if it follows at once. */
ink_status ink_state_strip_surface(ink_state *state, ink_body *body, ink_error *error);
void ink_state_remove_surface(ink_state *state, ink_body *body);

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

/* Takes these over in place of all but local ones. There must be room for them, and to mark every
 * cell. */
void ink_state_replace_bans(ink_state *state, const ink_outline_entry *bans, size_t count);

/* But for a tile, it needs the instance's surface. */
ink_harvest_entry ink_harvest_of(const ink_state *state, const ink_instance *instance,
                                 uint64_t value);
bool ink_state_holds_harvest(const ink_state *state, const ink_harvest_entry *entry);
bool ink_state_harvest(ink_state *state, const ink_harvest_entry *entries, size_t count);
bool ink_state_restore(ink_state *state, const ink_harvest_entry *entries, size_t count);

/* Putting one cannot fail after room has been made. */
bool ink_state_reserve_harvests(ink_state *state, size_t count);
void ink_state_put_harvest(ink_state *state, const ink_harvest_entry *entry);

/* These need room to mark one cell. */
void ink_state_lift_harvest(ink_state *state, ink_instance_id id);
void ink_state_regrow_id(ink_state *state, ink_instance_id id);

#endif
