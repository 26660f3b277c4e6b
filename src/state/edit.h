/* An edit is any change to the state, with all that the authority has settled about it. The same
 * edit gives the same bits on any machine that has the same surfaces. */
#ifndef INK_STATE_EDIT_H
#define INK_STATE_EDIT_H

#include "state/state.h"

typedef enum ink_edit_type {
    INK_EDIT_HIT,
    INK_EDIT_FILL,
    INK_EDIT_FADE,
    INK_EDIT_CONVERT,
    INK_EDIT_STRIP, /* a surface that is being destroyed, of its paint and harvests */
    INK_EDIT_BAN,
    INK_EDIT_HARVEST,
    INK_EDIT_RESTORE,
    INK_EDIT_RESET,
    INK_EDIT_INSTALL, /* never written out: others are sent its regions instead */
    INK_EDIT_NOTHING  /* one that was read, and names what this world lacks */
} ink_edit_type;

typedef struct ink_edit {
    ink_edit_type type;
    int layer, style; /* of a hit or an area edit; a fade or an erasure may have INK_ALL_LAYERS */
    size_t count;     /* of splats or harvests */

    const ink_splat *splats; /* that of the canvas that the hit landed on comes first */
    int32_t kind;
    uint64_t instigator, user, prediction;

    ink_selection selection; /* with its berths settled */
    int to_layer;
    uint8_t amount;

    uint64_t key;           /* of the surface or the ban */
    ink_outline_entry *ban; /* NULL lifts it. The edit takes its corners over */

    const ink_harvest_entry *harvests; /* to restore, only their ids count */

    ink_parcel *parcel;
    const ink_extent *extent;
} ink_edit;

/* How one is carried out. */
enum {
    INK_AS_FOLLOWER = 1,   /* it is another machine's, and so spares local layers */
    INK_AS_PREDICTION = 2, /* its cells' confirmed state is kept */
    INK_RAISING_SPLAT = 4, /* with a splat event */
    INK_WITHOUT_EFFECTS = 8
};

/* Hears each edit of replicated state once it has been made, and may read the ledger's `touched`.
 */
typedef struct ink_tap {
    struct ink_tap *next;
    void (*hear)(struct ink_tap *tap, const ink_edit *edit);
} ink_tap;

/* What servers, clients and replays see of a world. */
typedef struct ink_stage {
    ink_state *state;
    ink_events *events;
    ink_tap *taps;
    ink_world *world;
    ink_status (*perform)(ink_world *world, const ink_edit *edit, uint32_t manner,
                          ink_error *error);
} ink_stage;

static inline void ink_stage_add_tap(ink_stage *stage, ink_tap *tap) {
    tap->next = stage->taps;
    stage->taps = tap;
}

static inline void ink_stage_remove_tap(ink_stage *stage, const ink_tap *tap) {
    ink_tap **link = &stage->taps;
    while (*link != tap) {
        link = &(*link)->next;
    }
    *link = tap->next;
}

#endif
