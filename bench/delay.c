/*
 * delay ROUND_TRIP_MS PORT: a slow network on loopback. It passes each connection to 127.0.0.2:PORT
 * on to 127.0.0.1:PORT, half a round trip late in each direction, after one more for the handshake.
 */
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

enum {
    CHUNKS = 256,
    CHUNK_SIZE = 256 * 1024,
};

static struct chunk {
    int64_t due;
    size_t size;
    char bytes[CHUNK_SIZE];
} chunks[CHUNKS];

/* One direction of one connection, in a process of its own. */
static _Noreturn void relay(int from, int to, int64_t one_way_ms)
{
    size_t received = 0;
    size_t sent = 0;

    for (bool open = true; open || sent < received;) {
        struct pollfd source = {.fd = open && received - sent < CHUNKS ? from : -1,
                                .events = POLLIN};
        struct chunk *oldest = &chunks[sent % CHUNKS];
        struct chunk *newest = &chunks[received % CHUNKS];

        if (sent < received && clock_ms() >= oldest->due) {
            open = file_write(to, (struct slice){oldest->bytes, oldest->size}) && open;
            sent++;
        } else if (poll(&source, 1, sent < received ? clock_left_ms(oldest->due, 1000) : -1) > 0) {
            ssize_t size = read(from, newest->bytes, CHUNK_SIZE);

            open = size > 0;
            newest->size = (size_t)size;
            newest->due = clock_ms() + one_way_ms;
            received += open;
        }
    }
    shutdown(to, SHUT_RDWR);
    _exit(0);
}

static int open_socket(const char *host, long port,
                       int (*attach)(int, __CONST_SOCKADDR_ARG, socklen_t))
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = {inet_addr(host)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);

    if (fd < 0 || setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) < 0 ||
        attach(fd, (struct sockaddr *)&address, sizeof address) < 0)
        err(1, "%s:%ld", host, port);
    return fd;
}

static _Noreturn void serve(int client, long port, long round_trip_ms)
{
    int server = open_socket("127.0.0.1", port, connect);

    poll(NULL, 0, (int)round_trip_ms);
    if (fork() == 0)
        relay(client, server, round_trip_ms / 2);
    relay(server, client, round_trip_ms / 2);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(2, "usage: delay ROUND_TRIP_MS PORT");

    long port = strtol(argv[2], NULL, 10);
    int listener = open_socket("127.0.0.2", port, bind);
    signal(SIGCHLD, SIG_IGN);
    listen(listener, SOMAXCONN);
    for (int client; (client = accept(listener, NULL, NULL)) >= 0; close(client)) {
        if (fork() == 0) {
            close(listener);
            serve(client, port, strtol(argv[1], NULL, 10));
        }
    }
    err(1, "accept");
}
