/* Worlds that should come to hold the same, and the bytes that pass between them. */
#ifndef TESTS_CORE_TWINS_H
#define TESTS_CORE_TWINS_H

#include "nursery.h"

/* The match's level, with its surfaces in the order that `shift` rotates. `desc` may be NULL. */
ink_world *make_arena(const ink_world_desc *desc, int shift);

/* An edit of the match, unless it would change the ground, a viewer or a room. Now and then it
 * harvests or restores instead. */
void edit_arena(ink_world *world, uint64_t seed, int step);

/* The usual layers and the garden, on a floor of 10 x 10 m. */
ink_world *make_yard(void);

/* Copies that the caller frees with free_bytes. */
ink_bytes copy_bytes(ink_bytes bytes);
ink_bytes snapshot_of(ink_world *world);
void append_bytes(ink_bytes *bytes, ink_bytes more);
void free_bytes(ink_bytes bytes);

ink_read_report load(ink_world *world, ink_bytes snapshot);

/* Hashes, snapshots, scores, decals and instances, whatever numbers each world gives to things. */
void assert_twins(ink_world *first, ink_world *second);

#endif
