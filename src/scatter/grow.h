/* Works out what grows in one cell. That is a pure function of the soil. */
#ifndef INK_SCATTER_GROW_H
#define INK_SCATTER_GROW_H

#include "scatter/crop.h"

/* Fills the crop and sorts it. What shaders place goes into the order instead, which has been
 * begun; it may be NULL while they place nothing. */
void ink_grow_cell(const ink_soil *soil, ink_key key, ink_crop *crop, ink_order *order);

/* Only adds to the crop, and only what derives from the cell's recent splats. */
void ink_grow_recent(const ink_soil *soil, ink_key key, ink_crop *crop);

/* Hands over all of the tiers that shaders place, with no allocation. */
void ink_grow_lot(const ink_soil *soil, ink_key key, ink_instance_visitor visitor, void *context);

/* Works out an instance that bans would hide, if only local ones do. False also if memory ran out.
 */
bool ink_grow_locally_banned(const ink_soil *soil, ink_memory *memory, ink_instance_id id,
                             ink_instance *instance);

/* Asks early for the entries that growing these cells starts with. */
void ink_grow_prefetch(const ink_soil *soil, const ink_key *keys, size_t count);

#endif
