/* What a server does with a client's request. */
#ifndef INK_WORLD_REQUEST_H
#define INK_WORLD_REQUEST_H

#include "sync/server.h"

/* Checks it, grants it or not, and answers it. It fails only if memory runs out. */
ink_status ink_request_carry_out(ink_server *server, ink_peer_state *peer, ink_peer handle,
                                 ink_asking *asking, ink_error *error);

#endif
