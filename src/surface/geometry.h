/* The triangles of one surface, from a mesh or a heightfield, in grid space. */
#ifndef INK_SURFACE_GEOMETRY_H
#define INK_SURFACE_GEOMETRY_H

#include "inkfield/surface.h"
#include "inkfield/world.h"
#include "surface/triangle.h"

typedef struct ink_terrain {
    void *samples;  /* NULL for a mesh */
    uint8_t *holes; /* a bit for each square; or NULL */
    int32_t format;
    uint32_t columns, rows;
    int axes[3]; /* of columns, rows and height */
    bool flipped;
    ink_vector origin;
    double spacing;
    double height_scale;
} ink_terrain;

typedef struct ink_geometry {
    INK_ARRAY(ink_vector) vertices;
    INK_ARRAY(uint32_t) indices;
    INK_ARRAY(uint8_t) facings; /* by triangle: see ink_likely_facings */
    ink_terrain terrain;
    ink_bvh bvh; /* over a mesh's triangles that take paint, or over a terrain's tiles */
    ink_bounds bounds;
    uint64_t triangle_count;
    uint64_t hash;
} ink_geometry;

/* Returns false to stop the search, which then returns false too. */
typedef bool (*ink_triangle_visitor)(void *context, const ink_triangle *triangle, uint32_t number);

/* A host's mesh can be read once its layout is checked. `place` counts three to a triangle. */
ink_status ink_mesh_check_layout(const ink_mesh *mesh, ink_error *error);
ink_vector ink_mesh_position(const ink_mesh *mesh, uint32_t vertex);
uint32_t ink_mesh_index(const ink_mesh *mesh, size_t place);
ink_status ink_mesh_check_index(const ink_mesh *mesh, size_t place, ink_error *error);

/* These check their input, and leave nothing to free if they fail. */
ink_status ink_geometry_from_mesh(ink_geometry *geometry, ink_memory *memory,
                                  const ink_space *space, const ink_mesh *mesh, ink_vec3 origin,
                                  ink_error *error);
ink_status ink_geometry_from_heightfield(ink_geometry *geometry, ink_memory *memory,
                                         const ink_space *space, const ink_heightfield *heightfield,
                                         ink_vec3 origin, ink_error *error);
void ink_geometry_free(ink_geometry *geometry, ink_memory *memory);

/* Visits the triangles whose boxes overlap the bounds. */
bool ink_geometry_visit(const ink_geometry *geometry, const ink_bounds *bounds,
                        ink_triangle_visitor visitor, void *context);

/* The same, but it may leave out those whose dominant facing has no bit in `facings`. */
bool ink_geometry_visit_toward(const ink_geometry *geometry, const ink_bounds *bounds,
                               uint32_t facings, ink_triangle_visitor visitor, void *context);

/* Visits the triangles that the line may meet. The visitor may shorten it. */
void ink_geometry_visit_line(const ink_geometry *geometry, const ink_line *line,
                             ink_triangle_visitor visitor, void *context);

/* Visits the triangles that may be in the ball, nearer ones sooner. The visitor may shrink it. */
void ink_geometry_visit_ball(const ink_geometry *geometry, const ink_ball *ball,
                             ink_triangle_visitor visitor, void *context);

/* A bit for each facing that could prove dominant once a triangle's cross is made a unit. */
static inline uint32_t ink_likely_facings(ink_vector cross) {
    const double least = 0.999 * ink_largest_part(cross);
    uint32_t facings = 0;
    for (int axis = 0; axis < 3; axis++) {
        facings |= (uint32_t)(cross.at[axis] >= least) << (2 * axis);
        facings |= (uint32_t)(-cross.at[axis] >= least) << (2 * axis + 1);
    }
    return facings;
}

/* Vertices snap to 1/65536 of a voxel, so that differences between them are exact. */
static inline double ink_snap(double coordinate) {
    return (double)ink_round(coordinate * 65536) / 65536;
}

static inline ink_triangle ink_mesh_triangle(const ink_geometry *geometry, uint32_t number) {
    const uint32_t *indices = geometry->indices.items + 3 * (size_t)number;
    const ink_vector *vertices = geometry->vertices.items;
    return (ink_triangle){{vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]}};
}

static inline size_t ink_terrain_sample_size(const ink_terrain *terrain) {
    return terrain->format == INK_UINT16 ? sizeof(uint16_t) : sizeof(float);
}

/* Of one of its own samples, or of others in its format. */
static inline double ink_terrain_height(const ink_terrain *terrain, const void *samples,
                                        size_t place) {
    const double sample = terrain->format == INK_UINT16 ? (double)((const uint16_t *)samples)[place]
                                                        : (double)((const float *)samples)[place];
    return terrain->origin.at[terrain->axes[2]] + sample * terrain->height_scale;
}

static inline bool ink_terrain_has_hole(const ink_terrain *terrain, size_t square) {
    return terrain->holes && (terrain->holes[square / 8] >> square % 8 & 1);
}

static inline size_t ink_terrain_hole_bytes(const ink_terrain *terrain) {
    return (size_t)terrain->columns * terrain->rows / 8 + 1;
}

/* After the samples within a column have changed. The bounds only ever grow. */
void ink_terrain_refit(ink_geometry *geometry, const ink_bounds *column);

size_t ink_terrain_bytes(const ink_terrain *terrain);
bool ink_terrain_visit(const ink_terrain *terrain, uint32_t tile, const ink_bounds *bounds,
                       ink_triangle_visitor visitor, void *context);
void ink_terrain_visit_line(const ink_terrain *terrain, uint32_t tile, const ink_line *line,
                            ink_triangle_visitor visitor, void *context);

#endif
