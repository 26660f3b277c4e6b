// Two teams shoot at the yard while a crate slides through it, and plants grow from their paint.
#ifndef EXAMPLE_HOST_MATCH_H
#define EXAMPLE_HOST_MATCH_H

#include "foliage.h"
#include "level.h"

class Match {
  public:
    static constexpr int TEAMS = 2;

    const Engine engine;
    Foliage foliage;
    ink_surface crate = 0;

    explicit Match(const Engine &host) : engine(host), owned(host) {
        add_team("orange", "grass", "flower");
        add_team("violet", "moss", "crystal");
        uint64_t key = 1;
        for (const Box &box : YARD) {
            add_box(world(), engine, box, key++, 0);
        }
        crate = add_box(world(), engine, CRATE, key, INK_SURFACE_MOVABLE);
    }

    ink_world *world() const {
        return owned.world;
    }

    // The crate moves, and each team fires once.
    void play() {
        const ink_vec3 shift = engine.position({0.9, 0, 2 * sin(0.02 * turns++)});
        const ink_transform moved = {{{1, 0, 0, shift.x}, {0, 1, 0, shift.y}, {0, 0, 1, shift.z}}};
        checked(ink_surfaces_move, world(), &crate, &moved, 1);
        for (int team = 0; team < TEAMS; team++) {
            const ink_hit hit = aim(team);
            checked(ink_paint, world(), &hit, nullptr, 0);
        }
    }

    // Positions and radii are in the engine's units.
    ink_hit aim(int team) {
        ink_hit hit;
        ink_hit_init(&hit, sizeof hit);
        hit.kind = INK_HIT_RAY;
        hit.layer = ink_team_layer(world(), team);
        hit.position = engine.position({roll(-7, 7), roll(1.3, 2.2), roll(-7, 7)});
        hit.direction = engine.direction({roll(-1, 1), roll(-0.9, -0.2), roll(-1, 1)});
        hit.radius = engine.length(roll(0.4, 1.2));
        // With no seed, a rough edge would come from the coordinates, which differ by engine.
        hit.seed = static_cast<uint32_t>(roll(1, 1e9));
        return hit;
    }

    // Does up to `budget` units of work, or all of it for 0, and brings the components up to date.
    void present(uint32_t budget) {
        checked(ink_world_update, world(), budget, nullptr);
        foliage.follow(world());
    }

  private:
    struct OwnedWorld {
        ink_world *world = nullptr;

        explicit OwnedWorld(const Engine &host) {
            ink_world_desc desc;
            ink_world_desc_init(&desc, sizeof desc);
            desc.units_per_meter = host.units_per_meter;
            desc.up_axis = host.up_axis;
            desc.handedness = host.handedness;
            desc.winding = host.winding;
            checked(ink_world_create, &desc, &world);
        }
        OwnedWorld(const OwnedWorld &) = delete;
        OwnedWorld &operator=(const OwnedWorld &) = delete;
        ~OwnedWorld() {
            ink_world_destroy(world);
        }
    };

    OwnedWorld owned;
    uint64_t dice = 1;
    int turns = 0;

    // Settings are in metres in every engine.
    void add_team(const char *name, const char *common_mesh, const char *rare_mesh) const {
        ink_tier_mesh meshes[2];
        for (ink_tier_mesh &mesh : meshes) {
            ink_tier_mesh_init(&mesh, sizeof mesh);
            mesh.scale[0] = 0.6F;
        }
        meshes[0].mesh = common_mesh;
        meshes[0].weight = 5;
        meshes[1].mesh = rare_mesh;
        meshes[1].sink = 0.1F;
        ink_tier_desc tier;
        ink_tier_desc_init(&tier, sizeof tier);
        tier.min_intensity = 0.5F;
        tier.density = 40;
        tier.max_slope = 45;
        tier.meshes = meshes;
        tier.mesh_count = 2;
        ink_style_desc style;
        ink_style_desc_init(&style, sizeof style);
        style.name = "garden";
        style.tiers = &tier;
        style.tier_count = 1;
        ink_brush brush;
        ink_brush_init(&brush, sizeof brush);
        brush.roughness = 0.5F;
        ink_layer_desc layer;
        ink_layer_desc_init(&layer, sizeof layer);
        layer.name = name;
        layer.brush = &brush;
        layer.styles = &style;
        layer.style_count = 1;
        layer.default_style = style.name;
        checked(ink_layer_add, world(), &layer, nullptr);
    }

    double roll(double least, double most) {
        dice = dice * 6364136223846793005U + 1442695040888963407U;
        return least + (most - least) * ldexp(static_cast<double>(dice >> 11), -53);
    }
};

#endif
