/* Whole matches over bad channels. INK_SEEDS in the environment asks for more of them. */
#include "ledger.h"
#include "lobby.h"

enum { ISLANDS = 4, ISLAND_GAP = 100, TICKS = 120 };

typedef struct simulation {
    lobby *match;
    dice random;
    ink_surface islands[SEATS][ISLANDS];
    ledger *book; /* of every world, if they are to run short of memory */
} simulation;

/* Each lies across the borders of regions. */
static ink_surface add_island(ink_world *world, int island) {
    const double x = ISLAND_GAP * (island + 1);
    return add_floor(world, x - 8, -4, x + 4, 4, 1, NULL);
}

/* Somewhere on the arena, or on an island. */
static ink_vec3 roll_place(dice *random) {
    const int place = (int)roll(random, 0, ISLANDS + 1);
    const double y = place > 0;
    return roll_within(random, V(ISLAND_GAP * place - 5, y, -4), V(ISLAND_GAP * place + 4, y, 4));
}

static void shoot(ink_world *world, dice *random) {
    ink_hit hit = hit_at((int32_t)roll(random, 0, MATCH_LAYERS), ORIGIN, UP, 0.8);
    hit.position = roll_place(random);
    hit.blend = roll(random, 0, 1) < 0.15 ? INK_BLEND_ERASE : INK_NONE;
    hit.style = hit.layer == MATCH_GARDEN ? (int32_t)roll(random, 0, THICKET + 1) : INK_NONE;
    fire(world, hit);
}

static ink_world *make_machine(const simulation *sim, int shift) {
    const ink_world_desc desc = desc_with(sim->book);
    return make_arena(sim->book ? &desc : NULL, shift);
}

static void seat_player(simulation *sim) {
    ink_world *world = make_machine(sim, (int)roll(&sim->random, 0, MATCH_SURFACES));
    const ptrdiff_t seat = join(sim->match, world, NULL, NULL) - sim->match->players;
    const ink_vec3 place = roll_place(&sim->random);
    assert_ok(ink_viewer_set(world, 1, &place, NULL));
    for (int island = 0; island < ISLANDS; island++) {
        sim->islands[seat][island] = roll(&sim->random, 0, 1) < 0.7 ? add_island(world, island) : 0;
    }
}

static void act(simulation *sim, int seat) {
    player *who = &sim->match->players[seat];
    const double deed = roll(&sim->random, 0, 1);
    const int island = (int)roll(&sim->random, 0, ISLANDS);
    ink_surface *loaded = &sim->islands[seat][island];
    if (!who->client) {
        seat_player(sim);
    } else if (deed < 0.04) {
        leave(sim->match, who);
    } else if (deed < 0.2) {
        const ink_vec3 place = roll_place(&sim->random);
        assert_ok(ink_viewer_set(who->world, 1, &place, NULL));
    } else if (deed < 0.3 && *loaded) {
        assert_ok(ink_surface_unload(who->world, *loaded, NULL));
        *loaded = 0;
    } else if (deed < 0.4 && !*loaded) {
        *loaded = add_island(who->world, island);
    } else if (deed < 0.5) {
        assert_ok(ink_world_update(who->world, 8, NULL, NULL));
    } else {
        shoot(who->world, &sim->random);
    }
}

static void play(simulation *sim, uint64_t seed, int seats) {
    lobby *match = sim->match;
    for (int tick = 0; tick < TICKS; tick++) {
        edit_arena(match->world, seed, tick);
        shoot(match->world, &sim->random);
        for (int turn = 0; turn < 3; turn++) {
            act(sim, (int)roll(&sim->random, 0, seats));
        }
        if (seed % 3 == 0 && tick == TICKS / 3) {
            assert_ok(ink_world_reset(match->world, NULL));
        }
        if (sim->book) {
            sim->book->allowance = (long)roll(&sim->random, 0, 120);
        }
        run(match, 1);
        if (sim->book) {
            sim->book->allowance = -1;
        }
    }
}

/* Everyone loads the whole level and follows all of it. The weather stays as it is. */
static void gather(simulation *sim, int seats) {
    for (int seat = 0; seat < seats; seat++) {
        const player *who = &sim->match->players[seat];
        if (!who->client) {
            seat_player(sim);
        }
        assert_ok(ink_viewer_remove(who->world, 1, NULL));
        for (int island = 0; island < ISLANDS; island++) {
            (void)(sim->islands[seat][island] || add_island(who->world, island));
        }
    }
    run_until_synced(sim->match);
}

static void simulate(uint64_t seed, int seats, ledger *book) {
    ink_server_desc desc = plain_server();
    desc.range = 40;
    desc.catch_up_bytes = 3000;
    simulation sim = {.random = {seed}, .book = book};
    lobby *match = sim.match = open_lobby(make_machine(&sim, 0), &desc);
    match->weather = (weather){.latency = 6, .stall = 0.01, .drop = 0.02, .repeat = 0.02};
    match->random.state = ~seed;
    match->short_of_memory = book != NULL;
    for (int island = 0; island < ISLANDS; island++) {
        add_island(match->world, island);
    }
    assert_ok(ink_viewer_set(match->world, 1, &ORIGIN, NULL));
    play(&sim, seed, seats);
    gather(&sim, seats);
    uint64_t repairs = 0;
    for (const player *who = match->players; who < match->players + seats; who++) {
        assert_ok(ink_viewer_set(who->world, 1, &ORIGIN, NULL));
        assert_int_equal(status_of(who).predictions, 0);
        assert_twins(match->world, who->world);
        repairs += status_of(who).repairs;
    }
    assert_true(repairs > 0 && count_grown(match->world, NULL) > 200);
    close_lobby(match);
}

static uint64_t seeds(uint64_t usual) {
    const char *asked = getenv("INK_SEEDS");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

TEST(sixty_four_clients_end_with_the_servers_hash_and_instances) {
    for (uint64_t seed = 1; seed <= seeds(1); seed++) {
        simulate(seed, SEATS, NULL);
    }
}

TEST(so_do_a_few_with_much_to_do) {
    for (uint64_t seed = 1; seed <= seeds(6); seed++) {
        simulate(1000 + seed, 4, NULL);
    }
}

/* In these, clearing a box leaves slices of zeros on the server, which a client never stores. */
TEST(scores_agree_after_a_box_is_cleared_through_a_wall) {
    const uint64_t known[] = {1008, 1034, 1047};
    for (size_t index = 0; index < sizeof known / sizeof *known; index++) {
        simulate(known[index], 4, NULL);
    }
}

TEST(so_do_machines_that_keep_running_out_of_memory) {
    for (uint64_t seed = 1; seed <= seeds(3); seed++) {
        ledger book = {0, 0, -1};
        simulate(2000 + seed, 4, &book);
        assert_int_equal(book.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixty_four_clients_end_with_the_servers_hash_and_instances),
        cmocka_unit_test(so_do_a_few_with_much_to_do),
        cmocka_unit_test(scores_agree_after_a_box_is_cleared_through_a_wall),
        cmocka_unit_test(so_do_machines_that_keep_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
