/* The camera's axes, and distances to boxes. */
#include "render/camera.h"

void camera_face(render_camera *camera, ink_vec3 direction) {
    double level = hypot(direction.x, direction.z);
    camera->yaw = level > 0 ? atan2(direction.x, -direction.z) : 0;
    camera->pitch = atan2(direction.y, level);
}

ink_vec3 camera_forward(const render_camera *camera) {
    double level = cos(camera->pitch);
    return (ink_vec3){sin(camera->yaw) * level, sin(camera->pitch), -cos(camera->yaw) * level};
}

ink_vec3 camera_right(const render_camera *camera) {
    return (ink_vec3){cos(camera->yaw), 0, sin(camera->yaw)};
}

ink_vec3 camera_up(const render_camera *camera) {
    return vec3_cross(camera_right(camera), camera_forward(camera));
}

double box_distance(const ink_box *box, ink_vec3 point) {
    ink_vec3 nearest = {fmin(fmax(point.x, box->min.x), box->max.x),
                        fmin(fmax(point.y, box->min.y), box->max.y),
                        fmin(fmax(point.z, box->min.z), box->max.z)};
    return vec3_distance(point, nearest);
}

double box_farthest_distance(const ink_box *box, ink_vec3 point) {
    return vec3_length((ink_vec3){fmax(point.x - box->min.x, box->max.x - point.x),
                                  fmax(point.y - box->min.y, box->max.y - point.y),
                                  fmax(point.z - box->min.z, box->max.z - point.z)});
}

ink_box box_widened(ink_box box, double margin) {
    const ink_vec3 diagonal = {1, 1, 1};
    return (ink_box){vec3_along(box.min, diagonal, -margin), vec3_along(box.max, diagonal, margin)};
}

ink_box box_including(ink_box box, ink_vec3 point) {
    return (ink_box){
        {fmin(box.min.x, point.x), fmin(box.min.y, point.y), fmin(box.min.z, point.z)},
        {fmax(box.max.x, point.x), fmax(box.max.y, point.y), fmax(box.max.z, point.z)}};
}
