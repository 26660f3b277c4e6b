/* Surfaces are the meshes and heightfields that take paint, and that rays can meet. */
#ifndef INKFIELD_SURFACE_H
#define INKFIELD_SURFACE_H

#include "base.h"

enum {
    INK_SURFACE_TWO_SIDED = 1,
    INK_SURFACE_NOT_SCORING = 2,
    INK_SURFACE_OWN_CANVAS = 4, /* for finer paint on one mesh than the world's */
    INK_SURFACE_MOVABLE = 8,    /* see movable.h. It has its own canvas too */
    INK_SURFACE_SCATTER = 16,   /* instances and decals grow on it although it is movable */

    /* ink_sample_underfoot and listeners look through it, as they should through a character's own
     * shoes. A skin always has this flag. */
    INK_SURFACE_NOT_UNDERFOOT = 32,

    /* If its key has paint that was made with another `voxel_size` or `scale`, it takes those, and
     * is not refused. Paint that its mesh still cannot show is freed, with a warning in the log. */
    INK_SURFACE_MATCH_PAINT = 64
};

/* Classes 2 to 31 are the host's to define. INK_NONE picks one of these by the geometry. */
enum { INK_CLASS_MESH = 0, INK_CLASS_HEIGHTFIELD = 1 };

enum { INK_FLOAT32 = 0, INK_FLOAT64 = 1, INK_UINT16 = 2, INK_UINT32 = 3 };

/* Triangles with no area, and repeats of a triangle, are accepted and take no paint. */
typedef struct ink_mesh {
    uint32_t size;
    int32_t position_format; /* INK_FLOAT32 (the default) or INK_FLOAT64 */
    const void *positions;
    uint32_t position_stride; /* bytes, or 0 if packed */
    uint32_t vertex_count;
    const void *indices;  /* NULL if every three vertices are a triangle */
    int32_t index_format; /* INK_UINT32 (the default) or INK_UINT16 */
    uint32_t triangle_count;
} ink_mesh;

/* Columns run along the first axis that is not up and rows along the second: X and Z, if Y is up.
 * Each square is split along the diagonal from (column + 1, row) to (column, row + 1). */
typedef struct ink_heightfield {
    uint32_t size;
    int32_t format; /* INK_FLOAT32 (the default) or INK_UINT16 */
    const void *samples;
    uint32_t columns;
    uint32_t rows;
    double spacing;      /* between samples */
    double height_scale; /* the height of a sample of 1 */
} ink_heightfield;

struct ink_skin;

typedef struct ink_surface_desc {
    uint32_t size;
    uint32_t flags;
    const ink_mesh *mesh; /* one of these two */
    const ink_heightfield *heightfield;
    ink_vec3 origin; /* added to every position; a heightfield's first sample stands here */
    uint64_t key;    /* the same on every machine and every load; 0 derives it from the geometry */
    ink_names tags;  /* dotted: asking for "Floor" finds "Floor.Stone". ASCII case is ignored */
    int32_t surface_class;
    uint32_t layers; /* a bit for each that it accepts; all by default */

    /* For a surface with its own canvas. Those with equal meshes share one copy. */
    double voxel_size; /* the most, in metres; by default 0, for about 1/64 of its longest side */

    /* For a movable */
    const struct ink_skin *skin; /* or NULL */
    float max_radius; /* of a mark, in its bounding radii; 0.7 by default, or 0 for no limit */
    double scale;     /* at which it is usually drawn, and stands until it is moved; 1 by default */
    uint64_t group;   /* of your choosing, or 0: the parts of a group take hits as one object */
} ink_surface_desc;

typedef struct ink_surface_info {
    uint64_t key;
    uint64_t triangles; /* as given */
    double area;        /* of one side; a movable's is at its present scale */
    ink_box bounds;     /* where it is now. A posed skin's may be loose */
    uint32_t flags;
    int32_t surface_class;
    uint32_t layer_mask;   /* the layers that show on it: pass this to the shader */
    int32_t sample_format; /* these three are a heightfield's, and 0 for a mesh */
    uint32_t columns;
    uint32_t rows;
    double voxel_size; /* of its canvas, in metres */
    uint64_t group;
} ink_surface_info;

enum { INK_RAY_BACK_FACES = 1 }; /* stop at the back of one-sided triangles too */

typedef struct ink_ray {
    uint32_t size;
    uint32_t flags;
    ink_vec3 origin;
    ink_vec3 direction;  /* of any length */
    double max_distance; /* no limit by default */
} ink_ray;

/* A point on a surface. All zero if none was found. */
typedef struct ink_contact {
    ink_surface surface;
    ink_vec3 position;
    ink_vec3 normal; /* the triangle's, on the side that was met */
    double distance;
    uint32_t triangle;
    uint32_t back_face; /* nonzero if that side takes no paint */
} ink_contact;

INK_API void ink_mesh_init(ink_mesh *mesh, size_t size);
INK_API void ink_heightfield_init(ink_heightfield *heightfield, size_t size);
INK_API void ink_surface_desc_init(ink_surface_desc *desc, size_t size);
INK_API void ink_ray_init(ink_ray *ray, size_t size);

/* `surface` may be NULL. Paint that was left where the surface stands shows on it at once. If paint
 * waits in its own canvas that was made with another voxel size or scale, it fails with
 * INK_ERROR_ARGUMENT. */
INK_API ink_status ink_surface_add(ink_world *world, const ink_surface_desc *desc,
                                   ink_surface *surface, ink_error *error);

/* Frees the geometry and ends the handle, but keeps the paint for when it is added again. */
INK_API ink_status ink_surface_unload(ink_world *world, ink_surface surface, ink_error *error);

/* Destroys it: frees the geometry and the paint that no other surface shares. */
INK_API ink_status ink_surface_remove(ink_world *world, ink_surface surface, ink_error *error);

/* A block of a heightfield. This struct never grows. */
typedef struct ink_heightfield_block {
    uint32_t column, row; /* of its first corner */
    uint32_t columns, rows;
} ink_heightfield_block;

/* These change a heightfield in place, at a cost that follows the block. The first takes samples in
 * the heightfield's format, and the second a byte for each square, which is nonzero for a hole:
 * both row after row. The surface keeps its key and instances elsewhere their ids. Paint belongs to
 * space, and so does not move with the ground. */
INK_API ink_status ink_heightfield_set_samples(ink_world *world, ink_surface surface,
                                               const ink_heightfield_block *block,
                                               const void *samples, ink_error *error);
INK_API ink_status ink_heightfield_set_holes(ink_world *world, ink_surface surface,
                                             const ink_heightfield_block *block,
                                             const uint8_t *holes, ink_error *error);

/* Fails with INK_ERROR_STALE once the surface is unloaded or removed. */
INK_API ink_status ink_surface_get(const ink_world *world, ink_surface surface,
                                   ink_surface_info *info, size_t size, ink_error *error);

/* Nonzero if the surface exists, and has the tag or one below it. */
INK_API int32_t ink_surface_has_tag(const ink_world *world, ink_surface surface, const char *tag);

/* Finds the first front face along each ray. */
INK_API ink_status ink_trace(const ink_world *world, const ink_ray *rays, uint32_t count,
                             ink_contact *contacts, size_t stride, ink_error *error);

/* Finds the nearest point within `max_distance` on a side that faces roughly along `normal`, or
 * on any side if that is NULL. It tries every nearer triangle that faces another way, so with a
 * normal that may find nothing, keep the distance short. */
INK_API ink_status ink_nearest(const ink_world *world, const ink_vec3 *position,
                               const ink_vec3 *normal, double max_distance, ink_contact *contact,
                               size_t size, ink_error *error);

#endif
