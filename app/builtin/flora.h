/* The meshes that grow from paint. Each is drawn at life size, with its root at the origin. */
#ifndef APP_BUILTIN_FLORA_H
#define APP_BUILTIN_FLORA_H

#include "builtin/sketch.h"

void flora_grass(mesh_sketch *sketch);
void flora_flower(mesh_sketch *sketch);
void flora_mushroom(mesh_sketch *sketch);
void flora_crystal(mesh_sketch *sketch);
void flora_rock(mesh_sketch *sketch);
void flora_pine(mesh_sketch *sketch);

#endif
