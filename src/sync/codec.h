/* The codes that saves, recordings and messages share. Each function writes or reads, as its coder
 * does, and checks what it reads. docs/formats.md spells them out. */
#ifndef INK_SYNC_CODEC_H
#define INK_SYNC_CODEC_H

#include "base/coder.h"
#include "base/error.h"
#include "state/edit.h"

/* What a coder's failure means. `what` names the data. */
ink_status ink_code_status(const ink_coder *coder, const char *what, ink_error *error);

/* names.c. Between worlds that have `agreed` on their configuration, a name is its rank, and
 * otherwise its hash. One that this world lacks is read as INK_MISSING. */
enum { INK_MISSING = -3 };
int ink_code_layer(ink_coder *coder, const ink_state *state, bool agreed, int layer);
int ink_code_style(ink_coder *coder, const ink_state *state, bool agreed, int layer, int style);
int ink_code_stamp(ink_coder *coder, const ink_state *state, int stamp);
ink_key ink_code_region(ink_coder *coder, ink_key region);
ink_own_grid ink_code_own_grid(ink_coder *coder, ink_own_grid grid);
ink_instance_id ink_code_id(ink_coder *coder, ink_instance_id id);

/* False if its paint layer is missing. */
bool ink_code_harvest(ink_coder *coder, const ink_state *state, ink_harvest_entry *entry);

/* What it reads is the caller's to free, also after a failure. */
void ink_code_ban(ink_coder *coder, const ink_state *state, const ink_outline_entry *given,
                  ink_outline_entry *read);

/* voxels.c */
enum { INK_VOXEL_CONTEXTS = 324, INK_ERROR_SIZES = 10 };
typedef struct ink_voxel_odds {
    ink_odds even[3];
    ink_odds bare[INK_VOXEL_CONTEXTS], full[INK_VOXEL_CONTEXTS];
    ink_odds sizes[2][INK_ERROR_SIZES][INK_ERROR_SIZES];
} ink_voxel_odds;

/* By layer, and then by depth from the first that is used. */
typedef uint8_t ink_cell_voxels[INK_MAX_LAYERS][INK_CELL_SIDE][INK_SLICE];
void ink_code_voxels(ink_coder *coder, ink_voxel_odds *odds, int layer_count, int depth_count,
                     ink_cell_voxels voxels);

/* contents.c: what regions hold. One of these serves a whole stream, and learns as it goes. */
enum { INK_KNOWN_STANDINGS = 255 };
typedef struct ink_standing_entry {
    int slot; /* of its layer */
    int32_t style;
    uint32_t reached;
} ink_standing_entry;

/* A place in the order of a region's harvests, just after an id; or no limit. */
typedef struct ink_harvest_limit {
    bool set;
    ink_instance_id id;
} ink_harvest_limit;
ink_harvest_limit ink_code_harvest_limit(ink_coder *coder, ink_harvest_limit limit);

/* Those past the first limit and up to the second. */
typedef struct ink_harvest_range {
    ink_harvest_limit after, until;
} ink_harvest_range;
bool ink_harvest_range_holds(const ink_harvest_range *range, ink_key harvest);

typedef struct ink_contents_coder {
    ink_coder *coder;
    const ink_state *state;
    ink_voxel_odds odds;
    int layers[INK_MAX_LAYERS], layer_count; /* in the order of their first use */
    ink_standing_entry standings[INK_KNOWN_STANDINGS + 1];
    uint32_t standing_count;

    /* For writing. The range's end is set if more than the most, unless that is 0, were left. */
    ink_harvest_range harvests;
    size_t most_harvests;

    /* For reading */
    ink_parcel *parcel;
    uint64_t most_bytes;
    bool oversized;
    ink_read_report *report;
    char lost_layer[48];
} ink_contents_coder;

/* Writes the region's cells past `after`, until the output has `most_bytes`, and if that is all of
 * them, its harvests and bans. Returns the last cell if more follow, and otherwise a key of zeros.
 * The second reads the same into the parcel. */
ink_key ink_write_contents(ink_contents_coder *work, ink_key region, ink_key after,
                           size_t most_bytes);
ink_key ink_read_contents(ink_contents_coder *work, ink_key region, ink_key after);

/* A cell of the region, from the one before it or a key of zeros. */
ink_key ink_code_cell(ink_coder *coder, ink_key region, ink_key before, ink_key cell);

/* splats.c and edits.c. A coder of edits starts from zero with each message or frame. */
typedef struct ink_edit_coder {
    ink_coder *coder;
    const ink_state *state;
    bool agreed;
    bool started;
    ink_splat last;
    int32_t kind;
    int width; /* bits of the last step between centres */
    int64_t center[3];
    uint64_t instigator;
    bool has_users;

    /* What the last edit that was read points to. */
    INK_ARRAY(ink_splat) splats;
    INK_ARRAY(ink_surface) handles;
    INK_ARRAY(ink_berth_share) shares;
    INK_ARRAY(uint64_t) spared;
    INK_ARRAY(ink_harvest_entry) harvests;
    INK_ARRAY(char) tag;
    ink_outline_entry ban;
} ink_edit_coder;

void ink_edit_coder_free(ink_edit_coder *work);
void ink_code_hit(ink_edit_coder *work, ink_edit *edit);

/* To read, pass NULL. */
ink_edit ink_code_edit(ink_edit_coder *work, const ink_edit *given);

#endif
