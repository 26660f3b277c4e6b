/* Fuzzes what a server receives. */
#include "specimen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lobby *match = open_lobby(specimen_world(), NULL);
    player *who = join(match, specimen_world(), NULL, NULL);
    match->short_of_memory = true;
    assert_ok(ink_viewer_set(who->world, 1, &ORIGIN, NULL));
    paint(who->world, 0, ORIGIN, UP, 0.2);
    clients_speak(match);
    const ink_bytes bytes = graft(who->up.letters->bytes, 3, 4, data, size);
    seal_message((uint8_t *)bytes.data, bytes.size);
    if (ink_server_receive(match->server, who->peer, &bytes, NULL) == INK_OK) {
        server_works(match);
        clients_listen(match);
        require_sound(match->world);
    } else {
        const ink_peer_status status = peer_status_of(match, who);
        require(status.link == INK_LINK_JOINING && status.requests_waiting == 0);
    }
    free_bytes(bytes);
    close_lobby(match);
    return 0;
}
