/* The public calls, over loopback, on ports that the tests' own listeners pick. */
#include "transport/suites.h"

#include "address.h"
#include "pump.h"

#include <poll.h>
#include <string.h>

enum { PATIENCE_MILLISECONDS = 20000, MEBIBYTE = 1 << 20 };

static ink_transport_stats stats_of(ink_transport *transport) {
    ink_transport_stats stats;
    ink_transport_stats_get(transport, &stats, sizeof stats);
    return stats;
}

static const ink_transport_key key = {{1, 2, 3}};
static const ink_transport_key other_key = {{1, 2, 4}};

static ink_transport *listen_with(const ink_transport_key *own_key, uint32_t max_connections) {
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    desc.key = own_key;
    desc.max_connections = max_connections;
    ink_transport *listener = NULL;
    assert_int_equal(ink_transport_listen(&desc, &listener, NULL), INK_OK);
    return listener;
}

static ink_transport *connect_with(const ink_transport *listener,
                                   const ink_transport_key *own_key) {
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    desc.port = ink_transport_port(listener);
    desc.key = own_key;
    ink_transport *client = NULL;
    assert_int_equal(ink_transport_connect(&desc, &client, NULL), INK_OK);
    return client;
}

static ink_transport_event expect(ink_transport *transport, int32_t type) {
    ink_transport_event event;
    while (!ink_transport_poll(transport, &event, sizeof event)) {
        struct pollfd source = {ink_transport_descriptor(transport), POLLIN, 0};
        assert_int_equal(poll(&source, 1, PATIENCE_MILLISECONDS), 1);
    }
    assert_int_equal(event.type, type);
    return event;
}

static void send_when_ready(ink_transport *transport, ink_connection connection, int32_t channel,
                            ink_bytes message) {
    for (int waited = 0; !ink_transport_ready(transport, connection); waited++) {
        assert_true(waited < PATIENCE_MILLISECONDS);
        poll(NULL, 0, 1);
    }
    assert_int_equal(ink_transport_send(transport, connection, channel, &message, NULL), INK_OK);
}

static void messages_of_all_sizes_arrive_whole_and_in_order(void **state) {
    (void)state;
    static uint8_t bytes[3 * MEBIBYTE];
    for (size_t index = 0; index < sizeof bytes; index++) {
        bytes[index] = (uint8_t)(index % 251);
    }
    const size_t sizes[] = {0, 1, 16383, 16384, 16385, INK_MAX_REQUEST_BYTES, sizeof bytes};
    const int count = sizeof sizes / sizeof *sizes;
    ink_transport *listener = listen_with(&key, 1);
    ink_transport *client = connect_with(listener, &key);
    const ink_connection to_client = expect(listener, INK_TRANSPORT_OPENED).connection;
    const ink_connection to_listener = expect(client, INK_TRANSPORT_OPENED).connection;
    for (int index = 0; index < count; index++) {
        send_when_ready(listener, to_client, index % 2, (ink_bytes){bytes, sizes[index]});
    }
    for (int index = 0; index < count; index++) {
        const ink_transport_event event = expect(client, INK_TRANSPORT_MESSAGE);
        assert_int_equal(event.channel, index % 2);
        assert_int_equal(event.message.size, sizes[index]);
        assert_int_equal(memcmp(event.message.data, bytes, sizes[index]), 0);
    }
    const ink_bytes too_large = {bytes, INK_MAX_REQUEST_BYTES + 1};
    assert_int_equal(ink_transport_send(client, to_listener, 0, &too_large, NULL), INK_ERROR_LIMIT);

    send_when_ready(client, to_listener, 0, (ink_bytes){bytes, INK_MAX_REQUEST_BYTES});
    ink_transport_destroy(client);
    assert_int_equal(expect(listener, INK_TRANSPORT_MESSAGE).message.size, INK_MAX_REQUEST_BYTES);
    assert_contains(expect(listener, INK_TRANSPORT_CLOSED).reason, "closed");
    assert_int_equal(ink_transport_send(listener, to_client, 0, &too_large, NULL), INK_ERROR_STALE);
    ink_transport_destroy(listener);
}

static void assert_turned_away(ink_transport *listener, const ink_transport_key *own_key,
                               const char *reason) {
    ink_transport *client = connect_with(listener, own_key);
    assert_contains(expect(client, INK_TRANSPORT_CLOSED).reason, reason);
    ink_transport_destroy(client);
    ink_transport_event event;
    assert_false(ink_transport_poll(listener, &event, sizeof event));
}

static void a_client_learns_why_it_is_turned_away(void **state) {
    (void)state;
    ink_transport *listener = listen_with(&key, 1);
    assert_turned_away(listener, NULL, "needs a key");
    assert_turned_away(listener, &other_key, "the key is not the server's");
    ink_transport *first = connect_with(listener, &key);
    expect(listener, INK_TRANSPORT_OPENED);
    expect(first, INK_TRANSPORT_OPENED);
    assert_turned_away(listener, &key, "full");
    ink_transport_destroy(listener);
    assert_contains(expect(first, INK_TRANSPORT_CLOSED).reason, "shut down");
    ink_transport_destroy(first);

    listener = listen_with(NULL, 1);
    assert_turned_away(listener, &key, "the server has none");
    ink_transport_destroy(listener);
}

static void a_client_that_takes_nothing_holds_up_only_itself(void **state) {
    (void)state;
    static uint8_t bytes[4096];
    const ink_bytes message = {bytes, sizeof bytes};
    ink_transport *listener = listen_with(NULL, 2);
    ink_transport *slow = connect_with(listener, NULL);
    const ink_connection to_slow = expect(listener, INK_TRANSPORT_OPENED).connection;
    ink_transport *quick = connect_with(listener, NULL);
    const ink_connection to_quick = expect(listener, INK_TRANSPORT_OPENED).connection;
    expect(quick, INK_TRANSPORT_OPENED);
    uint32_t queued = 0;
    for (size_t sent = 0; sent < 2 * MEBIBYTE; sent += sizeof bytes) {
        memcpy(bytes, &queued, sizeof queued);
        queued += ink_transport_send(listener, to_slow, 0, &message, NULL) == INK_OK;
        send_when_ready(listener, to_quick, 0, message);
        expect(quick, INK_TRANSPORT_MESSAGE);
    }
    assert_false(ink_transport_ready(listener, to_slow));
    assert_in_range(stats_of(listener).held_bytes, 1, MEBIBYTE / 3);
    assert_in_range(stats_of(slow).held_bytes, 1, MEBIBYTE / 3);

    expect(slow, INK_TRANSPORT_OPENED);
    for (uint32_t index = 0; index < queued; index++) {
        assert_memory_equal(expect(slow, INK_TRANSPORT_MESSAGE).message.data, &index, sizeof index);
    }
    assert_true(ink_transport_ready(listener, to_slow));
    ink_transport_destroy(slow);
    ink_transport_destroy(quick);
    ink_transport_destroy(listener);
}

enum { BACKLOG = 3 };

/* More than the window holds, so that the rest waits for the client to poll. */
static void send_backlog_and_close(ink_transport *listener) {
    static uint8_t bytes[MEBIBYTE / 5];
    const ink_connection to_client = expect(listener, INK_TRANSPORT_OPENED).connection;
    for (int index = 0; index < BACKLOG; index++) {
        send_when_ready(listener, to_client, 0, (ink_bytes){bytes, sizeof bytes});
    }
    ink_transport_close(listener, to_client);
}

static void a_close_waits_for_a_client_that_is_busy(void **state) {
    (void)state;
    ink_transport *listener = listen_with(NULL, 1);
    ink_transport *client = connect_with(listener, NULL);
    send_backlog_and_close(listener);
    poll(NULL, 0, 1200);
    expect(client, INK_TRANSPORT_OPENED);
    for (int index = 0; index < BACKLOG; index++) {
        expect(client, INK_TRANSPORT_MESSAGE);
    }
    assert_string_equal(expect(client, INK_TRANSPORT_CLOSED).reason, "the connection was closed");
    assert_string_equal(expect(listener, INK_TRANSPORT_CLOSED).reason, "the connection was closed");
    ink_transport_destroy(client);
    ink_transport_destroy(listener);
}

static void a_close_that_loses_messages_tells_both_ends(void **state) {
    (void)state;
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    desc.silence_seconds = 0.5;
    ink_transport *listener = NULL;
    assert_int_equal(ink_transport_listen(&desc, &listener, NULL), INK_OK);
    ink_transport *client = connect_with(listener, NULL);
    send_backlog_and_close(listener);
    assert_contains(expect(listener, INK_TRANSPORT_CLOSED).reason, "may be lost");
    expect(client, INK_TRANSPORT_OPENED);
    for (int index = 0; index < BACKLOG - 1; index++) {
        expect(client, INK_TRANSPORT_MESSAGE);
    }
    assert_contains(expect(client, INK_TRANSPORT_CLOSED).reason, "may be lost");
    ink_transport_destroy(client);
    ink_transport_destroy(listener);
}

static void a_close_is_cut_short_by_a_client_that_leaves(void **state) {
    (void)state;
    ink_transport *listener = listen_with(NULL, 1);
    ink_transport *client = connect_with(listener, NULL);
    send_backlog_and_close(listener);
    ink_transport_destroy(client);
    assert_contains(expect(listener, INK_TRANSPORT_CLOSED).reason, "may be lost");
    ink_transport_destroy(listener);
}

/* The listener is held and its datagrams are thrown away, while ENet's clock runs fast. */
static void an_outage_shorter_than_the_silence_is_outlived(void **state) {
    (void)state;
    enum { OUTAGE_MILLISECONDS = 8500, LEAP_MILLISECONDS = 100 };
    ink_transport *listener = listen_with(NULL, 1);
    ink_transport *client = connect_with(listener, NULL);
    expect(listener, INK_TRANSPORT_OPENED);
    const ink_connection to_listener = expect(client, INK_TRANSPORT_OPENED).connection;
    pthread_mutex_lock(&listener->lock);
    const enet_uint32 start = enet_time_get();
    send_when_ready(client, to_listener, 0, (ink_bytes){0});
    while (enet_time_get() - start < OUTAGE_MILLISECONDS) {
        enet_time_set(enet_time_get() + LEAP_MILLISECONDS);
        poll(NULL, 0, 5);
        while (recv(listener->host->socket, &(char){0}, 1, MSG_DONTWAIT) >= 0) {
        }
    }
    pthread_mutex_unlock(&listener->lock);
    expect(listener, INK_TRANSPORT_MESSAGE);
    ink_transport_destroy(client);
    ink_transport_destroy(listener);
}

static ENetEventType next_type(ENetHost *host) {
    ENetEvent event;
    assert_int_equal(enet_host_service(host, &event, PATIENCE_MILLISECONDS), 1);
    return event.type;
}

static void a_peer_that_never_says_hello_is_dropped(void **state) {
    (void)state;
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    desc.handshake_seconds = 0.05;
    ink_transport *listener = NULL;
    assert_int_equal(ink_transport_listen(&desc, &listener, NULL), INK_OK);
    ENetAddress address = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0};
    ENetHost *mute = enet_host_create(&address, 1, 1, 0, 0);
    address.port = ink_transport_port(listener);
    enet_host_connect(mute, &address, 1, 0);
    assert_int_equal(next_type(mute), ENET_EVENT_TYPE_CONNECT);
    assert_int_equal(next_type(mute), ENET_EVENT_TYPE_DISCONNECT);
    assert_int_equal(stats_of(listener).turned_away, 1);
    enet_host_destroy(mute);
    ink_transport_destroy(listener);
}

static void peers_that_vanish_after_one_packet_give_their_places_back(void **state) {
    (void)state;
    enum { MORE_THAN_ALL_PLACES = 100 };
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    desc.max_connections = 1;
    desc.handshake_seconds = 0.4;
    ink_transport *listener = NULL;
    assert_int_equal(ink_transport_listen(&desc, &listener, NULL), INK_OK);
    ENetAddress address = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0};
    ENetHost *gone = enet_host_create(&address, MORE_THAN_ALL_PLACES, 1, 0, 0);
    address.port = ink_transport_port(listener);
    while (enet_host_connect(gone, &address, 1, 0) != NULL) {
    }
    enet_host_flush(gone);
    ink_transport *client = connect_with(listener, NULL);
    expect(client, INK_TRANSPORT_OPENED);
    ink_transport_destroy(client);
    enet_host_destroy(gone);
    ink_transport_destroy(listener);
}

static void a_port_that_never_answers_is_given_up_on(void **state) {
    (void)state;
    ENetHost *deaf =
        enet_host_create(&(ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0}, 1, 1, 0, 0);
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    desc.port = deaf->address.port;
    desc.handshake_seconds = 0.05;
    ink_transport *transport = NULL;
    assert_int_equal(ink_transport_connect(&desc, &transport, NULL), INK_OK);
    assert_contains(expect(transport, INK_TRANSPORT_CLOSED).reason, "no server answers");
    ink_transport_destroy(transport);

    ink_error error;
    assert_int_equal(ink_transport_listen(&desc, &transport, &error), INK_ERROR_FILE);
    assert_contains(error.message, "in use");
    desc.size = 0;
    assert_int_equal(ink_transport_listen(&desc, &transport, &error), INK_ERROR_ARGUMENT);
    assert_contains(error.message, "ink_transport_desc_init");
    enet_host_destroy(deaf);
}

/* The addresses are only parsed: no socket is opened. */
static void only_loopback_goes_without_a_key(void **state) {
    (void)state;
    ink_transport_desc desc;
    ink_transport_desc_init(&desc, sizeof desc);
    ENetAddress address;
    assert_int_equal(ink_address_resolve(&desc, &address, NULL), INK_OK);
    assert_int_equal(ENET_NET_TO_HOST_32(address.host), INADDR_LOOPBACK);
    desc.address = "127.1.2.3";
    assert_int_equal(ink_address_resolve(&desc, &address, NULL), INK_OK);
    desc.address = "0.0.0.0";
    ink_error error;
    assert_int_equal(ink_address_resolve(&desc, &address, &error), INK_ERROR_ARGUMENT);
    assert_contains(error.message, "needs a key");
    desc.key = &key;
    assert_int_equal(ink_address_resolve(&desc, &address, NULL), INK_OK);
}

int run_socket_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_of_all_sizes_arrive_whole_and_in_order),
        cmocka_unit_test(a_client_learns_why_it_is_turned_away),
        cmocka_unit_test(a_client_that_takes_nothing_holds_up_only_itself),
        cmocka_unit_test(a_close_waits_for_a_client_that_is_busy),
        cmocka_unit_test(a_close_that_loses_messages_tells_both_ends),
        cmocka_unit_test(a_close_is_cut_short_by_a_client_that_leaves),
        cmocka_unit_test(an_outage_shorter_than_the_silence_is_outlived),
        cmocka_unit_test(a_peer_that_never_says_hello_is_dropped),
        cmocka_unit_test(peers_that_vanish_after_one_packet_give_their_places_back),
        cmocka_unit_test(a_port_that_never_answers_is_given_up_on),
        cmocka_unit_test(only_loopback_goes_without_a_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
