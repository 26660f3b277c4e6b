/* Reads models, heightmaps and images into plain structs, which a host can also build itself.
 * A zeroed struct is empty, every pointer in one comes from malloc, and a failed call leaves its
 * result empty. */
#ifndef INKFIELD_MODEL_H
#define INKFIELD_MODEL_H

#include <inkfield/base.h>
#include <inkfield/surface.h>

/* Four bytes a pixel: sRGB and straight alpha, top row first. */
typedef struct ink_image {
    uint8_t *pixels;
    uint32_t width;
    uint32_t height;
} ink_image;

enum { INK_ALPHA_OPAQUE = 0, INK_ALPHA_MASK = 1, INK_ALPHA_BLEND = 2 };

/* The triangles of one node that share a material, counter-clockwise from the front. */
typedef struct ink_model_part {
    char *node; /* both names may be empty, and are never NULL */
    char *material;
    uint32_t vertex_count;
    uint32_t triangle_count;
    double *positions; /* x, y, z, with every node's transform applied */
    float *normals;    /* x, y, z; NULL means flat shading */
    float *uvs;        /* u, v, where 0, 0 is the image's top left corner; or NULL */
    float *colors;     /* linear r, g, b, a; or NULL */
    uint32_t *indices; /* three a triangle */
    float color[4];    /* linear r, g, b, a; multiplies the texture and the vertex colours */
    float roughness;
    float metalness;
    int32_t texture; /* an index into the model's textures, or INK_NONE */
    int32_t alpha_mode;
    float alpha_cutoff;
    int32_t double_sided; /* a hint for drawing: it does not make the back take paint */
} ink_model_part;

typedef struct ink_model {
    ink_model_part *parts;
    uint32_t part_count;
    ink_image *textures;
    uint32_t texture_count;
    char *warning; /* what could not be read but leaves the shape whole, or NULL */
} ink_model;

/* Row after row, with 65535 as the largest possible sample. */
typedef struct ink_heightmap {
    uint16_t *samples;
    uint32_t columns;
    uint32_t rows;
} ink_heightmap;

enum { INK_PART_NORMALS = 1, INK_PART_UVS = 2, INK_PART_COLORS = 4 };

/* The default scene of a glTF or OBJ file, or of another format that Assimp reads. Skins are in
 * their rest pose; points and lines are left out. */
ink_status ink_model_load(const char *path, ink_model *model, ink_error *error);
void ink_model_free(ink_model *model);

/* Appends a white, rough, opaque part with zeroed positions, indices and the INK_PART_ arrays that
 * `attributes` asks for. NULL if memory runs out. The pointer lasts until the next part is added.
 */
ink_model_part *ink_model_add_part(ink_model *model, const char *node, const char *material,
                                   uint32_t vertex_count, uint32_t triangle_count,
                                   uint32_t attributes);

/* Scales about the origin by a positive factor, then moves. */
void ink_model_place(ink_model *model, double scale, const ink_vec3 *offset);

/* Of the vertices that triangles use; all zero if there are none. */
ink_box ink_model_bounds(const ink_model *model);

/* Describes a part for ink_surface_add. The mesh borrows the part's arrays. */
void ink_model_part_mesh(const ink_model_part *part, ink_mesh *mesh);

/* A PNG of 8 or 16 bits, or raw little-endian 16-bit samples (.r16 or .raw; .r8 for 8 bits).
 * `columns` and `rows` may be 0 for a PNG, or for a raw file that is square. */
ink_status ink_heightmap_load(const char *path, uint32_t columns, uint32_t rows,
                              ink_heightmap *heightmap, ink_error *error);
void ink_heightmap_free(ink_heightmap *heightmap);

/* PNG, JPEG, TGA or BMP. */
ink_status ink_image_load(const char *path, ink_image *image, ink_error *error);
void ink_image_free(ink_image *image);

/* Adds an image file to the world as a stamp. Its alpha is the paint if any pixel is translucent,
 * and otherwise its brightness. `stamp` may be NULL. */
ink_status ink_stamp_load(ink_world *world, const char *path, int32_t *stamp, ink_error *error);

#endif
