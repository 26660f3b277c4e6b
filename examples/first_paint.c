/* Paints a floor, and asks whose paint is underfoot. */
#include <inkfield/inkfield.h>
#include <stdio.h>

int main(void) {
    ink_world *world = NULL;
    ink_error error;

    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = "blue";

    const float corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    ink_surface_desc floor;
    ink_surface_desc_init(&floor, sizeof floor);
    floor.mesh = &mesh;

    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    hit.normal.y = 1;
    hit.radius = 1;

    const ink_vec3 feet = {0.5, 0, 0};
    ink_hit_result result;
    ink_sample ground;
    const int failed = ink_world_create(NULL, &world, &error) ||
                       ink_layer_add(world, &layer, &hit.layer, &error) ||
                       ink_surface_add(world, &floor, NULL, &error) ||
                       ink_paint(world, &hit, &result, sizeof result, &error) ||
                       ink_sample_underfoot(world, &feet, 1, 0.2, &ground, sizeof ground, &error);
    if (failed) {
        puts(error.message);
    } else {
        printf("Painted %.0f square metres, and standing in %s.\n", result.gained[hit.layer],
               ink_layer_name(world, ground.owner));
    }
    ink_world_destroy(world);
    return failed;
}
