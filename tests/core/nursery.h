/* Worlds with one layer that grows, and ways to look at what it grew. */
#ifndef TESTS_CORE_NURSERY_H
#define TESTS_CORE_NURSERY_H

#include "fixture.h"

enum { MOSS = STAIN + 1 };

/* The usual layers, and "moss" with one style of these tiers. It has no surface. */
ink_world *make_nursery(const ink_tier_desc *tiers, uint32_t tier_count);

/* The same with a floor of 10 x 10 m. */
ink_world *make_nursery_floor(const ink_tier_desc *tiers, uint32_t tier_count);

void water_at(ink_world *world, ink_vec3 position, float intensity, double radius);

/* Gives all surfaces this much moss, whatever they had. */
void soak(ink_world *world, float intensity);

/* Of one mesh, or of all if it is NULL, after a complete update. */
size_t count_grown(ink_world *world, const char *mesh);

double distance_between(ink_vec3 a, ink_vec3 b);
double least_gap(instance_list list);

/* Every instance of the first list is in the second, unchanged. */
void assert_all_kept(instance_list before, instance_list after);

/* Updates completely, and counts the events by type. `last` gets the latest of each. */
enum { EVENT_TYPES = INK_EVENT_RESET + 1 };
typedef struct event_tally {
    size_t counts[EVENT_TYPES];
    ink_event last[EVENT_TYPES];
} event_tally;
event_tally tally_events(ink_world *world);

#endif
