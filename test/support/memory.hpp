// Sanitizers keep memory in their own way, so under them these functions only run the body.
#pragma once

#include <cstddef>
#include <functional>

#include "lanewise/bytes.hpp"

namespace lanewise::test {

/// Runs the body on a stack of its own, and returns whether its deeper frames were all wiped.
bool leaves_stack_clean(const std::function<void()>& body);

/// Runs the body likewise, and returns whether any word of the secret, as it is afterwards, is left anywhere.
bool leaves_on_stack(const std::function<void()>& body, ByteView secret);

/// The most bytes that were in use at once.
struct Footprint {
    std::ptrdiff_t heap;
    std::ptrdiff_t stack;
};

Footprint footprint_of(const std::function<void()>& body);

}  // namespace lanewise::test
