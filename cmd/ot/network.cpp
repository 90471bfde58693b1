#include "ot/network.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <thread>

#include "ot/channel.hpp"
#include "support/command.hpp"
#include "support/console.hpp"

namespace lanewise::transfer {
namespace {

constexpr double patience_seconds = 2;

using Addresses = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

Addresses resolve(const std::string& address) {
    const size_t colon = address.rfind(':');
    std::string host = colon == std::string::npos ? "" : address.substr(0, colon);
    const std::string port = address.substr(colon + 1);
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    if (cli::to_number(port, 10).value_or(UINT64_MAX) > UINT16_MAX ||
        (!bracketed && host.find(':') != std::string::npos)) {
        fail(Fault::bad_input, "'{}' is no address; give HOST:PORT, [IPV6]:PORT or a port up to 65535",
             address);
    }
    host = bracketed ? host.substr(1, host.size() - 2) : host;
    addrinfo hints = {};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    if (const int error =
            getaddrinfo(host.empty() ? "127.0.0.1" : host.c_str(), port.c_str(), &hints, &found)) {
        std::string reason = gai_strerror(error);
        reason[0] = static_cast<char>(std::tolower(reason[0]));
        fail(Fault::system, "{}: cannot find the host: {}", address, reason);
    }
    return {found, freeaddrinfo};
}

/// For messages.
std::string with_host(const std::string& address) {
    const size_t colon = address.rfind(':');
    return colon == 0 || colon == std::string::npos ? "127.0.0.1:" + address.substr(colon + 1) : address;
}

void set_option(const io::Descriptor& socket, int level, int option) {
    const int on = 1;
    setsockopt(socket.get(), level, option, &on, sizeof on);
}

io::Descriptor open_socket(const addrinfo& address) {
    return io::Descriptor(socket(address.ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

/// It names a port that the system has chosen, and warns of an address that others can reach.
void announce(const io::Descriptor& listener, bool port_was_open, bool quiet) {
    sockaddr_storage bound = {};
    socklen_t size = sizeof bound;
    std::array<char, NI_MAXHOST> numeric_host{};
    std::array<char, NI_MAXSERV> port{};
    getsockname(listener.get(), reinterpret_cast<sockaddr*>(&bound), &size);
    getnameinfo(reinterpret_cast<sockaddr*>(&bound), size, numeric_host.data(), numeric_host.size(),
                port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
    const std::string host = numeric_host.data();
    if (port_was_open || (!quiet && isatty(STDERR_FILENO) != 0)) {
        cli::report(fmt::format("listening on {}:{}", bound.ss_family == AF_INET6 ? '[' + host + ']' : host,
                                port.data()));
    }
    if (!quiet && !host.starts_with("127.") && host != "::1") {
        cli::report("warning: whoever connects first is served, and nothing shows who that is");
    }
}

/// Returns 0, or the error.
int try_connecting(const io::Descriptor& socket, const addrinfo& address, const Deadline& deadline) {
    if (!socket ||
        (connect(socket.get(), address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)) {
        return errno;
    }
    int error = ETIMEDOUT;
    if (socklen_t size = sizeof error; deadline.wait(socket, POLLOUT)) {
        getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &size);
    }
    return error;
}

}  // namespace

io::Descriptor accept_one(const std::string& address, double timeout, bool quiet) {
    const Addresses addresses = resolve(address);
    io::Descriptor listener;
    for (const addrinfo* next = addresses.get();; next = next->ai_next) {
        listener = open_socket(*next);
        set_option(listener, SOL_SOCKET, SO_REUSEADDR);
        if (bind(listener.get(), next->ai_addr, next->ai_addrlen) == 0 && listen(listener.get(), 1) == 0) {
            break;
        }
        if (next->ai_next == nullptr || errno == EADDRINUSE) {
            io::fail_system(with_host(address), "listen");
        }
    }
    announce(listener, cli::to_number(address.substr(address.rfind(':') + 1), 10) == 0U, quiet);
    for (const Deadline deadline(timeout); deadline.wait(listener, POLLIN);) {
        if (io::Descriptor connection(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)); connection) {
            set_option(connection, IPPROTO_TCP, TCP_NODELAY);
            return connection;
        }
        if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED) {
            io::fail_system(with_host(address), "accept a connection");
        }
    }
    fail(Fault::system, "{}: timed out: no receiver has come in {} s", with_host(address), timeout);
}

io::Descriptor connect_to(const std::string& address, double timeout) {
    const Addresses addresses = resolve(address);
    const Deadline deadline(timeout);
    for (const Deadline patience(patience_seconds);;
         std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        int error = 0;
        for (const addrinfo* next = addresses.get(); next != nullptr; next = next->ai_next) {
            io::Descriptor connection = open_socket(*next);
            const int outcome = try_connecting(connection, *next, deadline);
            if (outcome == 0) {
                set_option(connection, IPPROTO_TCP, TCP_NODELAY);
                return connection;
            }
            error = error == ECONNREFUSED ? error : outcome;
        }
        if (error != ECONNREFUSED || patience.has_passed() || deadline.has_passed()) {
            io::fail_system(with_host(address), "connect", error);
        }
    }
}

}  // namespace lanewise::transfer
