/* Flies blobs, paints where they land, and throws up droplets. */
#include "viewer/blobs.h"

#include <cglm/struct/vec3.h>

#define BLOB_SPEED 26.0    /* metres a second */
#define LONGEST_FLIGHT 0.9 /* seconds */
#define SHORTEST_FLIGHT 0.06
#define SPLASH_SECONDS 0.3
#define ARC_GRAVITY 9.0
#define WET_ROUGHNESS 0.22F

enum { DROPLETS = 5 };

void blobs_fire(blob_swarm *swarm, const ink_hit *hit, ink_vec3 muzzle, bool misses) {
    if (swarm->count < MAX_BLOBS) {
        double flight = vec3_distance(muzzle, hit->position) / BLOB_SPEED;
        swarm->blobs[swarm->count++] =
            (ink_blob){.hit = *hit,
                       .start = muzzle,
                       .flight = fmin(fmax(flight, SHORTEST_FLIGHT), LONGEST_FLIGHT),
                       .misses = misses};
    }
}

ink_status blobs_step(blob_swarm *swarm, ink_world *world, double seconds, ink_error *error) {
    ink_hit landing[MAX_BLOBS];
    uint32_t landing_count = 0;
    uint32_t kept = 0;
    for (ink_blob *blob = swarm->blobs; blob < swarm->blobs + swarm->count; blob++) {
        blob->age += seconds;
        if (blob->age >= blob->flight && !blob->landed && !blob->misses) {
            blob->landed = true;
            landing[landing_count++] = blob->hit;
        }
        if (blob->age < blob->flight + (blob->landed ? SPLASH_SECONDS : 0)) {
            swarm->blobs[kept++] = *blob;
        }
    }
    swarm->count = kept;
    return landing_count ? ink_paint_batch(world, landing, landing_count, NULL, 0, NULL, error)
                         : INK_OK;
}

static float blob_radius(const ink_blob *blob) {
    return (float)fmin(0.11 * blob->hit.radius, 0.3);
}

static void show_flight(const ink_blob *blob, ink_color color, prop_list *list) {
    double left = blob->flight - blob->age;
    ink_vec3 path = vec3_between(blob->start, blob->hit.position);
    ink_vec3 center = vec3_raised(vec3_along(blob->start, path, blob->age / blob->flight),
                                  0.5 * ARC_GRAVITY * blob->age * left);
    ink_vec3 heading =
        vec3_unit(vec3_raised(path, 0.5 * ARC_GRAVITY * blob->flight * (left - blob->age)));
    /* It swells as it leaves, so that it does not fill the view of whoever fired it. */
    float radius = blob_radius(blob) * (float)fmin(0.25 + blob->age / 0.15, 1);
    prop_list_add(
        list,
        (render_prop){center, heading, {{radius, radius, 1.9F * radius}}, color, WET_ROUGHNESS});
}

static void show_splash(const ink_blob *blob, ink_color color, prop_list *list) {
    double progress = (blob->age - blob->flight) / SPLASH_SECONDS;
    vec3s normal = to_floats(vec3_unit(blob->hit.normal));
    vec3s side =
        glms_vec3_normalize(glms_vec3_cross(normal, fabsf(normal.y) < 0.9F ? GLMS_YUP : GLMS_XUP));
    float radius = 0.55F * blob_radius(blob) * (float)(1 - progress);
    for (int index = 0; index < DROPLETS; index++) {
        float angle = 2 * GLM_PIf * index / DROPLETS + (float)(1000 * blob->flight);
        ink_vec3 out = to_doubles(glms_vec3_rotate(side, angle, normal));
        ink_vec3 center = vec3_along(blob->hit.position, out, 0.8 * blob->hit.radius * progress);
        center =
            vec3_along(center, to_doubles(normal),
                       (1.2 + 0.5 * (index % 3)) * blob->hit.radius * progress * (1 - progress));
        prop_list_add(
            list,
            (render_prop){center, out, {{radius, radius, 1.4F * radius}}, color, WET_ROUGHNESS});
    }
}

void blobs_show(const blob_swarm *swarm, const ink_world *world, prop_list *list) {
    for (const ink_blob *blob = swarm->blobs; blob < swarm->blobs + swarm->count; blob++) {
        ink_color color = layer_color(world, blob->hit.layer);
        if (blob->landed) {
            show_splash(blob, color, list);
        } else {
            show_flight(blob, color, list);
        }
    }
}
