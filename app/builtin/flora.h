/* The meshes that can be scattered. Each is drawn at life size, with its root at the origin. */
#ifndef APP_BUILTIN_FLORA_H
#define APP_BUILTIN_FLORA_H

#include "builtin/sketch.h"

void flora_grass(mesh_sketch *sketch);
void flora_flower(mesh_sketch *sketch);
void flora_mushroom(mesh_sketch *sketch);
void flora_crystal(mesh_sketch *sketch);
void flora_rock(mesh_sketch *sketch);
void flora_pine(mesh_sketch *sketch);

/* woodland.c. A far tree has its namesake's outline, in a fifth of the triangles. */
void flora_far_pine(mesh_sketch *sketch);
void flora_oak(mesh_sketch *sketch);
void flora_far_oak(mesh_sketch *sketch);
void flora_birch(mesh_sketch *sketch);
void flora_far_birch(mesh_sketch *sketch);
void flora_cherry(mesh_sketch *sketch);
void flora_leafy_oak(mesh_sketch *sketch);
void flora_leafy_cherry(mesh_sketch *sketch);
void flora_dead_tree(mesh_sketch *sketch);
void flora_bush(mesh_sketch *sketch);

/* sward.c. A blade has 9, 3 or 1 triangles, and a tuft has several blades. */
enum { FLORA_TUFT_BLADES = 5 };
void flora_blade(mesh_sketch *sketch);
void flora_middle_blade(mesh_sketch *sketch);
void flora_far_blade(mesh_sketch *sketch);
void flora_tuft(mesh_sketch *sketch);
void flora_middle_tuft(mesh_sketch *sketch);
void flora_far_tuft(mesh_sketch *sketch);

/* blooms.c */
void flora_poppy(mesh_sketch *sketch);
void flora_far_poppy(mesh_sketch *sketch);
void flora_daisy(mesh_sketch *sketch);
void flora_far_daisy(mesh_sketch *sketch);
void flora_lupin(mesh_sketch *sketch);
void flora_far_lupin(mesh_sketch *sketch);

/* spruce.c */
void flora_spruce(mesh_sketch *sketch);
void flora_middle_spruce(mesh_sketch *sketch);
void flora_far_spruce(mesh_sketch *sketch);

/* masonry.c. The cabin's door faces +Z, and its footing reaches well below the origin. */
void masonry_pillar(mesh_sketch *sketch);
void masonry_lantern(mesh_sketch *sketch);
void masonry_cabin(mesh_sketch *sketch);

#endif
