#include "support/testing.hpp"

#include <openssl/sha.h>

#include <fstream>

#include "io/hex.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::test {

Bytes Rng::bytes(size_t size) {
    Bytes result(size);
    source()(result);
    return result;
}

RandomSource Rng::source() {
    return
        [this](ByteSpan out) { std::ranges::generate(out, [&] { return static_cast<uint8_t>((*this)()); }); };
}

std::vector<uint16_t> Rng::permutation(size_t size) {
    std::vector<uint16_t> result(size);
    std::iota(result.begin(), result.end(), 0);
    std::shuffle(result.begin(), result.end(), *this);
    return result;
}

RandomSource replay(Bytes bytes) {
    return [bytes = std::move(bytes), used = size_t{0}](ByteSpan out) mutable {
        REQUIRE(used + out.size() <= bytes.size());
        std::copy_n(&bytes[used], out.size(), out.begin());
        used += out.size();
    };
}

void on_each_backend(const std::function<void()>& body) {
    for (const Backend backend : available_backends()) {
        INFO("back end " << to_string(backend));
        set_backend(backend);
        body();
    }
}

Error error_of(const std::function<void()>& body) {
    try {
        body();
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("no error was thrown");
}

bool mentions(const Error& error, std::string_view text) {
    UNSCOPED_INFO(error.what());
    return std::string_view(error.what()).find(text) != std::string_view::npos;
}

Bytes unhex(std::string_view text) {
    Bytes bytes;
    for (size_t i = 0; i < text.size(); i += 2) {
        bytes.push_back(static_cast<uint8_t>(std::stoi(std::string(text.substr(i, 2)), nullptr, 16)));
    }
    return bytes;
}

Bytes field(const Json& object, const char* name) {
    return unhex(object.at(name).get<std::string>());
}

std::string sha256_hex(ByteView bytes) {
    std::array<uint8_t, 32> digest{};
    SHA256(bytes.data(), bytes.size(), digest.data());
    return io::to_hex(digest);
}

Bytes expand_seed(const Json& seed, size_t size) {
    Bytes bytes(size);
    sha3::shake256(bytes, {as_bytes(seed.get<std::string>())});
    return bytes;
}

Bytes read_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    INFO(path);
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>(file), {}};
}

Bytes sample(std::string_view name) {
    return read_file(std::filesystem::path(LANEWISE_TEST_DATA) / name);
}

std::filesystem::path vector_path(std::string_view name) {
    const char* const folder = std::getenv("LANEWISE_VECTORS");
    if (folder == nullptr) {
        throw std::runtime_error("LANEWISE_VECTORS is not set");
    }
    return std::filesystem::path(folder) / name;
}

Json vectors(std::string_view name) {
    return Json::parse(read_file(vector_path(name)));
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "lanewise-test-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

size_t TemporaryFolder::entries() const {
    return static_cast<size_t>(std::distance(std::filesystem::directory_iterator(path_), {}));
}

}  // namespace lanewise::test
