/* The decals of one frame, as the level's shader reads them: each tile of the screen has a list of
 * those that it may show. */
#ifndef APP_RENDER_DECAL_SHEET_H
#define APP_RENDER_DECAL_SHEET_H

#include "render/pass.h"
#include "scene/decal_fit.h"

/* The texels of one decal. */
typedef struct decal_record {
    vec4s center; /* w: the slice times INK_MAX_LAYERS, plus the layer */
    vec4s across; /* over half the width; w: the depth behind */
    vec4s normal; /* w: the depth in front */
    vec4s tint;
    vec4s carrier; /* zero, or the surface that it rides on: the rest is then in its mesh's space */
    float reach[DECAL_SPOKES];
} decal_record;

typedef struct decal_sheet decal_sheet;

/* NULL if memory runs out. */
decal_sheet *decal_sheet_create(void);
void decal_sheet_destroy(decal_sheet *sheet);

void decal_sheet_clear(decal_sheet *sheet);

/* Returns the record to fill, or NULL if the pass does not see the box or the sheet is full. */
decal_record *decal_sheet_add(decal_sheet *sheet, const ink_box *bounds, render_pass *pass);

/* Uploads and binds it. False if it is empty. */
bool decal_sheet_bind(decal_sheet *sheet);

#endif
