/* The valley's shape, in metres. It runs along Z, and is the same on every machine. */
#ifndef APP_MEADOW_VALLEY_H
#define APP_MEADOW_VALLEY_H

#include "scene/scene.h"

#define VALLEY_NAME "valley"

/* Its floor lies within this many metres of the origin. */
#define VALLEY_HALF_WIDTH 130.0
#define VALLEY_HALF_LENGTH 225.0

#define VALLEY_EDGE 1.17 /* the remoteness at which its floor ends, under the first trees */

double valley_height(double x, double z);

/* 0 in the middle of the floor, and 1 where the wooded hills begin. */
double valley_remoteness(double x, double z);

/* From -1 to 1 at most, with features of about this size. */
double valley_noise(double x, double z, double wavelength);

ink_status valley_add(scene *stage, ink_error *error);

#endif
