// A yard of boxes, laid out in glTF's metres and handed to Inkfield as an engine would hold it.
#ifndef EXAMPLE_HOST_LEVEL_H
#define EXAMPLE_HOST_LEVEL_H

#include "checked.h"
#include "engine.h"

#include <math.h>
#include <utility>

struct Box {
    ink_vec3 center;
    ink_vec3 half;
    double yaw = 0; // both in radians
    double pitch = 0;

    // Each of the three runs from -1 to 1.
    ink_vec3 point(double x, double y, double z) const {
        const double raised = y * half.y * cos(pitch) - z * half.z * sin(pitch);
        const double ahead = y * half.y * sin(pitch) + z * half.z * cos(pitch);
        return {center.x + x * half.x * cos(yaw) + ahead * sin(yaw), center.y + raised,
                center.z - x * half.x * sin(yaw) + ahead * cos(yaw)};
    }
};

inline constexpr Box YARD[] = {
    {{0.4, -0.5, -0.3}, {9, 0.5, 8}},             // the floor
    {{-2.3, 1.2, 1}, {0.02, 1.2, 4}},             // a thin wall
    {{3.1, 1, -3.4}, {2.5, 1, 0.1}, 0.65},        // a turned one
    {{4.2, 0.6, 3.3}, {1.2, 0.05, 2}, -0.3, 0.4}, // a ramp
    {{-5.6, 0.1, -4}, {1, 0.1, 1.5}},             // three stairs
    {{-5.6, 0.3, -4.3}, {1, 0.1, 1.2}},
    {{-5.6, 0.5, -4.6}, {1, 0.1, 0.9}},
};
inline constexpr Box CRATE = {{0, 0.6, 0}, {0.7, 0.6, 0.5}};

// `key` must be the same on every machine and at every load.
inline ink_surface add_box(ink_world *world, const Engine &engine, const Box &box, uint64_t key,
                           uint32_t flags) {
    float positions[8][3];
    for (int corner = 0; corner < 8; corner++) {
        const ink_vec3 at = engine.position(
            box.point(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
        positions[corner][0] = static_cast<float>(at.x);
        positions[corner][1] = static_cast<float>(at.y);
        positions[corner][2] = static_cast<float>(at.z);
    }
    uint32_t triangles[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                                 {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    if (engine.winding == INK_CLOCKWISE) {
        for (auto &triangle : triangles) {
            std::swap(triangle[1], triangle[2]);
        }
    }
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.positions = positions;
    mesh.vertex_count = 8;
    mesh.indices = triangles;
    mesh.triangle_count = 12;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.key = key;
    desc.flags = flags;
    ink_surface surface = 0;
    checked(ink_surface_add, world, &desc, &surface);
    return surface;
}

#endif
