// What the unit tests share. It is precompiled.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <numeric>
#include <optional>
#include <random>

#include "lanewise/backend.hpp"
#include "lanewise/error.hpp"
#include "lanewise/random.hpp"
#include "support/memory.hpp"

namespace lanewise::test {

using Json = nlohmann::json;

/// A seeded generator, so that every run tries the same cases.
class Rng : public std::mt19937_64 {
public:
    explicit Rng(std::uint64_t seed) : std::mt19937_64(seed) {}

    size_t below(size_t bound) { return (*this)() % bound; }
    Bytes bytes(size_t size);
    RandomSource source();
    std::vector<std::uint16_t> permutation(size_t size);
};

/// Gives out these bytes, and fails the test if more are wanted.
RandomSource replay(Bytes bytes);

/// Runs the body once on each back end that the machine has.
void on_each_backend(const std::function<void()>& body);

/// The error that the body throws. The test fails if there is none.
Error error_of(const std::function<void()>& body);

bool mentions(const Error& error, std::string_view text);

Bytes unhex(std::string_view text);
Bytes field(const Json& object, const char* name);
std::string sha256_hex(ByteView bytes);

/// The first bytes of the SHAKE256 of a string.
Bytes expand_seed(const Json& seed, size_t size);

template <class Range>
Bytes copy_of(const Range& bytes) {
    return {bytes.begin(), bytes.end()};
}

Bytes read_file(const std::filesystem::path& path);

/// A file of test/data.
Bytes sample(std::string_view name);

/// A file of the folder in LANEWISE_VECTORS. Only tests tagged [vectors] may call these.
std::filesystem::path vector_path(std::string_view name);
Json vectors(std::string_view name);

/// A folder that is removed when the test ends.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::string operator/(std::string_view name) const { return path_ / name; }
    [[nodiscard]] size_t entries() const;

private:
    std::filesystem::path path_;
};

}  // namespace lanewise::test
