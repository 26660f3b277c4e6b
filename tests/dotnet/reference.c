/* Plays splats in plain C on the world that Scene.cs builds, for C# to compare itself with.
 * Reads lines of "layer x z radius seed". Prints the hash, the number of instances, and the sum of
 * their ids. */
#include <inkfield/inkfield.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static ink_error error;

static void check(ink_status status) {
    if (status != INK_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void add_ink(ink_world *world) {
    ink_brush brush;
    ink_brush_init(&brush, sizeof brush);
    brush.roughness = 0.5F;
    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = "ink";
    layer.brush = &brush;
    check(ink_layer_add(world, &layer, NULL, &error));
}

static void add_grass(ink_world *world) {
    ink_tier_mesh mesh;
    ink_tier_mesh_init(&mesh, sizeof mesh);
    mesh.mesh = "blade";
    ink_tier_desc tier;
    ink_tier_desc_init(&tier, sizeof tier);
    tier.min_intensity = 0.2F;
    tier.density = 10;
    tier.meshes = &mesh;
    tier.mesh_count = 1;
    ink_style_desc style;
    ink_style_desc_init(&style, sizeof style);
    style.name = "meadow";
    style.tiers = &tier;
    style.tier_count = 1;
    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = "grass";
    layer.blend = INK_BLEND_ADD;
    layer.styles = &style;
    layer.style_count = 1;
    layer.default_style = "meadow";
    check(ink_layer_add(world, &layer, NULL, &error));
}

static void add_floor(ink_world *world) {
    const float corners[] = {-10, 0, -10, -10, 0, 10, 10, 0, 10, 10, 0, -10};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.vertex_count = 4;
    mesh.indices = indices;
    mesh.triangle_count = 2;
    ink_surface_desc floor;
    ink_surface_desc_init(&floor, sizeof floor);
    floor.mesh = &mesh;
    check(ink_surface_add(world, &floor, NULL, &error));
}

static void paint_line(ink_world *world, char *line) {
    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    hit.layer = (int32_t)strtol(line, &line, 10);
    hit.position.x = strtod(line, &line);
    hit.position.z = strtod(line, &line);
    hit.radius = strtod(line, &line);
    hit.seed = (uint32_t)strtoul(line, &line, 10);
    hit.normal.y = 1;
    check(ink_paint(world, &hit, NULL, 0, &error));
}

int main(void) {
    ink_world *world = NULL;
    check(ink_world_create(NULL, &world, &error));
    add_ink(world);
    add_grass(world);
    add_floor(world);
    char line[256];
    while (fgets(line, sizeof line, stdin) != NULL) {
        paint_line(world, line);
    }
    check(ink_world_update(world, 0, NULL, &error));

    const uint64_t count = ink_instances_get(world, NULL, 0, sizeof(ink_instance));
    ink_instance *instances = calloc(count + 1, sizeof *instances);
    if (instances == NULL) {
        return EXIT_FAILURE;
    }
    ink_instances_get(world, instances, count, sizeof *instances);
    uint64_t sum = 0;
    for (uint64_t index = 0; index < count; index++) {
        sum += instances[index].id.high ^ instances[index].id.low;
    }
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", ink_world_hash(world), count, sum);
    free(instances);
    ink_world_destroy(world);
    return EXIT_SUCCESS;
}
