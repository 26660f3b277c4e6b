/* Snapshots and the frames of recordings, each sealed in the same envelope. */
#ifndef INK_SYNC_SNAPSHOT_H
#define INK_SYNC_SNAPSHOT_H

#include "sync/codec.h"

typedef enum ink_envelope_kind { INK_OF_WORLD, INK_OF_REGIONS, INK_OF_EDITS } ink_envelope_kind;

typedef struct ink_envelope {
    ink_envelope_kind kind;
    uint64_t tick;
    uint64_t count; /* of regions or edits */
    ink_bytes body;
    size_t size; /* with its heading and checksum */
} ink_envelope;

/* Leaves room for the heading. The second fills that in, round all that has come since `start`. */
bool ink_envelope_begin(ink_buffer *buffer, ink_memory *memory);
bool ink_envelope_seal(ink_buffer *buffer, ink_memory *memory, size_t start, ink_envelope envelope);

/* Of the first one in the bytes from `place` on. Checking its body takes the time to read it. */
ink_status ink_envelope_open(const ink_bytes *bytes, uint64_t place, bool checked,
                             ink_envelope *envelope, ink_error *error);

/* The settings that give a cell its meaning. False, with the cause, if those read are not the
 * world's. */
bool ink_code_grid(ink_coder *coder, const ink_space *space, ink_error *error);

/* Appends one of these regions, which are in order, or of the world if they are NULL. */
ink_status ink_snapshot_append(ink_state *state, const ink_key_list *regions, uint64_t tick,
                               ink_buffer *buffer, ink_error *error);

ink_status ink_snapshots_install(ink_stage *stage, const ink_bytes *snapshots, uint32_t count,
                                 const ink_read_desc *desc, ink_read_report *report,
                                 ink_error *error);

#define INK_USUAL_MAX_BYTES ((uint64_t)1 << 31)

#endif
