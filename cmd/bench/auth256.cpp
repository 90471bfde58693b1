// Auth256 on whole messages, beside other MACs. They are other functions, so there is nothing to compare.
#ifdef LANEWISE_HAVE_BLAKE3
#include <blake3.h>
#endif

#include <optional>

#include "lanewise/auth256.hpp"

#include "base/scratch.hpp"
#include "base/sodium.hpp"
#include "bench/harness.hpp"
#include "lanewise/random.hpp"

namespace lanewise::bench {
namespace {

using auth256::Mac;

struct MacInputs {
    Secret<auth256::key_bytes> key;
    Scratch message;
    Scratch raw_key;
    std::optional<auth256::FileKey> file_key;
    auth256::Tag tag{};

    explicit MacInputs(size_t size) : message(size), raw_key(size + 16384) {
        system_random(key);
        system_random(message.span());
        system_random(raw_key.span());
        file_key.emplace(key.span());
    }
};

Case make_case(const std::string& name, size_t size, const std::function<void(MacInputs&)>& run) {
    return {"auth256/" + name, "byte", size, [=] {
                const auto in = std::make_shared<MacInputs>(size);
                return std::vector<Implementation>{
                    {std::string(our_name), [=] { run(*in); }},
#ifdef LANEWISE_HAVE_BLAKE3
                    {"blake3",
                     [=] {
                         blake3_hasher hasher;
                         blake3_hasher_init_keyed(&hasher, in->key.data());
                         blake3_hasher_update(&hasher, in->message.data(), size);
                         blake3_hasher_finalize(&hasher, in->tag.data(), in->tag.size());
                     }},
#endif
                    {"libsodium", [=] {
                         crypto_onetimeauth_poly1305(in->tag.data(), in->message.data(), size,
                                                     in->key.data());
                     }}};
            }};
}

}  // namespace

void add_auth256_cases(std::vector<Case>& cases) {
    constexpr size_t mib = size_t{1} << 20;
    const auto tag = [](MacInputs& in, Mac mac) { in.tag = mac.update(in.message.span()).finish(); };
    const auto file = [=](MacInputs& in) { tag(in, Mac::file(*in.file_key)); };
    cases.push_back(make_case("file", mib, file));
    for (const size_t size : {1500, 32768, 65536, 131072}) {
        cases.push_back(make_case("file-" + std::to_string(size), size, file));
    }
    cases.push_back(make_case("file-new-key", mib,
                              [=](MacInputs& in) { tag(in, Mac::file(auth256::FileKey(in.key.span()))); }));
    cases.push_back(
        make_case("wc", mib, [=](MacInputs& in) { tag(in, Mac::wegman_carter(in.key.span(), {})); }));
    for (const size_t layout : {1, 8, 256}) {
        cases.push_back(make_case("raw-" + std::to_string(layout), mib, [=](MacInputs& in) {
            MemorySource key(in.raw_key.span());
            tag(in, Mac::raw(key, layout));
        }));
    }
}

}  // namespace lanewise::bench
