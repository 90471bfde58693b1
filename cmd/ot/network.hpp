// One TCP connection. An address is HOST:PORT, [IPV6]:PORT, or a port alone, which is one of 127.0.0.1.
#pragma once

#include <string>

#include "io/descriptor.hpp"

namespace lanewise::transfer {

/// Takes one connection, and stops listening. With 0 seconds it waits for ever.
[[nodiscard]] io::Descriptor accept_one(const std::string& address, double timeout, bool quiet);

/// If nobody listens it tries again for a moment, so that a script can start both parties at once.
[[nodiscard]] io::Descriptor connect_to(const std::string& address, double timeout);

}  // namespace lanewise::transfer
