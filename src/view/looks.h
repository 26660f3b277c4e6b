/* The layers' looks as a small texture, a row a layer, so that materials spend no uniforms. */
#ifndef INK_VIEW_LOOKS_H
#define INK_VIEW_LOOKS_H

#include "view/image.h"
#include "view/views.h"

/* Free the image whether or not this succeeds. */
bool ink_looks_init(ink_image *image, ink_memory *memory);

/* Rewrites the rows that have changed. */
void ink_looks_refresh(ink_image *image, const ink_view_sources *sources);

#endif
