/* The table of configuration fields. */
#include "base/fields.h"

#include "base/array.h"
#include "inkfield/layer.h"
#include "inkfield/world.h"

#define FIELD(owner, member, kind, least, most, value, text)                                       \
    { #member, text, INK_FIELD_##kind, offsetof(owner, member), least, most, value, NULL }
#define CHOICE(owner, member, names, value, text)                                                  \
    {                                                                                              \
#member, text, INK_FIELD_CHOICE, offsetof(owner, member), 0, (int)INK_COUNT_OF(names) - 2, \
            value, names                                                                           \
    }

static const char *const AXES[] = {"x", "y", "z", NULL};
static const char *const HANDS[] = {"right", "left", NULL};
static const char *const WINDINGS[] = {"counter_clockwise", "clockwise", NULL};
static const char *const BLENDS[] = {"cover", "add", NULL};
static const char *const SHAPES[] = {"sphere", "box", "cone", NULL};
static const char *const CLASSES[] = {"mesh", "heightfield", NULL};
static const char *const BACKENDS[] = {"auto", "flat", "clustered", "gpu", NULL};

static const ink_field WORLD[] = {
    FIELD(ink_world_desc, voxel_size, DOUBLE, 0.01, 16, 0.125,
          "Metres across a voxel. Half the size gives finer paint for four times the memory."),
    FIELD(ink_world_desc, surface_margin, DOUBLE, 0, 16, 0.1,
          "Metres by which a hit or a sample may miss a surface."),
    FIELD(ink_world_desc, seed, UINT32, 0, UINT32_MAX, 0, "Varies where instances stand."),
    FIELD(ink_world_desc, memory_cap, UINT64, 0, 18446744073709551615.0, 0,
          "The most bytes that the world may allocate, or 0 for no cap."),
    FIELD(ink_world_desc, max_events, UINT32, 1, UINT32_MAX, 8192,
          "How many events may lie unpolled before they are dropped."),
    FIELD(ink_world_desc, units_per_meter, DOUBLE, 1e-6, 1e6, 1,
          "The host's unit of length: 100 for centimetres."),
    CHOICE(ink_world_desc, up_axis, AXES, INK_AXIS_Y, "The axis that points up."),
    CHOICE(ink_world_desc, handedness, HANDS, INK_RIGHT_HANDED, "Of the host's axes."),
    CHOICE(ink_world_desc, winding, WINDINGS, INK_COUNTER_CLOCKWISE,
           "How a triangle's corners run, seen from its front."),
};

static const ink_field LAYER[] = {
    FIELD(ink_layer_desc, name, NAME, 0, 0, 0, "Unique among the layers."),
    CHOICE(ink_layer_desc, blend, BLENDS, INK_BLEND_COVER,
           "With cover the newest hit owns the surface. With add, hits accumulate."),
    FIELD(ink_layer_desc, subtract_rate, FLOAT, 0, 1, 0.5,
          "What rivals lose to an add hit, as a share of what the layer gains."),
    FIELD(ink_layer_desc, team, INT32, 0, INT32_MAX, INK_NONE, "The team that paints with it."),
    FIELD(ink_layer_desc, rival_group, INT32, 0, INT32_MAX, 0,
          "A hit lowers only the other layers of its own group."),
    FIELD(ink_layer_desc, default_style, NAME, 0, 0, 0, "The style of hits that name none."),
};

static const ink_field LOOK[] = {
    FIELD(ink_look, color, COLOR, 0, 64, 1, "The paint's colour."),
    FIELD(ink_look, roughness, FLOAT, 0, 1, 0.2, "0 is a mirror, and 1 is matt."),
    FIELD(ink_look, metalness, FLOAT, 0, 1, 0, "1 is bare metal."),
    FIELD(ink_look, emission, FLOAT, 0, 1000, 0, "How much it glows, times its colour."),
    FIELD(ink_look, opacity, FLOAT, 0, 1, 1, "How much of the surface it hides."),
    FIELD(ink_look, rim, FLOAT, 0, 4, 1, "How far a cover layer's edge is raised."),
    FIELD(ink_look, texture, IMAGE, 0, 2047, INK_NONE,
          "An image that multiplies the colour, projected along the three axes."),
    FIELD(ink_look, texture_size, FLOAT, 0.001, 10000, 1, "Metres across one repeat of it."),
};

static const ink_field BRUSH[] = {
    CHOICE(ink_brush, shape, SHAPES, INK_SHAPE_SPHERE, "The volume that a hit paints."),
    FIELD(ink_brush, hardness, FLOAT, 0, 1, INK_HARDNESS_AUTO,
          "The share of the radius at full strength. Unset, it is 1 for cover and 0.5 for add."),
    FIELD(ink_brush, roughness, FLOAT, 0, 1, 0, "0 is a smooth edge, and 1 a wild splash."),
    FIELD(ink_brush, rotation, FLOAT, -1e6, 1e6, 0,
          "Degrees counter-clockwise, for boxes and stamps."),
    FIELD(ink_brush, stamp, IMAGE, 0, INT32_MAX, INK_NONE,
          "An image, two radii wide, that takes the shape's place."),
};

static const ink_field FILTER[] = {
    FIELD(ink_filter, allow_tags, NAMES, 0, 0, 0, "If there are any, a surface needs one of them."),
    FIELD(ink_filter, deny_tags, NAMES, 0, 0, 0, "A surface with one of these takes no paint."),
    FIELD(ink_filter, min_slope, FLOAT, 0, 180, 0, "Hits on flatter ground are refused."),
    FIELD(ink_filter, max_slope, FLOAT, 0, 180, 180,
          "Hits on steeper ground are refused. A wall is 90 degrees, and a ceiling 180."),
    FIELD(ink_filter, teams, BITS, 0, 31, 0, "If there are any, only these teams may paint."),
    {"classes", "If there are any, only surfaces of these classes take paint.", INK_FIELD_BITS,
     offsetof(ink_filter, classes), 0, 31, 0, CLASSES},
};

static const ink_field STYLE[] = {
    FIELD(ink_style_desc, name, NAME, 0, 0, 0, "Unique within its layer."),
    FIELD(ink_style_desc, exit_margin, FLOAT, 0, 1, 0.05,
          "A tier is left this far below its threshold."),
};

static const ink_field TIER[] = {
    FIELD(ink_tier_desc, name, NAME, 0, 0, 0, "Keeps instance ids stable when tiers are added."),
    FIELD(ink_tier_desc, min_intensity, FLOAT, 0, 1, 0.2, "The paint at which a cell reaches it."),
    FIELD(ink_tier_desc, density, FLOAT, 0, 10000, 1,
          "Instances per square metre where the paint is at full strength."),
    CHOICE(ink_tier_desc, backend, BACKENDS, INK_BACKEND_AUTO,
           "How it would best be drawn. This version keeps all instances alike."),
};

static const ink_field TIER_MESH[] = {
    FIELD(ink_tier_mesh, mesh, NAME, 0, 0, 0, "What to draw."),
    FIELD(ink_tier_mesh, weight, FLOAT, 0, 1e9, 1, "Its share among the tier's meshes."),
    FIELD(ink_tier_mesh, scale, RANGE, 1e-4, 1e4, 1, "The least and the most that it is scaled."),
};

#define SECTION(type, fields)                                                                      \
    { #type, sizeof(type), fields, INK_COUNT_OF(fields) }

static const ink_section SECTIONS[] = {
    [INK_SECTION_WORLD] = SECTION(ink_world_desc, WORLD),
    [INK_SECTION_LAYER] = SECTION(ink_layer_desc, LAYER),
    [INK_SECTION_LOOK] = SECTION(ink_look, LOOK),
    [INK_SECTION_BRUSH] = SECTION(ink_brush, BRUSH),
    [INK_SECTION_FILTER] = SECTION(ink_filter, FILTER),
    [INK_SECTION_STYLE] = SECTION(ink_style_desc, STYLE),
    [INK_SECTION_TIER] = SECTION(ink_tier_desc, TIER),
    [INK_SECTION_TIER_MESH] = SECTION(ink_tier_mesh, TIER_MESH),
};

const ink_section *ink_section_get(int32_t section) {
    return section >= 0 && (size_t)section < INK_COUNT_OF(SECTIONS) ? &SECTIONS[section] : NULL;
}

const ink_field *ink_field_get(int32_t section, uint32_t index) {
    const ink_section *found = ink_section_get(section);
    return found && index < found->field_count ? &found->fields[index] : NULL;
}
