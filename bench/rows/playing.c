/* What a frame of a networked match costs its server and its clients. Every bot has a client of its
 * own, and messages arrive by the next frame. */
#include "rows.h"

#include "race.h"
#include "require.h"

#include <inkfield/view.h>

enum { FRAMES_A_SECOND = 60, SECONDS = 60, SHOTS_A_SECOND = 10 * BOT_COUNT, UPLOADS_A_POLL = 64 };

/* After the last shot, and not counted. */
enum { QUIET_FRAMES = 30 };

/* The first two clients draw, and the second grows grass too. The rest only shoot and follow. */
enum { SERVER, DRAWING, GROWING, MACHINES = 1 + BOT_COUNT };

static const float DENSITY = 20;
static const double MAX_DROP = 2;

typedef struct machine {
    ink_world *world;
    ink_client *client;
    ink_peer peer;
    double *frames; /* seconds */
    double uploaded_bytes;
} machine;

typedef struct session {
    ink_server *server;
    machine machines[MACHINES];
    ink_vec3 eyes[BOT_COUNT];
    uint32_t frame;
} session;

static void charge(session *self, int index, double *since) {
    const double now = race_thread_seconds();
    self->machines[index].frames[self->frame] += now - *since;
    *since = now;
}

static void open_session(session *self, const bench_level *level, uint32_t frames) {
    ink_error error;
    for (int index = 0; index < MACHINES; index++) {
        machine *own = &self->machines[index];
        own->frames = require_array(frames + QUIET_FRAMES, sizeof *own->frames);
        own->world = level_meadow_world(level, NULL, DENSITY);
        level_grow_grass(own->world, index == GROWING);
        if (index == SERVER) {
            require_ok(ink_server_create(own->world, NULL, &self->server, &error), &error);
            continue;
        }
        require_ok(ink_peer_add(self->server, NULL, &own->peer, &error), &error);
        require_ok(ink_client_create(own->world, NULL, &own->client, &error), &error);
        if (index <= GROWING) {
            ink_atlas_desc atlas;
            ink_atlas_desc_init(&atlas, sizeof atlas);
            require_ok(ink_atlas_set(own->world, &atlas, &error), &error);
        }
    }
}

/* Updates, asks what is under every player and for the score, and takes the uploads. */
static void finish_frame(const session *self, machine *own) {
    ink_error error;
    level_settle(own->world);
    ink_sample ground[BOT_COUNT];
    require_ok(ink_sample_underfoot(own->world, self->eyes, BOT_COUNT, MAX_DROP, ground,
                                    sizeof *ground, &error),
               &error);
    (void)level_painted_area(own->world);
    ink_upload uploads[UPLOADS_A_POLL];
    for (uint32_t count;
         (count = ink_uploads_poll(own->world, uploads, UPLOADS_A_POLL, sizeof *uploads));) {
        for (const ink_upload *upload = uploads; upload < uploads + count; upload++) {
            ink_texture_info texture;
            require_ok(
                ink_texture_get(own->world, upload->texture, &texture, sizeof texture, &error),
                &error);
            own->uploaded_bytes += (double)upload->width * upload->height * texture.texel_bytes;
        }
    }
}

static void play_client(session *self, int index, const bot_shot *shots, uint32_t count) {
    machine *own = &self->machines[index];
    ink_error error;
    double since = race_thread_seconds();
    for (const bot_shot *shot = shots; shot < shots + count; shot++) {
        if (1 + shot->bot == index) {
            self->eyes[shot->bot] = shot->muzzle;
            require_ok(ink_paint(own->world, &shot->hit, NULL, 0, &error), &error);
        }
    }
    require_ok(ink_client_advance(own->client, 1.0 / FRAMES_A_SECOND, &error), &error);
    if (index <= GROWING) {
        finish_frame(self, own);
    }
    for (ink_bytes message; ink_client_poll(own->client, &message);) {
        charge(self, index, &since);
        require_ok(ink_server_receive(self->server, own->peer, &message, &error), &error);
        charge(self, SERVER, &since);
    }
    charge(self, index, &since);
}

static void play_server(session *self) {
    ink_error error;
    double since = race_thread_seconds();
    require_ok(ink_server_advance(self->server, 1.0 / FRAMES_A_SECOND, &error), &error);
    finish_frame(self, &self->machines[SERVER]);
    for (int index = DRAWING; index < MACHINES; index++) {
        const machine *own = &self->machines[index];
        for (ink_bytes message; ink_server_poll(self->server, own->peer, &message);) {
            charge(self, SERVER, &since);
            require_ok(ink_client_receive(own->client, &message, &error), &error);
            charge(self, index, &since);
        }
    }
    charge(self, SERVER, &since);
}

static void report_machine(const bench_run *run, machine *own, int row, uint32_t frames) {
    double total = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        total += own->frames[frame];
    }
    const ink_stats stats = level_stats(own->world);
    const double median = race_percentile(own->frames, frames, 0.5);
    report_row(run->report, run->rows[row], 1e3 * total / frames,
               "median %.2f, 99th percentile %.2f, worst %.1f; %.0f kB of uploads a frame; %.0f "
               "MB, %llu instances",
               1e3 * median, 1e3 * race_percentile(own->frames, frames, 0.99),
               1e3 * race_percentile(own->frames, frames, 1), own->uploaded_bytes / frames / 1e3,
               (double)stats.bytes / 1e6, (unsigned long long)stats.instances);
}

static void close_session(session *self, uint32_t shots) {
    ink_world *served = self->machines[SERVER].world;
    require(level_stats(served).splats == shots, "the server did not paint every shot");
    const uint64_t hash = ink_world_hash(served);
    ink_server_destroy(self->server);
    for (machine *own = self->machines; own < self->machines + MACHINES; own++) {
        require(ink_world_hash(own->world) == hash, "a client differs from the server");
        ink_client_destroy(own->client);
        ink_world_destroy(own->world);
        free(own->frames);
    }
}

void measure_playing(const bench_run *run) {
    const uint32_t seconds =
        run->shots < SECONDS * SHOTS_A_SECOND ? 1 + run->shots / SHOTS_A_SECOND : SECONDS;
    const uint32_t frames = seconds * FRAMES_A_SECOND;
    session self = {0};
    open_session(&self, run->level, frames);
    uint32_t fired = 0;
    for (; self.frame < frames + QUIET_FRAMES; self.frame++) {
        /* The first frame is for joining. */
        const uint32_t due =
            (self.frame < frames ? self.frame : frames) * SHOTS_A_SECOND / FRAMES_A_SECOND;
        for (int index = DRAWING; index < MACHINES; index++) {
            play_client(&self, index, run->level->shots + fired, due - fired);
        }
        fired = due;
        play_server(&self);
    }
    for (int index = SERVER; index <= GROWING; index++) {
        report_machine(run, &self.machines[index], index, frames);
    }
    close_session(&self, fired);
}
