// Building byte strings.
#pragma once

#include <array>
#include <bit>
#include <initializer_list>

#include "lanewise/bytes.hpp"

namespace lanewise {

template <class Container>
void append(Container& to, ByteView bytes) {
    const std::size_t size = to.size();
    to.resize(size + bytes.size());
    if (!bytes.empty()) {
        __builtin_memcpy(&to[size], bytes.data(), bytes.size());
    }
}

template <class Container>
void append(Container& to, std::string_view text) {
    append(to, as_bytes(text));
}

/// The lowest first.
[[nodiscard]] inline std::array<std::uint8_t, 8> bytes_of_word(std::uint64_t value) {
    return std::bit_cast<std::array<std::uint8_t, 8>>(value);
}

/// The low `size` bytes of the value.
template <class Container>
void append_big_endian(Container& to, std::uint64_t value, std::size_t size) {
    while (size-- > 0) {
        to.push_back(static_cast<std::uint8_t>(value >> 8 * size));
    }
}

template <class Container>
[[nodiscard]] Container concatenate(std::initializer_list<ByteView> parts) {
    Container result;
    for (const ByteView part : parts) {
        append(result, part);
    }
    return result;
}

}  // namespace lanewise
