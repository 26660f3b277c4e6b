/* Cells too far away for an entry of their own share one with their block of 8 x 4, in which each
 * picks one of four shades: a layer, and a strength in sevenths. */
#ifndef INK_VIEW_DISTANT_H
#define INK_VIEW_DISTANT_H

#include "paint/canvas.h"
#include "view/index.h"

/* Shows a brick's commonest layer, or nothing if it is NULL. False if the index has no room. */
bool ink_distant_show(ink_index *index, ink_key key, const ink_brick *brick);

#endif
