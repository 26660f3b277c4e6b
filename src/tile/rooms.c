/* Finds the room that a point is in, and judges it by a layer's rules. */
#include "inkfield/room.h"
#include "tile/land.h"

typedef struct placing {
    ink_vector point;
    const ink_outline_entry *room; /* NULL in wall */
    double edge;                   /* how far the edge is */
} placing;

static bool try_room(void *context, const ink_outline_entry *room) {
    placing *place = context;
    const double distance = ink_outline_distance(room, place->point);
    const ink_outline_entry *best = place->room;
    if (distance > 0) {
        place->edge = best ? place->edge : ink_min(place->edge, distance);
    } else if (!best || (room->type != best->type   ? room->type < best->type
                         : -distance != place->edge ? -distance > place->edge
                                                    : room->key < best->key)) {
        place->room = room;
        place->edge = -distance;
    }
    return true;
}

static bool is_within(double meters, const float range[2]) {
    return meters >= range[0] && meters <= range[1];
}

bool ink_rooms_admit(const ink_outlines *rooms, const ink_tile_layer *layer, double units_per_meter,
                     ink_vector point) {
    const ink_tile_layer_desc *desc = &layer->desc;
    placing place = {point, NULL, INFINITY};
    const ink_bounds near = ink_bounds_grow(ink_bounds_at(point), layer->edge_reach);
    (void)ink_outlines_visit(rooms, &near, try_room, &place);
    const bool any_tag = layer->room_tags.count == 0;
    if (!place.room) {
        /* An edge that is out of reach is past the greatest distance, or else only past the least.
         */
        const bool unlimited = layer->edge_reach < desc->edge_distance[1] * units_per_meter;
        return (desc->rooms ? desc->rooms >> INK_ROOM_WALL & 1 : any_tag) &&
               (place.edge > layer->edge_reach
                    ? unlimited
                    : is_within(place.edge / units_per_meter, desc->edge_distance));
    }
    return (!desc->rooms || (desc->rooms >> place.room->type & 1)) &&
           (any_tag || ink_tags_have_any(&place.room->tags, &layer->room_tags)) &&
           is_within(ink_outline_center_distance(place.room, point) / units_per_meter,
                     desc->center_distance) &&
           is_within(place.edge / units_per_meter, desc->edge_distance);
}
