/* Clients only ask, and the server checks what they ask for. */
#include "lobby.h"
#include "props.h"
#include "seal.h"
#include "woods.h"

enum { GARDEN = STAIN + 1 };

static int32_t keep_off_the_east(void *user, const ink_request *request) {
    ++*(int *)user;
    return !request->hit || request->hit->position.x < 3;
}

static int32_t answer_to(lobby *match, ink_hit hit) {
    const player *who = match->players;
    fire(who->world, hit);
    run(match, 3);
    assert_twins(match->world, who->world);
    assert_int_equal(status_of(who).predictions, 0);
    return tally_events(who->world).last[INK_EVENT_REFUSED].reason;
}

TEST(the_server_checks_team_radius_permissions_and_its_predicate) {
    int asked = 0;
    ink_server_desc desc = plain_server();
    desc.max_radius = 2;
    desc.predicate = keep_off_the_east;
    desc.predicate_user = &asked;
    ink_peer_desc peer;
    ink_peer_desc_init(&peer, sizeof peer);
    peer.team = BLUE;
    peer.permissions = 0;
    peer.instigator = 9;
    lobby *match = open_lobby(make_yard(), &desc);
    join(match, make_yard(), NULL, &peer);
    const player *other = join(match, make_yard(), NULL, NULL);
    ink_hit erasing = hit_at(BLUE, ORIGIN, UP, 1);
    ink_hit unfitted = erasing;
    erasing.blend = INK_BLEND_ERASE;
    unfitted.flags = INK_HIT_NO_FIT;
    assert_int_equal(answer_to(match, hit_at(RED, ORIGIN, UP, 1)), INK_REFUSAL_TEAM);
    assert_int_equal(answer_to(match, hit_at(BLUE, ORIGIN, UP, 2.5)), INK_REFUSAL_RADIUS);
    assert_int_equal(answer_to(match, erasing), INK_REFUSAL_PERMISSION);
    assert_int_equal(answer_to(match, unfitted), INK_REFUSAL_PERMISSION);
    assert_int_equal(answer_to(match, hit_at(BLUE, V(4, 0, 0), UP, 1)), INK_REFUSAL_CUSTOM);
    assert_int_equal(ink_world_hash(match->world), 0);
    assert_int_equal(answer_to(match, hit_at(BLUE, ORIGIN, UP, 1)), INK_REFUSAL_NONE);
    assert_int_equal(asked, 2);
    assert_int_equal(owner_at(other->world, ORIGIN, UP), BLUE);
    assert_int_equal(tally_events(other->world).last[INK_EVENT_SPLAT].instigator, 9);
    close_lobby(match);
}

TEST(a_flood_is_slowed_to_the_rate_and_then_refused) {
    ink_server_desc desc = plain_server();
    desc.max_rate = 30;
    desc.max_requests = 100;
    lobby *match = open_lobby(make_yard(), &desc);
    const player *flooder = join(match, make_yard(), NULL, NULL);
    const player *other = join(match, make_yard(), NULL, NULL);
    for (int shot = 0; shot < 1000; shot++) {
        paint(flooder->world, RED, V(-4.5 + 0.009 * shot, 0, 3), UP, 0.3);
    }
    paint(other->world, BLUE, ORIGIN, UP, 1);
    run(match, 10);
    assert_int_equal(owner_at(match->world, ORIGIN, UP), BLUE);
    assert_in_range(tally_events(match->world).counts[INK_EVENT_SPLAT], 38, 43);
    assert_int_equal(peer_status_of(match, flooder).refused_requests, 900);
    run_until_synced(match);
    assert_int_equal(status_of(flooder).predictions + status_of(flooder).requests_waiting, 0);
    assert_twins(match->world, flooder->world);
    close_lobby(match);
}

TEST(a_client_may_ask_to_harvest_and_for_no_other_edit) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    paint(match->world, GARDEN, ORIGIN, UP, 1);
    settle(match->world);
    run_until_synced(match);
    assert_int_equal(ink_clear(who->world, NULL, NULL), INK_ERROR_AUTHORITY);
    assert_int_equal(ink_fill(who->world, NULL, RED, INK_NONE, NULL), INK_ERROR_AUTHORITY);
    assert_int_equal(ink_world_reset(who->world, NULL), INK_ERROR_AUTHORITY);
    const instance_list grown = instances_of(who->world);
    assert_ok(ink_harvest(who->world, &grown.items->id, 1, 5, NULL));
    run(match, 2);
    assert_int_equal(count_grown(who->world, NULL), grown.count - 1);
    assert_twins(match->world, who->world);
    free(grown.items);
    close_lobby(match);
}

TEST(styles_travel_with_every_kind_of_hit) {
    for (int32_t kind = INK_HIT_SURFACE; kind <= INK_HIT_STROKE; kind++) {
        lobby *match = open_lobby(make_yard(), NULL);
        const player *who = join(match, make_yard(), NULL, NULL);
        const player *other = join(match, make_yard(), NULL, NULL);
        run_until_synced(match);
        const bool airborne = kind == INK_HIT_BURST || kind == INK_HIT_RAY;
        ink_hit hit = hit_at(GARDEN, V(0, airborne ? 0.3 : 0, 0), UP, 1.5);
        hit.kind = kind;
        hit.style = CRYSTALS;
        hit.direction = V(0, -1, 0);
        hit.end = V(2, 0, 0);
        fire(who->world, hit);
        run(match, 2);
        assert_true(count_grown(other->world, "crystal") > 10);
        assert_int_equal(count_grown(other->world, "grass"), 0);
        assert_twins(who->world, other->world);
        close_lobby(match);
    }
}

TEST(a_message_that_is_cut_damaged_or_oversized_changes_nothing) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    run_until_synced(match);
    paint(who->world, RED, ORIGIN, UP, 1);
    clients_speak(match);
    const ink_bytes request = who->up.letters->bytes;
    for (uint64_t size = 0; size < request.size; size++) {
        assert_int_equal(
            ink_server_receive(match->server, who->peer, &(ink_bytes){request.data, size}, NULL),
            INK_ERROR_FORMAT);
    }
    static const uint8_t huge[INK_MAX_REQUEST_BYTES + 1];
    assert_int_equal(
        ink_server_receive(match->server, who->peer, &(ink_bytes){huge, sizeof huge}, NULL),
        INK_ERROR_LIMIT);
    assert_int_equal(peer_status_of(match, who).requests_waiting, 0);
    server_works(match);
    server_works(match);
    const ink_bytes answer = who->down.letters->bytes;
    for (uint64_t place = 0; place < answer.size; place++) {
        ((uint8_t *)answer.data)[place] ^= 4;
        assert_int_equal(ink_client_receive(who->client, &answer, NULL), INK_ERROR_FORMAT);
        ((uint8_t *)answer.data)[place] ^= 4;
    }
    assert_int_equal(ink_world_hash(who->world), 0);
    clients_listen(match);
    assert_twins(match->world, who->world);
    close_lobby(match);
}

TEST(another_protocol_version_is_refused_with_both_numbers) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    uint8_t hello[8] = {255, INK_PROTOCOL_VERSION + 1};
    seal_message(hello, sizeof hello);
    assert_ok(ink_server_receive(match->server, who->peer, &(ink_bytes){hello, 8}, NULL));
    run(match, 1);
    const ink_client_status status = status_of(who);
    assert_string_equal(status.reason,
                        "the protocol version differs: the client has 2, and the server 1");
    close_lobby(match);
}

/* A hello is all at even odds, so each of its bits is one bit of the message. */
TEST(another_placement_version_is_refused) {
    enum { WITHIN_THE_VERSION = 10 };
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    clients_speak(match);
    const ink_bytes *hello = &who->up.letters[0].bytes;
    ((uint8_t *)hello->data)[WITHIN_THE_VERSION] ^= 1;
    seal_message((uint8_t *)hello->data, hello->size);
    run(match, 1);
    const ink_client_status status = status_of(who);
    assert_int_equal(status.link, INK_LINK_REFUSED);
    assert_non_null(strstr(status.reason, "the placement version differs"));
    close_lobby(match);
}

TEST(a_peer_that_changes_team_paints_for_the_new_one_alone) {
    ink_peer_desc peer;
    ink_peer_desc_init(&peer, sizeof peer);
    peer.team = RED;
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, &peer);
    assert_int_equal(answer_to(match, hit_at(BLUE, ORIGIN, UP, 1)), INK_REFUSAL_TEAM);
    peer.team = BLUE;
    assert_ok(ink_peer_set(match->server, who->peer, &peer, NULL));
    assert_int_equal(answer_to(match, hit_at(BLUE, ORIGIN, UP, 1)), INK_REFUSAL_NONE);
    assert_int_equal(answer_to(match, hit_at(RED, ORIGIN, UP, 1)), INK_REFUSAL_TEAM);
    assert_int_equal(owner_at(match->world, ORIGIN, UP), BLUE);
    close_lobby(match);
}

static int32_t keep_hit(void *user, const ink_request *request) {
    *(ink_hit *)user = *request->hit;
    return 1;
}

static ink_surface add_cube_at(ink_world *world, ink_transform place) {
    ink_surface_desc desc = movable_desc();
    desc.key = 5;
    const ink_surface cube = add_cube(world, &desc);
    move_to(world, cube, place);
    return cube;
}

static void assert_same_point(ink_vec3 point, ink_vec3 expected) {
    assert_near(distance_between(point, expected), 0, 1e-3);
}

TEST(a_hit_on_a_movable_lands_on_the_same_spot_wherever_the_server_has_it) {
    const int32_t kinds[] = {INK_HIT_SURFACE, INK_HIT_RAY, INK_HIT_STROKE};
    const ink_transform here = placement(V(1, 1, 1), UP, 30, V(0, 3, 0));
    const ink_transform there = placement(V(-1, 1.5, 1.2), V(1, 0, 1), 100, V(3, 4, 1));
    const ink_vec3 spot = V(0.2, 0.5, -0.25);
    const ink_vec3 end = V(0.2, 0.5, 0.25);
    for (size_t index = 0; index < COUNT(kinds); index++) {
        ink_hit seen = {0};
        ink_server_desc desc = plain_server();
        desc.predicate = keep_hit;
        desc.predicate_user = &seen;
        lobby *match = open_lobby(make_yard(), &desc);
        const player *who = join(match, make_yard(), NULL, NULL);
        const ink_surface cube = add_cube_at(match->world, there);
        add_cube_at(who->world, here);
        run_until_synced(match);
        ink_hit hit = hit_at(RED, carried(&here, spot), UP, 0.2);
        hit.kind = kinds[index];
        hit.position.y += hit.kind == INK_HIT_RAY ? 5 : 0;
        hit.direction = V(0, -1, 0);
        hit.end = carried(&here, end);
        fire(who->world, hit);
        run(match, 3);
        const ink_vec3 normal = carried_normal(&there, UP);
        assert_int_equal(seen.surface, cube);
        assert_same_point(seen.position, carried(&there, spot));
        assert_same_point(seen.normal, normal);
        assert_same_point(seen.direction, along(ORIGIN, normal, -1));
        assert_int_equal(owner_at(who->world, carried(&here, spot), UP), RED);
        assert_int_equal(owner_at(who->world, carried(&here, end), UP),
                         hit.kind == INK_HIT_STROKE ? RED : INK_NONE);
        assert_int_equal(ink_world_hash(who->world), ink_world_hash(match->world));
        close_lobby(match);
    }
}

TEST(a_hit_on_a_surface_that_the_server_lacks_is_refused) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    add_cube_at(who->world, shifted_by(ORIGIN));
    ink_hit hits[] = {hit_at(RED, V(0, 0.5, 0), UP, 1), hit_at(RED, V(3, 0.3, 3), UP, 1)};
    hits[1].surface = add_floor(who->world, 2, 2, 4, 4, 0.3, NULL);
    for (size_t index = 0; index < COUNT(hits); index++) {
        fire(who->world, hits[index]);
        run(match, 3);
        assert_int_equal(tally_events(who->world).last[INK_EVENT_REFUSED].reason,
                         INK_REFUSAL_INVALID);
        assert_int_equal(ink_world_hash(match->world), 0);
    }
    close_lobby(match);
}

/* One pine, and more ferns to a cell than are first made room for. */
static ink_world *make_thicket(void) {
    const ink_tier_mesh fern = plain_mesh("fern", 1);
    const ink_tier_desc tier = plain_tier(0.2F, 300, &fern, 1);
    ink_tile_layer_desc forest = plain_forest();
    forest.range = 0;
    ink_world *world = make_nursery(&tier, 1);
    add_floor(world, -1, -1, 1, 1, 0, NULL);
    assert_ok(ink_tile_layers_define(world, &forest, 1, NULL, NULL));
    look_from(world, 1, ORIGIN);
    return world;
}

TEST(only_a_shared_ban_refuses_a_clients_harvest) {
    enum { HIDDEN_LOCALLY, GHOSTED_LOCALLY, HIDDEN_FOR_ALL, WAYS };
    for (int way = 0; way < WAYS; way++) {
        lobby *match = open_lobby(make_thicket(), NULL);
        const player *who = join(match, make_thicket(), NULL, NULL);
        soak(match->world, 1);
        run_until_synced(match);
        const instance_list grown = instances_of(who->world);
        const ink_instance *fern = &grown.items[grown.items->tile_layer != INK_NONE];
        const ink_instance_id ids[] = {tile_info(who->world, 0, 0, 0).instance.id, fern->id};
        ink_ban_desc ban = circle_ban(&ORIGIN, 5);
        ban.flags = way == HIDDEN_FOR_ALL ? 0 : INK_BAN_LOCAL;
        show_ghosts(match->world, way == GHOSTED_LOCALLY);
        assert_ok(ink_ban_set(match->world, 1, &ban, NULL));
        settle(match->world);
        assert_ok(ink_harvest(who->world, ids, 2, 0, NULL));
        run(match, 3);
        assert_int_equal(stats_of(match->world).harvests, way == HIDDEN_FOR_ALL ? 0 : 2);
        assert_int_equal(status_of(who).refused_requests, way == HIDDEN_FOR_ALL ? 2 : 0);
        ink_harvested harvest = {.position = fern->position};
        (void)ink_harvest_find(match->world, &fern->id, &harvest, sizeof harvest);
        assert_memory_equal(&harvest.position, &fern->position, sizeof fern->position);
        free(grown.items);
        close_lobby(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_server_checks_team_radius_permissions_and_its_predicate),
        cmocka_unit_test(a_flood_is_slowed_to_the_rate_and_then_refused),
        cmocka_unit_test(a_client_may_ask_to_harvest_and_for_no_other_edit),
        cmocka_unit_test(styles_travel_with_every_kind_of_hit),
        cmocka_unit_test(a_message_that_is_cut_damaged_or_oversized_changes_nothing),
        cmocka_unit_test(another_protocol_version_is_refused_with_both_numbers),
        cmocka_unit_test(another_placement_version_is_refused),
        cmocka_unit_test(a_peer_that_changes_team_paints_for_the_new_one_alone),
        cmocka_unit_test(a_hit_on_a_movable_lands_on_the_same_spot_wherever_the_server_has_it),
        cmocka_unit_test(a_hit_on_a_surface_that_the_server_lacks_is_refused),
        cmocka_unit_test(only_a_shared_ban_refuses_a_clients_harvest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
