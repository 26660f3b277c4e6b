/* Worlds with tile layers, and ways to look at them. */
#ifndef TESTS_CORE_WOODS_H
#define TESTS_CORE_WOODS_H

#include "nursery.h"

/* Pines on hexes of 1.5 m, in a range of 10, with no jitter. */
ink_tile_layer_desc plain_forest(void);

/* The nursery's layers, with moss that grows ferns, and these tile layers. It has no surface. */
ink_world *make_woods(const ink_tile_layer_desc *layers, uint32_t count);

/* The same with a floor of 2 km. */
ink_world *make_flat_woods(const ink_tile_layer_desc *layers, uint32_t count);

void look_from(ink_world *world, uint64_t viewer, ink_vec3 position);
ink_vec3 hex_center(int32_t q, int32_t r);
ink_tile_info tile_info(const ink_world *world, int32_t layer, int32_t q, int32_t r);
ink_tile tile_of(const ink_world *world, const ink_instance *instance);

ink_ban_desc circle_ban(const ink_vec3 *center, double radius);
void show_ghosts(ink_world *world, bool shown);

/* Frees the list. */
void assert_instances_are(ink_world *world, instance_list expected);

#endif
