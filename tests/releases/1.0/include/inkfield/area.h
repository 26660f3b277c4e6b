/* Changing and measuring paint over a part of the world. */
#ifndef INKFIELD_AREA_H
#define INKFIELD_AREA_H

#include "base.h"

enum { INK_SCOPE_NOT_SCORING = 1 }; /* measure surfaces that are marked as not scoring too */

/* The most cells that one fill may write: about 3 square kilometres at the default voxel size. */
enum { INK_MAX_FILL_CELLS = 1 << 22 };

enum { INK_MAX_PATCHES = 256 }; /* in one search */

/* In place of a count of surfaces. */
enum { INK_ALL_SURFACES = 0x7fffffff };

/* Each part that is set narrows the scope. NULL in place of a scope is the whole world. A box
 * meets a movable where it is now, but its slopes are those that it has at rest. Of a skin it takes
 * more: the box, at rest, round the parts that it holds. */
typedef struct ink_scope {
    uint32_t size;
    uint32_t flags;
    float min_slope; /* compared with each triangle's slope to the nearest degree */
    float max_slope;
    uint32_t surface_count; /* INK_ALL_SURFACES by default. With 0, the scope holds nothing */
    const ink_surface *surfaces;
    const char *tag;
    const ink_box *box;
} ink_scope;

/* Of the surfaces that are loaded. This struct never grows. */
typedef struct ink_coverage {
    double area; /* each side counts, unless filters hide every layer on it */
    double owned[INK_MAX_LAYERS];
} ink_coverage;

/* What is left to paint, or to clean, in one cell. */
typedef struct ink_patch {
    ink_surface surface;
    ink_vec3 position; /* a point of it */
    ink_vec3 normal;
    double area;
    double distance;
} ink_patch;

INK_API void ink_scope_init(ink_scope *scope, size_t size);

/* Gives the layer full strength and takes its rivals away, on the surfaces and slopes that filters
 * allow. `style` may be INK_NONE. */
INK_API ink_status ink_fill(ink_world *world, const ink_scope *scope, int32_t layer, int32_t style,
                            ink_error *error);

/* Subtracts `amount`, to the nearest 1/255, from a layer or from INK_ALL_LAYERS. */
INK_API ink_status ink_fade(ink_world *world, const ink_scope *scope, int32_t layer, float amount,
                            ink_error *error);

/* Turns one layer's paint into another's, with that layer's default style, on the surfaces that
 * show both. */
INK_API ink_status ink_convert(ink_world *world, const ink_scope *scope, int32_t from_layer,
                               int32_t to_layer, ink_error *error);

/* Takes the paint of every layer away. Bans and harvests stay. */
INK_API ink_status ink_clear(ink_world *world, const ink_scope *scope, ink_error *error);

/* Always current. It measures only what changed since the last update, unless the scope has a box,
 * or has slopes together with surfaces or a tag: then it sums the painted cells within. */
INK_API ink_status ink_coverage_get(const ink_world *world, const ink_scope *scope,
                                    ink_coverage *coverage, size_t size, ink_error *error);

/* Finds the patches that `layer` does not own, or that nobody owns if it is INK_NONE: the
 * `capacity` nearest to `position`, nearest first. It leaves out the surfaces and slopes on which
 * filters refuse that layer, or every layer. */
INK_API ink_status ink_patches_find(const ink_world *world, const ink_scope *scope, int32_t layer,
                                    const ink_vec3 *position, ink_patch *patches, uint32_t capacity,
                                    size_t stride, uint32_t *count, ink_error *error);

/* The same for the patches that `layer` does own, or that any does for INK_ALL_LAYERS, on any slope
 * of the scope. */
INK_API ink_status ink_patches_find_owned(const ink_world *world, const ink_scope *scope,
                                          int32_t layer, const ink_vec3 *position,
                                          ink_patch *patches, uint32_t capacity, size_t stride,
                                          uint32_t *count, ink_error *error);

#endif
