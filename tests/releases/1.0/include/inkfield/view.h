/* Views turn paint into textures for a renderer. Each is off, and costs nothing, until enabled.
 * Once a frame: call ink_world_update, copy every upload into your own textures, then draw. */
#ifndef INKFIELD_VIEW_H
#define INKFIELD_VIEW_H

#include "base.h"
#include "sample.h"

/* Use the files in shaders/ whose INK_SHADER_VERSION is this: the atlas's layout is private. */
enum { INK_SHADER_VERSION = 1 };

enum {
    INK_TEXTURE_INDEX = 0, /* the atlas: ink_index, ink_tiles and ink_looks in ink_paint.glsl */
    INK_TEXTURE_TILES = 1,
    INK_TEXTURE_LOOKS = 2,
    INK_TEXTURE_ZONES = 3,       /* the zone maps' first four channels */
    INK_TEXTURE_ZONES_FIFTH = 4, /* and their fifth */
    INK_TEXTURE_CELL_STRIP = 5   /* ink_strip in ink_cell_strip.glsl */
};

/* How many textures this version has. A later one may have more. */
enum { INK_TEXTURE_COUNT = 6 };

/* None is sRGB. Filter the 8-bit ones linearly and the others not at all; none has mipmaps. */
enum {
    INK_TEXEL_R8 = 0,
    INK_TEXEL_RGBA8 = 1,
    INK_TEXEL_RGBA32_UINT = 2,
    INK_TEXEL_RGBA32_FLOAT = 3
};

enum {
    INK_MIN_ATLAS_BYTES = 1 << 20,
    INK_MAX_ATLAS_BYTES = 1 << 30,
    INK_MAX_ATLAS_CAMERAS = 16,
    INK_ZONE_CHANNELS = 5,
    INK_MAX_ZONE_MAP_SIDE = 4096,
    INK_MAX_STRIP_RESOLUTION = 128,
    INK_MAX_STRIP_SLOTS = 64,
    INK_MAX_STRIP_BYTES = 1 << 28,
    INK_MARK_FLOATS = 5,
    INK_MAX_MARKS = 7,
    INK_PRIMITIVE_FLOATS = 36
};

/* The brick atlas is what ink_paint.glsl reads. */
typedef struct ink_atlas_desc {
    uint32_t size;
    uint32_t reserved;
    uint64_t max_bytes; /* of its index and tiles together; 192 MiB by default */
} ink_atlas_desc;

/* Zone maps look down on a box. Columns run along the first axis that is not up and rows along the
 * second, from the box's min. A pixel shows the topmost upward-facing surface in the box on which
 * one of the channels' layers is at least a half, or else the one with the most paint. */
typedef struct ink_zone_maps_desc {
    uint32_t size;
    uint32_t width; /* 256 x 256 by default */
    uint32_t height;
    int32_t layers[INK_ZONE_CHANNELS]; /* 0 to 4 by default; INK_NONE leaves a channel at zero */
    ink_box box;
} ink_zone_maps_desc;

/* The cell strip divides a box into cells, each of which keeps the splats nearest its centre. It
 * forgets paint and knows nothing of walls. A slot is two texels: position from the box's min and
 * radius, then colour and intensity. */
typedef struct ink_cell_strip_desc {
    uint32_t size;
    uint32_t resolution; /* cells along each axis; 32 by default */
    uint32_t slots;      /* per cell; 16 by default */
    uint32_t reserved;
    ink_box box;
} ink_cell_strip_desc;

/* Primitive data is for hosts that can give a draw nothing but a few floats. Each surface with its
 * own canvas keeps the marks nearest its centre. A mark is a position and a radius in rest space,
 * and then its layer plus its intensity, which is at most 0.9999. An empty one has no radius. */
typedef struct ink_primitive_data_desc {
    uint32_t size;
    uint32_t marks;     /* 6 by default */
    uint32_t base_slot; /* of the first float. All must lie within INK_PRIMITIVE_FLOATS */
} ink_primitive_data_desc;

/* A texture keeps its shape until its view is set again. All zero while the view is off. */
typedef struct ink_texture_info {
    int32_t format;
    uint32_t texel_bytes;
    uint32_t width;
    uint32_t height;
    uint32_t pages; /* the layers of a 2D array texture, or 0 for a plain 2D one */
} ink_texture_info;

/* A rectangle to copy into a texture. */
typedef struct ink_upload {
    int32_t texture;
    uint32_t page;
    uint32_t x, y;
    uint32_t width, height;
    uint32_t row_length; /* texels from one row of `pixels` to the next */
    const void *pixels;  /* valid until the next call that changes the world */
} ink_upload;

/* The shaders' uniforms, each named as here with "ink_" in front. */
typedef struct ink_uniforms {
    int32_t grid_cell[4];
    float grid_offset[4];
    int32_t strip_shape[4];
    float strip_offset[4];
    float strip_scale[4];
    uint32_t add_layers;
    uint32_t distant_blocks;
    uint32_t local_layers;
} ink_uniforms;

/* The InkCanvas of ink_paint.glsl. */
typedef struct ink_canvas_uniforms {
    int32_t cell[4];
    float offset[4];
} ink_canvas_uniforms;

INK_API void ink_primitive_data_desc_init(ink_primitive_data_desc *desc, size_t size);
INK_API void ink_atlas_desc_init(ink_atlas_desc *desc, size_t size);
INK_API void ink_zone_maps_desc_init(ink_zone_maps_desc *desc, size_t size);
INK_API void ink_cell_strip_desc_init(ink_cell_strip_desc *desc, size_t size);

/* Each enables a view or replaces it, or frees it if `desc` is NULL. Updates then fill it from
 * the paint that is there: the atlas and zone maps exactly, the cell strip roughly. */
INK_API ink_status ink_atlas_set(ink_world *world, const ink_atlas_desc *desc, ink_error *error);
INK_API ink_status ink_zone_maps_set(ink_world *world, const ink_zone_maps_desc *desc,
                                     ink_error *error);
INK_API ink_status ink_cell_strip_set(ink_world *world, const ink_cell_strip_desc *desc,
                                      ink_error *error);

/* Names the cameras. When the paint outgrows the atlas, what is nearest to them stays exact and
 * the rest turns coarse. With none, the atlas favours the world's origin. */
INK_API ink_status ink_atlas_follow(ink_world *world, const ink_vec3 *cameras, uint32_t count,
                                    ink_error *error);

typedef struct ink_atlas_stats {
    uint64_t exact_cells;
    uint64_t coarse_cells;  /* one layer and strength per quarter */
    uint64_t distant_cells; /* one for the whole cell */
    uint64_t dropped_cells; /* no room even for that: they are drawn bare */
    uint64_t tile_bytes;    /* in use */
} ink_atlas_stats;

/* As of the last update. All zero while the atlas is off. */
INK_API void ink_atlas_stats_get(const ink_world *world, ink_atlas_stats *stats, size_t size);

/* Says what to create for an INK_TEXTURE_ texture. */
INK_API ink_status ink_texture_get(const ink_world *world, int32_t texture, ink_texture_info *info,
                                   size_t size, ink_error *error);

/* Moves up to `capacity` changed rectangles into `uploads`, and returns how many. Poll until that
 * is 0 before drawing. They cover all that a shader reads, so textures need no clearing. Changes
 * merge while they wait, so a host that never polls uses no more memory. */
INK_API uint32_t ink_uploads_poll(ink_world *world, ink_upload *uploads, uint32_t capacity,
                                  size_t stride);

/* Offers everything again, for new textures or after a lost graphics context. */
INK_API void ink_uploads_restart(ink_world *world);

/* The shaders take positions relative to `origin`, in the world's units and axes. Keep it near the
 * camera, and floats are exact enough anywhere. Moving it uploads nothing. NULL is 0, 0, 0. */
INK_API ink_status ink_uniforms_get(const ink_world *world, const ink_vec3 *origin,
                                    ink_uniforms *uniforms, size_t size, ink_error *error);

/* For a draw of one surface, whose positions in rest space are relative to `origin`, or to zero if
 * that is NULL. They change only when its transform or its pose starts or stops mirroring. */
INK_API ink_status ink_canvas_uniforms_get(const ink_world *world, ink_surface surface,
                                           const ink_vec3 *origin, ink_canvas_uniforms *uniforms,
                                           size_t size, ink_error *error);

/* Enables primitive data with no marks, or frees it if `desc` is NULL. */
INK_API ink_status ink_primitive_data_set(ink_world *world, const ink_primitive_data_desc *desc,
                                          ink_error *error);

/* Writes a surface's marks, oldest first, from the base slot on. Other floats are left alone. */
INK_API ink_status ink_primitive_data_get(const ink_world *world, ink_surface surface,
                                          float floats[INK_PRIMITIVE_FLOATS], ink_error *error);

/* What ink_cell_strip.glsl shows at each point: the layer and intensity of the newest splat in the
 * point's cell that reaches it, or INK_NONE and 0. Only positions are read. `values` or `layers`
 * may be NULL. A `stride` of 0 means packed points. */
INK_API ink_status ink_cell_strip_sample(const ink_world *world, const ink_point *points,
                                         uint32_t count, size_t stride, float *values,
                                         int32_t *layers, ink_error *error);

#endif
