/* Fuzzes what a client receives. The input's size picks which of a server's messages it changes. */
#include "specimen.h"

/* Edits, chunks of regions, and an audit. */
static channel overhear(void) {
    lobby *match = open_lobby(specimen_world(), NULL);
    player *who = join(match, specimen_world(), NULL, NULL);
    paint(match->world, MATCH_GARDEN, V(3, 0, 3), UP, 0.5);
    ink_client_sync(who->client);
    clients_speak(match);
    server_works(match);
    specimen_edit(match->world);
    server_works(match);
    server_works(match);
    const channel heard = who->down;
    who->down = (channel){0};
    close_lobby(match);
    return heard;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static channel heard;
    heard = heard.letters ? heard : overhear();
    const size_t which = size % heard.count;
    ink_world *world = specimen_world();
    ink_client *client = NULL;
    assert_ok(ink_client_create(world, NULL, &client, NULL));
    paint(world, 0, ORIGIN, UP, 0.2);
    for (size_t index = 0; index < which; index++) {
        assert_ok(ink_client_receive(client, &heard.letters[index].bytes, NULL));
    }
    const uint64_t hash = ink_world_hash(world);
    const ink_bytes bytes = graft(heard.letters[which].bytes, 3, 4, data, size);
    seal_message((uint8_t *)bytes.data, bytes.size);
    if (ink_client_receive(client, &bytes, NULL) == INK_ERROR_FORMAT) {
        require(ink_world_hash(world) == hash);
    } else {
        require_sound(world);
    }
    free_bytes(bytes);
    ink_client_destroy(client);
    ink_world_destroy(world);
    return 0;
}
