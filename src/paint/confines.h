/* Keeps an edit within its box, and off the surfaces that it spares. */
#ifndef INK_PAINT_CONFINES_H
#define INK_PAINT_CONFINES_H

#include "paint/voxel_set.h"

/* A voxel goes with the nearest point of a face that reads it, so that an edit covers the faces in
 * its box up to their rims, and stays off those outside. One that none reads goes by its centre.
 * Only the slices in `depths` are worked out. */
ink_voxel_set ink_voxels_in_confines(const ink_surfaces *surfaces, const ink_selection *selection,
                                     ink_key key, uint32_t depths);

#endif
