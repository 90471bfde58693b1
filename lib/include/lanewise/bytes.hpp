// Byte strings, and containers for secret ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace lanewise {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using ByteSpan = std::span<std::uint8_t>;

inline ByteView as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Zeroes memory in a way that the optimiser cannot remove.
void wipe(void* data, std::size_t size) noexcept;

/// Wipes what it frees, so that a growing vector leaves no copy behind.
template <class T>
struct WipingAllocator {
    using value_type = T;

    WipingAllocator() = default;
    template <class U>
    explicit WipingAllocator(const WipingAllocator<U>& /*other*/) noexcept {}

    T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
    void deallocate(T* data, std::size_t count) noexcept {
        wipe(data, count * sizeof(T));
        std::allocator<T>().deallocate(data, count);
    }
    bool operator==(const WipingAllocator&) const = default;
};

/// A secret of any length, binary or text.
using SecretBytes = std::vector<std::uint8_t, WipingAllocator<std::uint8_t>>;

/// A secret of N bytes, zero at first. It moves but does not copy, and is wiped when destroyed.
template <std::size_t N>
class Secret {
public:
    Secret() = default;
    explicit Secret(std::span<const std::uint8_t, N> bytes) {
        for (std::size_t i = 0; i < N; ++i) {
            bytes_[i] = bytes[i];
        }
    }
    Secret(Secret&&) noexcept = default;
    Secret& operator=(Secret&&) noexcept = default;
    ~Secret() { wipe(bytes_.data(), N); }

    [[nodiscard]] static constexpr std::size_t size() { return N; }
    [[nodiscard]] std::uint8_t* data() { return bytes_.data(); }
    [[nodiscard]] const std::uint8_t* data() const { return bytes_.data(); }
    [[nodiscard]] std::uint8_t* begin() { return data(); }
    [[nodiscard]] const std::uint8_t* begin() const { return data(); }
    [[nodiscard]] std::uint8_t* end() { return data() + N; }
    [[nodiscard]] const std::uint8_t* end() const { return data() + N; }
    [[nodiscard]] std::span<std::uint8_t, N> span() { return bytes_; }
    [[nodiscard]] std::span<const std::uint8_t, N> span() const { return bytes_; }

private:
    std::array<std::uint8_t, N> bytes_{};
};

}  // namespace lanewise
