/* Short ways to describe what grows. Like the match, it uses no test library. */
#ifndef TESTS_CORE_PLANTS_H
#define TESTS_CORE_PLANTS_H

#include <inkfield/inkfield.h>

ink_tier_mesh plain_mesh(const char *name, float weight);
ink_tier_desc plain_tier(float min_intensity, float density, const ink_tier_mesh *meshes,
                         uint32_t mesh_count);
ink_style_desc plain_style(const char *name, const ink_tier_desc *tiers, uint32_t tier_count);
ink_node_desc plain_node(int32_t type);
ink_graph_desc plain_graph(const ink_node_desc *nodes, uint32_t node_count);

/* An `add` layer whose default style is its first. */
ink_layer_desc styled_layer(const char *name, const ink_style_desc *styles, uint32_t style_count);

/* Adds the layer "garden". Its styles are a meadow, crystals, and a thicket that has a little of
 * everything: spacing, a graph, instant instances, decals, effects and cell events. */
enum { MEADOW, CRYSTALS, THICKET };
ink_status add_garden_layer(ink_world *world);

#endif
