// An engine's units and axes, and how a glTF scene looks in them. A real host converts nothing: it
// describes its space once, and passes its own numbers.
#ifndef EXAMPLE_HOST_ENGINE_H
#define EXAMPLE_HOST_ENGINE_H

#include <inkfield/inkfield.h>

struct Engine {
    const char *name;
    double units_per_meter;
    int32_t up_axis;
    int32_t handedness;
    int32_t winding;
    ink_vec3 axes[3]; // its X, Y and Z, in glTF's

    ink_vec3 direction(ink_vec3 gltf) const {
        const auto along = [&](ink_vec3 axis) {
            return axis.x * gltf.x + axis.y * gltf.y + axis.z * gltf.z;
        };
        return {along(axes[0]), along(axes[1]), along(axes[2])};
    }

    ink_vec3 position(ink_vec3 gltf) const {
        return direction({length(gltf.x), length(gltf.y), length(gltf.z)});
    }

    double length(double meters) const {
        return meters * units_per_meter;
    }
};

// In each, a model keeps its forward, its right and its up.
inline constexpr Engine GLTF = {.name = "glTF",
                                .units_per_meter = 1,
                                .up_axis = INK_AXIS_Y,
                                .handedness = INK_RIGHT_HANDED,
                                .winding = INK_COUNTER_CLOCKWISE,
                                .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

inline constexpr Engine UNREAL = {.name = "Unreal",
                                  .units_per_meter = 100,
                                  .up_axis = INK_AXIS_Z,
                                  .handedness = INK_LEFT_HANDED,
                                  .winding = INK_COUNTER_CLOCKWISE,
                                  .axes = {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}};

inline constexpr Engine UNITY = {.name = "Unity",
                                 .units_per_meter = 1,
                                 .up_axis = INK_AXIS_Y,
                                 .handedness = INK_LEFT_HANDED,
                                 .winding = INK_CLOCKWISE,
                                 .axes = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

#endif
