/* Makes the valley's heightfield: a rolling floor, wooded hills round it, and peaks behind. */
#include "meadow/valley.h"

#include <math.h>
#include <stdlib.h>

#include <stb_perlin.h>

#include "common/failure.h"

#define SPACING 2.0 /* metres between samples */
#define LOWEST (-16.0)
#define RANGE 256.0
#define OPEN_HALF_LENGTH 190.0
#define OPEN_HALF_WIDTH 86.0
#define BEND 22.0 /* by which the floor winds to either side */
#define BOWL_DEPTH 17.0
#define HILL_HEIGHT 26.0
#define PEAK_HEIGHT 88.0
#define KNOLL_HEIGHT 5.0
#define KNOLL_RADIUS 60.0
#define KNOLL_Z 125.0

enum { SAMPLES_ACROSS = 385 };

static const struct {
    double wavelength, on_floor, on_hills;
} swells[] = {{131, 2, 22}, {53, 3.4, 10}, {23, 0.9, 3.5}, {9, 0.12, 1.2}};

double valley_noise(double x, double z, double wavelength) {
    const float between_lattice_planes = 0.37F;
    return stb_perlin_noise3((float)(x / wavelength), between_lattice_planes + (float)wavelength,
                             (float)(z / wavelength), 0, 0, 0);
}

static double ramp(double from, double to, double value) {
    const double share = fmin(fmax((value - from) / (to - from), 0), 1);
    return share * share * (3 - 2 * share);
}

double valley_remoteness(double x, double z) {
    const double along = z / OPEN_HALF_LENGTH;
    const double middle = BEND * along * (3 - 4 * fmin(along * along, 1));
    const double across = (x - middle) / OPEN_HALF_WIDTH;
    return sqrt(along * along + across * across);
}

/* Sharp ridges, with smaller ones on their flanks: about 1 on a summit. */
static double crags(double x, double z) {
    return 1.15 - 1.6 * fabs(valley_noise(x, z, 170)) - 0.5 * fabs(valley_noise(x, z, 61)) -
           0.17 * fabs(valley_noise(x, z, 21));
}

double valley_height(double x, double z) {
    const double remoteness = valley_remoteness(x, z);
    const double hills = ramp(0.85, 2.3, remoteness);
    const double from_knoll = sqrt(x * x + (z - KNOLL_Z) * (z - KNOLL_Z));
    double height = BOWL_DEPTH * ramp(0.1, 1.4, remoteness) + HILL_HEIGHT * hills +
                    KNOLL_HEIGHT * ramp(KNOLL_RADIUS, 0, from_knoll) +
                    PEAK_HEIGHT * crags(x, z) * ramp(240, 400, sqrt(x * x + z * z));
    for (size_t index = 0; index < sizeof swells / sizeof *swells; index++) {
        height += (swells[index].on_floor + hills * swells[index].on_hills) *
                  valley_noise(x, z, swells[index].wavelength);
    }
    return height;
}

ink_status valley_add(scene *stage, ink_error *error) {
    const double half = SPACING * (SAMPLES_ACROSS - 1) / 2;
    ink_heightmap map = {calloc((size_t)SAMPLES_ACROSS * SAMPLES_ACROSS, sizeof *map.samples),
                         SAMPLES_ACROSS, SAMPLES_ACROSS};
    if (map.samples == NULL) {
        return app_out_of_memory(error);
    }
    for (size_t row = 0; row < SAMPLES_ACROSS; row++) {
        for (size_t column = 0; column < SAMPLES_ACROSS; column++) {
            const double height =
                valley_height(SPACING * (double)column - half, SPACING * (double)row - half);
            map.samples[row * SAMPLES_ACROSS + column] =
                (uint16_t)(UINT16_MAX * (height - LOWEST) / RANGE);
        }
    }
    const scene_object_options options = scene_object_defaults(VALLEY_NAME);
    return scene_add_heightmap(stage, &map, &(ink_vec3){-half, LOWEST, -half}, SPACING, RANGE,
                               &options, error);
}
