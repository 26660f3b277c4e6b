/* Cuts polygons into triangles. Assimp's own step spoils those that have corners in line. */
#ifndef MODEL_POLYGON_H
#define MODEL_POLYGON_H

#include <assimp/mesh.h>
#include <stdbool.h>
#include <stdint.h>

/* Writes two triangles fewer than the face has corners, which must be three or more. Returns false
 * if they do not cover it exactly, as when its edges cross. */
bool ink_model_polygon_cut(const struct aiVector3D *vertices, const struct aiFace *face,
                           uint32_t *indices);

#endif
