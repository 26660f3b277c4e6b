/* The other players of a match on the network. */
#ifndef APP_VIEWER_PARTY_H
#define APP_VIEWER_PARTY_H

#include "bots/bots.h"
#include "net/net.h"
#include "render/props.h"
#include "viewer/options.h"

typedef struct party_member {
    bool present;
    net_player shown; /* it glides to where it was last said to be */
    double stride;    /* radians */
} party_member;

/* Start from zero. */
typedef struct game_party {
    uint64_t revision;                     /* of the last report that it has read */
    party_member members[NET_MAX_PLAYERS]; /* by id */
} game_party;

struct game_state;

/* Hosts or joins, if the options say so, and gives this player's id. */
ink_status party_gather(scene *stage, const play_options *options, uint32_t *id, ink_error *error);

/* Turns the host's starting place into a guest's: in front of it and facing it, if there is room.
 */
void party_place(const scene *stage, bot_pose *pose);

/* Steps the network, if there is one. A guest who loses the server is told, and plays on alone. */
void party_step(struct game_state *game, double seconds);

void party_show(const struct game_state *game, prop_list *list);

/* Keeps the network going for this long, if there is one. */
void party_idle(scene *stage, double seconds);

#endif
